#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>

namespace osgUtil::passes
{

/// Spells out a list of values as bytes, by which equal things are found in a hash table.
class ByteKey
{
public:
    ByteKey() { _bytes.reserve(128); }

    template<class... Values> void add(Values... values)
    {
        static_assert((std::is_scalar_v<Values> && ...));
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer stands for the object's identity
        char bytes[(sizeof(values) + ...)];
        char* next = bytes;
        // NOLINTNEXTLINE(bugprone-sizeof-expression)
        ((std::memcpy(next, &values, sizeof(values)), next += sizeof(values)), ...);
        _bytes.append(bytes, sizeof bytes);
    }

    void addText(std::string_view text)
    {
        add(text.size());
        _bytes += text;
    }

    void clear() { _bytes.clear(); }
    const std::string& bytes() const { return _bytes; }

private:
    std::string _bytes;
};

} // namespace osgUtil::passes
