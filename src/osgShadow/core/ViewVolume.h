#pragma once

#include <osgShadow/ConvexPolyhedron>
#include <osgUtil/CullVisitor>

#include <cfloat>
#include <vector>

namespace osgShadow::core
{
/// Distances in front of an eye.
struct DepthRange
{
    double nearest = -DBL_MAX, furthest = DBL_MAX;
};

inline bool isPerspective(const osg::Matrixd& projection) { return projection(2, 3) != 0; }

DepthRange depthRangeOf(const osg::Matrixd& projection);
DepthRange depthRangeOf(const ConvexPolyhedron& body, const osg::Matrixd& toEye);

/// The same sides, with another near and far plane.
osg::Matrixd withDepthRange(osg::Matrixd projection, DepthRange range);
/// The same, but the range only shrinks. It is never left empty.
osg::Matrixd limitDepthRange(const osg::Matrixd& projection, DepthRange limits);

/// The visitor's projection as it would be if cull ended now.
osg::Matrixd projectionSoFar(osgUtil::CullVisitor& visitor);

/// A distance from the eye beyond which a scene has nothing, with room for vertices that modes move.
double depthBeyond(const osg::Node& scene, const osg::Matrixd& toEye);

/// Keeps what the matrix takes into the unit cube.
void cutToView(ConvexPolyhedron& body, const osg::Matrixd& toClip, bool withFar = true);

/// The part of a box that is in a view. Empty for an invalid box.
ConvexPolyhedron boxInView(const osg::BoundingBox& box, const osg::Matrixd& toClip);

/// The far end of each of several parts of a range. They have equal lengths at a share of 0, and equal ratios at 1.
std::vector<double> splitDistances(DepthRange range, unsigned count, double logarithmicShare);
} // namespace osgShadow::core
