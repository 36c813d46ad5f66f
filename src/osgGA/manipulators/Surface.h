#pragma once

#include <osgGA/CameraManipulator>

#include <optional>

// Where manipulators meet their scene.
namespace osgGA
{

struct SurfacePoint
{
    osg::Vec3d point;
    /// Of unit length, on either side.
    osg::Vec3d normal;
};

/// Searches the manipulator's node, within its traversal mask.
std::optional<SurfacePoint> firstSurfaceBetween(const CameraManipulator& manipulator, const osg::Vec3d& start,
                                                const osg::Vec3d& end);

/// The highest surface over or under the middle of the scene's bound.
std::optional<SurfacePoint> groundInTheMiddle(const CameraManipulator& manipulator);

/// How near a camera may zoom to a surface or a tracked node.
double closestZoomIn(double modelRadius);

} // namespace osgGA
