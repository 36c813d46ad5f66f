#pragma once

#include <osg/Matrix>
#include <osg/Node>

namespace osgManipulator
{
/// Along the node's first path, and through the node itself if it is a transform.
osg::Matrix worldMatrixOf(osg::Node& node);

/// The factor that takes `from` to `to` about `center`, and is no less than `least`.
double scaleBetween(double from, double to, double center, double least);

inline osg::Vec3d inXZ(const osg::Vec2d& point) { return {point.x(), 0, point.y()}; }
} // namespace osgManipulator
