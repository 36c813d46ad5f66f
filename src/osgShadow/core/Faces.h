#pragma once

#include <osgShadow/ConvexPolyhedron>

#include <span>

namespace osgShadow::core
{
struct Edge
{
    osg::Vec3d from, to;
};

/// Equal but for the rounding of a few operations.
bool isSamePoint(const osg::Vec3d& a, const osg::Vec3d& b);

/// The edges, in their faces' direction, that no other of the faces has.
std::vector<Edge> outlineOf(std::span<const ConvexPolyhedron::Face* const> faces);

/// Holds all points from which a ray of the light goes on into the body. The light's w is 0 or 1.
osg::Polytope volumeTowards(const ConvexPolyhedron& body, const osg::Vec4d& light);
} // namespace osgShadow::core
