#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace osgUtil::passes
{

/// Spells out a list of values as bytes, by which equal things are found in a hash table.
class ByteKey
{
public:
    template<class... Values> void add(Values... values)
    {
        static_assert((std::is_scalar_v<Values> && ...));
        // NOLINTNEXTLINE(bugprone-sizeof-expression): a pointer stands for the object's identity
        (_bytes.append(reinterpret_cast<const char*>(&values), sizeof(values)), ...);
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
