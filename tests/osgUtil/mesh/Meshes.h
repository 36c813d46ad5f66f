#pragma once

#include <osg/Geometry>

#include <array>
#include <vector>

namespace test::meshes
{

using GeometryPtr = osg::ref_ptr<osg::Geometry>;

/// One DrawArrays over the points.
GeometryPtr shape(GLenum mode, const std::vector<osg::Vec3>& points);

/// Hills of side × side cells, as shuffled triangles that share no vertex.
GeometryPtr soup(unsigned side, float height = 1);

/// Sets of any surface mode and class, over arrays of mixed types and bindings with some equal vertices.
GeometryPtr randomGeometry(unsigned seed);

/// Each array's bytes at a corner, one array after the other.
using Corner = std::string;
using Triangle = std::array<Corner, 3>;

/// What TriangleIndexFunctor sees, sorted, each triangle turned to a fixed start, and without degenerate ones.
std::vector<Triangle> trianglesOf(const osg::Geometry& geometry);

/// The first array's bytes at the vertex that flat shading uses, for each triangle, sorted. By OpenGL's table.
std::vector<Corner> provokingValues(const osg::Geometry& geometry, const osg::Array& values);

std::vector<unsigned> indicesOf(const osg::PrimitiveSet& set);
unsigned vertexCountOf(const osg::Geometry& geometry);

/// Seen from above: triangles that face down count against it.
double areaOf(const osg::Geometry& geometry);

void setFlat(osg::Node& node);

} // namespace test::meshes
