#pragma once

#include <osgDB/StreamOperator>

#include <string_view>

namespace native
{

/// A window that slides over an input of known size, so that memory use does not grow with the file.
class InputBuffer : public osgDB::InputWindow
{
public:
    /// Starts at the stream's position. A stream that cannot seek is read whole, to learn its size.
    explicit InputBuffer(std::istream& stream);
    InputBuffer(const InputBuffer&) = delete;
    InputBuffer& operator=(const InputBuffer&) = delete;

    /// Leaves the stream just after the last byte taken.
    ~InputBuffer();

    /// Makes these bytes the whole input.
    void replace(std::string bytes);

    std::size_t available() const { return static_cast<std::size_t>(end - next); }
    std::uint64_t left() const { return available() + _unread; }
    std::uint64_t position() const { return _size - left(); }

    /// Brings at least so many bytes into the window, or all that are left. Returns whether there are enough.
    bool fill(std::size_t wanted) { return available() >= wanted || refill(wanted); }

    std::string_view peek(std::size_t size);

    /// Takes these bytes if they come next.
    bool take(std::string_view expected);

    /// These return false if the input ends first.
    bool read(char* bytes, std::size_t size);
    bool skip(std::uint64_t size);

    std::string takeRest();

    /// Ends the input here.
    void abandon();

private:
    bool refill(std::size_t wanted);
    std::size_t fetch(char* bytes, std::size_t size);

    std::istream* _stream;
    std::string _storage;
    std::uint64_t _size = 0;
    std::uint64_t _unread = 0;
};

} // namespace native
