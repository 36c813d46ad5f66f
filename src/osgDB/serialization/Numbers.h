#pragma once

#include <cstddef>

namespace osgDB::serialization
{

/// Reverses the bytes of each of count numbers.
inline void reverseEach(char* bytes, std::size_t count, std::size_t size)
{
    for (char* number = bytes; number != bytes + count * size; number += size)
        for (std::size_t low = 0, high = size - 1; low < high; ++low, --high)
        {
            const char kept = number[low];
            number[low] = number[high];
            number[high] = kept;
        }
}

} // namespace osgDB::serialization
