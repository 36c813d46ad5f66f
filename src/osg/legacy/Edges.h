// Lines and the outlines of polygons as lists of edges, and the extra vertex data that shaders need to draw them.
#pragma once

#include <osg/GL>
#include <osg/Matrix>
#include <osg/Vec2f>
#include <osg/Vec4f>

#include <cstdint>
#include <span>
#include <vector>

namespace osg::legacy
{

struct Edge
{
    std::uint32_t start, end;
    std::uint32_t provoking; ///< the vertex whose colour flat shading gives to the whole primitive
    bool continues;          ///< it follows the edge before it in one strip, loop or polygon
};

/// Appends each line, or each polygon's boundary in winding order. Points and other classes have no edges.
void appendEdges(GLenum mode, std::span<const std::uint32_t> indices, std::vector<Edge>& out);

/// For each edge of a polygon, a point of the polygon that is off the edge. The three tell which way it faces.
std::vector<Vec4f> innerPoints(std::span<const Edge> edges, std::span<const Vec4f> positions);

/// For each edge, how many pixels of its strip or polygon come before it, modulo the period.
std::vector<float> stipplePhases(std::span<const Edge> edges, std::span<const Vec4f> positions, const Matrix& toClip,
                                 const Vec2f& viewportSize, float period);

} // namespace osg::legacy
