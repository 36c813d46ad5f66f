#pragma once

#include <osg/Node>

#include <optional>

namespace osgGA
{

/// The first point at which the segment meets a triangle of the scene's active nodes, in world coordinates.
std::optional<osg::Vec3d> findNearestHit(osg::Node& scene, const osg::Vec3d& start, const osg::Vec3d& end,
                                         osg::Node::NodeMask mask);

} // namespace osgGA
