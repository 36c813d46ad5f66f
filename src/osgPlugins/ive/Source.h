#pragma once

#include <cstdint>
#include <cstring>
#include <istream>
#include <stdexcept>
#include <string>

namespace ive
{

/// Ends a read or a write. It never leaves the plugin.
using Failure = std::runtime_error;

/// Bytes whose number is known from the start, so that every count can be checked against what is left.
/// A stream is seen through a window, so that a large file is never in memory beside its scene.
class Source
{
public:
    /// From the stream's position to its end. A stream that cannot seek is read whole.
    explicit Source(std::istream& stream);
    explicit Source(std::string bytes);
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    std::uint64_t left() const { return _beyondWindow + inWindow(); }
    std::uint64_t offset() const { return _size - left(); }

    void take(void* bytes, std::size_t count)
    {
        if (count > inWindow()) return takeAcrossWindows(static_cast<char*>(bytes), count);
        std::memcpy(bytes, _next, count);
        _next += count;
    }

    /// Takes nothing, and returns false, unless the whole value is at hand.
    template<class T> [[gnu::always_inline]] bool takeFromWindow(T& value)
    {
        if (sizeof(T) > inWindow()) return false;
        std::memcpy(static_cast<void*>(&value), _next, sizeof(T));
        _next += sizeof(T);
        return true;
    }

    /// The next few bytes, without taking them.
    const char* peek(std::size_t count)
    {
        if (count > inWindow()) slideWindow(count);
        return _next;
    }

    /// Goes to an offset, and leaves the stream there too.
    void seek(std::uint64_t offset);

private:
    std::size_t inWindow() const { return static_cast<std::size_t>(_end - _next); }
    void showAll();
    void require(std::size_t count) const;
    void fetch(char* bytes, std::size_t count);
    void slideWindow(std::size_t needed);
    void takeAcrossWindows(char* bytes, std::size_t count);

    const char* _next = nullptr;
    const char* _end = nullptr;
    std::uint64_t _beyondWindow = 0;
    std::uint64_t _size = 0;
    std::istream* _stream = nullptr;
    std::streampos _start;
    std::string _window;
};

} // namespace ive
