#include "PackedHeights.h"

#include "Parts.h"
#include "osg/util/Text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

namespace ive
{

namespace
{

/// Equal heights take no room in a file, so its length sets no limit to them.
constexpr std::uint64_t mostEqualHeights = 1 << 26;

/// Heights as whole steps between two limits.
template<class Step> struct Quantized
{
    f32 lowest, highest;

    f32 stepsPerUnit() const { return std::numeric_limits<Step>::max() / (highest - lowest); }
    f32 heightOf(Step step) const { return lowest + step * (1 / stepsPerUnit()); }
    Step stepOf(f32 height) const { return static_cast<Step>(std::lround((height - lowest) * stepsPerUnit())); }

    bool keeps(std::span<const f32> heights, double tolerance) const
    {
        return std::isfinite(stepsPerUnit()) && std::ranges::all_of(heights, [&](f32 height) {
                   return std::abs(heightOf(stepOf(height)) - height) < tolerance;
               });
    }

    void transfer(Transfer& io, std::span<f32> heights)
    {
        lowest = io.value(lowest);
        highest = io.value(highest);
        std::vector<Step> steps(heights.size());
        if (io.writing()) std::ranges::transform(heights, steps.begin(), [&](f32 height) { return stepOf(height); });
        io.numbers(steps.data(), steps.size(), sizeof(Step));
        if (io.reading()) std::ranges::transform(steps, heights.begin(), [&](Step step) { return heightOf(step); });
    }
};

void packedHeights(Transfer& io, osg::HeightField& self, u32 columns, u32 rows, double tolerance)
{
    const std::size_t count = std::size_t(columns) * rows;
    osg::HeightField::HeightList& heights = self.getHeightList();
    if (io.flag(io.writing() && std::ranges::all_of(heights, [&](f32 height) { return height == heights[0]; })))
    {
        const f32 level = io.value(io.writing() ? heights[0] : 0.0f);
        if (io.writing()) return;
        if (count > mostEqualHeights)
            throw Failure("a level grid of " + std::to_string(count) + " heights is too large");
        self.allocate(columns, rows);
        return void(std::ranges::fill(self.getHeightList(), level));
    }

    const auto [lowest, highest] = io.writing() ? std::ranges::minmax(heights) : std::ranges::min_max_result<f32>{};
    Quantized<u8> bytes{lowest, highest};
    Quantized<u16> shorts{lowest, highest};
    u32 width = sizeof(f32);
    if (tolerance > 0) width = bytes.keeps(heights, tolerance) ? 1 : shorts.keeps(heights, tolerance) ? 2 : width;
    width = io.value(width);

    io.requireRoom(count, width == 1 || width == 2 ? width : sizeof(f32));
    if (io.reading()) self.allocate(columns, rows);
    if (width == 1) return bytes.transfer(io, self.getHeightList());
    if (width == 2) return shorts.transfer(io, self.getHeightList());
    io.numbers(self.getHeightList().data(), count, sizeof(f32));
}

} // namespace

void packedGrid(Transfer& io, osg::HeightField& self, double tolerance)
{
    const auto [columns, rows] = gridFields(io, self, 0);
    if (columns > 0 && rows > 0) packedHeights(io, self, columns, rows, tolerance);
}

double errorToSizeRatio(const Surroundings& around)
{
    constexpr std::string_view option = "TerrainMaximumErrorToSizeRatio=";
    for (const std::string& word : osg::text::split(around.options->getOptionString()))
    {
        if (!word.starts_with(option)) continue;
        if (const auto ratio = osg::text::toNumber<double>(word.substr(option.size()))) return *ratio;
        throw Failure("the option " + word + " needs a number");
    }
    return 0;
}

} // namespace ive
