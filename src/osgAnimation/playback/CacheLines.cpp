#include <osgAnimation/CacheLines>

#include "osg/culling/FastPaths.h"

namespace osgAnimation::detail
{
void CacheLines::add(const void* start, std::size_t size)
{
    constexpr std::uintptr_t lineSize = 64;
    // More than this would push its own start out of the cache.
    constexpr std::size_t mostLines = 4096;
    const auto address = reinterpret_cast<std::uintptr_t>(start);
    for (std::uintptr_t line = address & ~(lineSize - 1); start && line < address + size; line += lineSize)
        if (_lines.size() < mostLines) _lines.push_back(reinterpret_cast<const void*>(line));
}

void CacheLines::fetchAll() const
{
    for (const void* line : _lines) osg::prefetch(line);
}
} // namespace osgAnimation::detail
