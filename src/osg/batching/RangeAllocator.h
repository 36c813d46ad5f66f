#pragma once

#include <cstdint>
#include <map>
#include <optional>

namespace osg::batching
{
/// Hands out stretches of a buffer, first fit, and joins them again when they come back.
class RangeAllocator
{
public:
    explicit RangeAllocator(std::uint32_t capacity) : _free{{0, capacity}} {}

    /// Returns the stretch's start.
    std::optional<std::uint32_t> take(std::uint32_t size);
    void giveBack(std::uint32_t start, std::uint32_t size);

private:
    std::map<std::uint32_t, std::uint32_t> _free; ///< from start to end
};
} // namespace osg::batching
