#pragma once

// What the two older formats, .osg and .ive, have in common.

#include <osg/Camera>
#include <osg/Geometry>

#include <string>
#include <vector>

namespace osgDB::serialization
{

/// Why the primitive sets cannot be drawn from the vertices; empty if they can. Neither format has a record that turns
/// on primitive restart, so no index may lie beyond them.
std::string faultInIndices(const osg::Geometry& geometry);

/// Words for each setting of the camera that is in use, and that neither format has a field for.
std::vector<const char*> newerSettingsOf(const osg::Camera& camera);

} // namespace osgDB::serialization
