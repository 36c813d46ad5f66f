#include "InputBuffer.h"

#include <algorithm>
#include <cstring>

namespace native
{

namespace
{
constexpr std::size_t windowSize = std::size_t(1) << 16;
}

InputBuffer::InputBuffer(std::istream& stream) : _stream(&stream)
{
    const std::streamoff start = stream.tellg();
    const std::streamoff stop = start < 0 ? start : std::streamoff(stream.seekg(0, std::ios::end).tellg());
    if (start >= 0 && stop >= start && stream.seekg(start))
    {
        _size = _unread = static_cast<std::uint64_t>(stop - start);
        return;
    }
    stream.clear();
    std::ostringstream whole;
    whole << stream.rdbuf();
    replace(std::move(whole).str());
}

InputBuffer::~InputBuffer()
{
    if (_stream && available() > 0) _stream->seekg(-static_cast<std::streamoff>(available()), std::ios::cur);
}

void InputBuffer::replace(std::string bytes)
{
    _stream = nullptr;
    _storage = std::move(bytes);
    _size = _storage.size();
    _unread = 0;
    next = _storage.data();
    end = next + _storage.size();
}

std::size_t InputBuffer::fetch(char* bytes, std::size_t size)
{
    const auto got = static_cast<std::size_t>(_stream->read(bytes, static_cast<std::streamsize>(size)).gcount());
    if (got < size) _size -= std::exchange(_unread, got) - got;
    _unread -= got;
    return got;
}

bool InputBuffer::refill(std::size_t wanted)
{
    if (_unread == 0) return false;
    const std::size_t kept = available();
    if (kept > 0) std::memmove(_storage.data(), next, kept);
    // Growing by doubling keeps the search for the end of a long token linear.
    const auto size =
        static_cast<std::size_t>(std::min<std::uint64_t>(left(), std::max({wanted, 2 * kept, windowSize})));
    if (_storage.size() < size) _storage.resize(size);
    next = _storage.data();
    end = next + kept + fetch(&_storage[kept], size - kept);
    return available() >= wanted;
}

std::string_view InputBuffer::peek(std::size_t size)
{
    fill(size);
    return {next, std::min(size, available())};
}

bool InputBuffer::take(std::string_view expected)
{
    if (peek(expected.size()) != expected) return false;
    next += expected.size();
    return true;
}

bool InputBuffer::read(char* bytes, std::size_t size)
{
    if (size == 0) return true;
    if (size > left() || (size < windowSize / 4 && !fill(size))) return false;
    const std::size_t buffered = std::min(size, available());
    if (buffered > 0) std::memcpy(bytes, next, buffered);
    next += buffered;
    // The rest of a large array goes from the stream straight to its place.
    return buffered == size || fetch(bytes + buffered, size - buffered) == size - buffered;
}

bool InputBuffer::skip(std::uint64_t size)
{
    if (size > left()) return false;
    const auto buffered = static_cast<std::size_t>(std::min<std::uint64_t>(size, available()));
    next += buffered;
    _unread -= size - buffered;
    return size == buffered || _stream->seekg(static_cast<std::streamoff>(size - buffered), std::ios::cur);
}

std::string InputBuffer::takeRest()
{
    std::string rest(static_cast<std::size_t>(left()), '\0');
    if (!read(rest.data(), rest.size())) rest.clear();
    return rest;
}

void InputBuffer::abandon()
{
    _size = position();
    _unread = 0;
    next = end;
}

} // namespace native
