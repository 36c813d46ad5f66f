#pragma once

#include "InheritedState.h"

#include <osg/Geometry>

namespace osgPlugins::models
{
/// A Geometry's triangles, lines and points, each with their look.
std::vector<std::pair<Mesh, Look>> meshesOf(const osg::Geometry& geometry, const StatePath& states, const Job& job);
} // namespace osgPlugins::models
