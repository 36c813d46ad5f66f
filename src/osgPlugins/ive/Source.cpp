#include "Source.h"

#include <algorithm>
#include <sstream>

namespace ive
{

namespace
{
constexpr std::uint64_t windowSize = 1 << 16;
}

Source::Source(std::istream& stream) : _start(stream.tellg())
{
    if (_start != std::streampos(-1) && stream.seekg(0, std::ios::end))
    {
        _size = static_cast<std::uint64_t>(stream.tellg() - _start);
        _stream = &stream;
        _window.resize(std::min(windowSize, _size));
        seek(0);
        return;
    }
    stream.clear();
    std::ostringstream whole;
    whole << stream.rdbuf();
    _window = std::move(whole).str();
    showAll();
}

Source::Source(std::string bytes) : _window(std::move(bytes)) { showAll(); }

void Source::showAll()
{
    _size = _window.size();
    _next = _window.data();
    _end = _next + _size;
}

void Source::seek(std::uint64_t offset)
{
    if (!_stream)
    {
        _next = _window.data() + offset;
        return;
    }
    _stream->seekg(_start + static_cast<std::streamoff>(offset));
    _next = _end = _window.data();
    _beyondWindow = _size - offset;
}

void Source::require(std::size_t count) const
{
    if (count > left()) throw Failure("the file ends early");
}

void Source::fetch(char* bytes, std::size_t count)
{
    if (!_stream->read(bytes, static_cast<std::streamsize>(count))) throw Failure("the rest cannot be read");
    _beyondWindow -= count;
}

void Source::slideWindow(std::size_t needed)
{
    require(needed);
    const std::size_t kept = inWindow();
    const std::size_t added = std::min<std::uint64_t>(_window.size() - kept, _beyondWindow);
    std::memmove(_window.data(), _next, kept);
    fetch(_window.data() + kept, added);
    _next = _window.data();
    _end = _next + kept + added;
}

void Source::takeAcrossWindows(char* bytes, std::size_t count)
{
    require(count);
    if (count <= _window.size())
    {
        slideWindow(count);
        return take(bytes, count);
    }
    const std::size_t ready = inWindow();
    take(bytes, ready);
    fetch(bytes + ready, count - ready);
}

} // namespace ive
