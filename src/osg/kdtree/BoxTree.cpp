// Splits by the surface area heuristic over bins: Wald, "On fast Construction of SAH-based Bounding Volume
// Hierarchies", 2007. Only a sample of a run is binned, which leaves one pass over it for each level.
#include "BoxTree.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace osg::kdtree
{
namespace
{

constexpr int binCount = 8;
/// Below this, a better split does not repay the time spent on bins.
constexpr std::size_t fewestToBin = 128;
constexpr std::size_t sampleSize = 64;

/// A box that grows without branches.
struct Extent
{
    void include(const Vec3& from, const Vec3& to)
    {
        for (int k = 0; k < 3; ++k)
        {
            low[k] = std::min(low[k], from[k]);
            high[k] = std::max(high[k], to[k]);
        }
    }

    Vec3 low{FLT_MAX, FLT_MAX, FLT_MAX}, high{-FLT_MAX, -FLT_MAX, -FLT_MAX};
};

struct Bin
{
    void add(const Vec3& low, const Vec3& high, std::size_t items)
    {
        extent.include(low, high);
        count += items;
    }
    void add(const Bin& other) { add(other.extent.low, other.extent.high, other.count); }

    /// Proportional to the primitive tests that a random line would make here.
    double cost() const
    {
        const Vec3d size = Vec3d(extent.high) - Vec3d(extent.low);
        return count ? double(count) * (size.x() * size.y() + size.y() * size.z() + size.z() * size.x()) : 0;
    }

    Extent extent;
    std::size_t count = 0;
};

/// Halving first cannot overflow.
float middleOf(const Item& item, int axis) { return item.box._min[axis] * 0.5f + item.box._max[axis] * 0.5f; }

Extent extentOfMiddles(std::span<const Item> items)
{
    Extent extent;
    for (const Item& item : items)
    {
        const Vec3 middle(middleOf(item, 0), middleOf(item, 1), middleOf(item, 2));
        extent.include(middle, middle);
    }
    return extent;
}

/// The first bin of the second half.
int cheapestCut(const std::array<Bin, binCount>& bins)
{
    std::array<double, binCount> costs{};
    Bin before, after;
    for (int i = 1; i < binCount; ++i)
    {
        before.add(bins[i - 1]);
        after.add(bins[binCount - i]);
        costs[i] += before.cost();
        costs[binCount - i] += after.cost();
    }
    return int(std::min_element(costs.begin() + 1, costs.end()) - costs.begin());
}

struct Cut
{
    int axis;
    double low, length;
};

Cut acrossLongestSide(std::span<const Item> items)
{
    const Extent middles = extentOfMiddles(items);
    const Vec3d size = Vec3d(middles.high) - Vec3d(middles.low);
    const int axis = int(std::max_element(size.ptr(), size.ptr() + 3) - size.ptr());
    return {axis, middles.low[axis], size[axis]};
}

/// The fraction of the cut's length at which the two halves cost least.
double cheapestFraction(std::span<const Item> items, const Cut& cut)
{
    if (cut.length == 0) return 0;
    const double scale = binCount / cut.length;
    std::array<Bin, binCount> bins;
    for (const Item& item : items)
        bins[std::min(int((middleOf(item, cut.axis) - cut.low) * scale), binCount - 1)].add(item.box._min,
                                                                                            item.box._max, 1);
    return double(cheapestCut(bins)) / binCount;
}

/// Steps of the golden ratio do not fall in with the rows of a regular grid.
std::array<Item, sampleSize> sampleOf(std::span<const Item> items)
{
    std::array<Item, sampleSize> sample;
    std::uint32_t phase = 0;
    for (Item& item : sample) item = items[std::uint64_t(phase += 0x9E3779B9) * items.size() >> 32];
    return sample;
}

/// Moves the first half to the front and returns its size. Neither half is empty.
std::size_t splitAt(std::span<Item> items, const Cut& cut, double fraction)
{
    const auto position = float(cut.low + cut.length * fraction);
    const auto isBefore = [axis = cut.axis, position](const Item& item) { return middleOf(item, axis) < position; };
    const auto count = std::size_t(std::partition(items.begin(), items.end(), isBefore) - items.begin());
    // Items that share one middle can be divided anywhere.
    return count > 0 && count < items.size() ? count : items.size() / 2;
}

std::size_t split(std::span<Item> items)
{
    if (items.size() < fewestToBin) return splitAt(items, acrossLongestSide(items), 0.5);
    const auto sample = sampleOf(items);
    const Cut cut = acrossLongestSide(sample);
    return splitAt(items, cut, cheapestFraction(sample, cut));
}

struct TreeBuilder
{
    int add(std::size_t first, std::size_t count, unsigned levelsLeft)
    {
        const std::span<Item> run = items.subspan(first, count);
        const int number = int(nodes.size());
        nodes.emplace_back();

        KdTree::KdNode node(~int(first), int(count));
        Extent extent;
        if (count <= leafSize || levelsLeft == 0)
        {
            for (const Item& item : run) extent.include(item.box._min, item.box._max);
        }
        else
        {
            const std::size_t half = split(run);
            node.first = add(first, half, levelsLeft - 1);
            node.second = add(first + half, count - half, levelsLeft - 1);
            for (const int child : {node.first, node.second})
                extent.include(nodes[child].bb._min, nodes[child].bb._max);
        }
        node.bb.set(extent.low, extent.high);
        nodes[number] = node;
        return number;
    }

    std::span<Item> items;
    unsigned leafSize;
    KdTree::KdNodeList nodes;
};

} // namespace

KdTree::KdNodeList buildBoxTree(std::span<Item> items, unsigned leafSize, unsigned maxDepth)
{
    TreeBuilder builder{items, std::max(leafSize, 1u), {}};
    builder.add(0, items.size(), maxDepth);
    builder.nodes.shrink_to_fit();
    return std::move(builder.nodes);
}

} // namespace osg::kdtree
