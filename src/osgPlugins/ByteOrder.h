#pragma once

#include <bit>
#include <cstdint>
#include <string>

namespace osgPlugins
{
/// The unsigned number that fills a range of up to eight bytes.
template<class Range> std::uint64_t numberIn(const Range& bytes, std::endian order = std::endian::little)
{
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        value = value << 8 | static_cast<unsigned char>(bytes[order == std::endian::big ? i : bytes.size() - 1 - i]);
    return value;
}

inline void appendNumber(std::string& to, std::uint64_t value, std::size_t size,
                         std::endian order = std::endian::little)
{
    for (std::size_t i = 0; i < size; ++i)
        to += static_cast<char>(value >> 8 * (order == std::endian::big ? size - 1 - i : i));
}
} // namespace osgPlugins
