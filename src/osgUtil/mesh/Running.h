#pragma once

#include "Mesh.h"

#include <osg/Geometry>

#include <functional>
#include <set>

namespace osgUtil::mesh
{

using Geometries = std::vector<osg::Geometry*>;

/// Works out what a Geometry is to become, or that it stays. It may throw a Refusal.
using Plan = std::function<std::optional<Mesh>(const osg::Geometry&, Exposure)>;

/// Plans for all on several threads, then stores the results and reports refusals on this one, so that the number of
/// threads cannot matter. Returns those that changed. `verb` completes "... is not".
Geometries runTool(const char* verb, const Geometries& geometries, const Plan& plan);

/// Those that an application is unlikely to address by vertex number.
Geometries withoutAnimated(const std::set<osg::Geometry*>& geometries);

/// Each Geometry that a visitor with these settings would reach, once, in the order of traversal.
Geometries findGeometries(osg::Node& root, const osg::NodeVisitor& settings);

} // namespace osgUtil::mesh
