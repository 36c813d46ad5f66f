#pragma once

#include <compare>
#include <cstdint>

namespace osg::pipeline
{
/// How many vertices of its own each edge is given, for shaders to place.
enum class Expansion : std::uint8_t
{
    None = 0,
    Points = 1,
    Lines = 2,
    Ribbons = 4
};

/// What shaders have to do for the expanded edges of a draw. All 0 for any other draw.
struct EdgeStyle
{
    std::uint8_t vertices = 0; ///< an Expansion
    std::uint8_t ofPolygons = 0, culled = 0, offset = 0, smooth = 0, stippled = 0;

    bool isRibbon() const { return Expansion(vertices) == Expansion::Ribbons; }
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison for a pointer
    auto operator<=>(const EdgeStyle&) const = default;
};
} // namespace osg::pipeline
