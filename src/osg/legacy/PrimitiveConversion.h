#pragma once

#include <osg/GL>

#include <cstdint>
#include <span>
#include <vector>

namespace osg::legacy
{

/// Other is for adjacency modes, patches and values that are no mode at all.
enum class PrimitiveClass : std::uint8_t
{
    Points,
    Lines,
    Triangles,
    Other
};

constexpr PrimitiveClass classOf(GLenum mode)
{
    if (mode == GL_POINTS) return PrimitiveClass::Points;
    if (mode <= GL_LINE_STRIP) return PrimitiveClass::Lines;
    return mode <= GL_POLYGON ? PrimitiveClass::Triangles : PrimitiveClass::Other;
}

/// Whether only compatibility contexts can draw this mode.
constexpr bool isRemovedMode(GLenum mode) { return mode >= GL_QUADS && mode <= GL_POLYGON; }

/// The mode that draws what appendAsList makes.
constexpr GLenum listModeOf(GLenum mode)
{
    switch (classOf(mode))
    {
    case PrimitiveClass::Lines: return GL_LINES;
    case PrimitiveClass::Triangles: return GL_TRIANGLES;
    default: return mode;
    }
}

/// Appends separate points, lines or triangles with the same winding; incomplete primitives are left out, and other
/// classes are copied. The last vertex of each is the one that flat shading uses, except in quads that are not flat:
/// those are split from corner 0 to corner 2.
OSG_EXPORT void appendAsList(GLenum mode, std::span<const std::uint32_t> indices, bool flat,
                             std::vector<std::uint32_t>& out);

/// The same without the primitives that have an index of vertexCount or more. Appends nothing for other classes.
OSG_EXPORT void appendValidAsList(GLenum mode, std::span<const std::uint32_t> indices, bool flat,
                                  std::uint32_t vertexCount, std::vector<std::uint32_t>& out);

} // namespace osg::legacy
