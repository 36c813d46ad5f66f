#include "RangeAllocator.h"

namespace osg::batching
{
std::optional<std::uint32_t> RangeAllocator::take(std::uint32_t size)
{
    for (const auto& stretch : _free)
    {
        const auto [start, end] = stretch;
        if (end - start < size) continue;
        auto rest = _free.extract(start);
        rest.key() += size;
        if (rest.key() < end) _free.insert(std::move(rest));
        return start;
    }
    return std::nullopt;
}

void RangeAllocator::giveBack(std::uint32_t start, std::uint32_t size)
{
    std::uint32_t end = start + size;
    if (const auto following = _free.extract(end)) end = following.mapped();
    const auto next = _free.lower_bound(start);
    if (next != _free.begin() && std::prev(next)->second == start)
        std::prev(next)->second = end;
    else
        _free.emplace_hint(next, start, end);
}
} // namespace osg::batching
