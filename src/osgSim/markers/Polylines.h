#pragma once

#include <osg/Vec3d>

#include <array>
#include <optional>
#include <vector>

namespace osgSim
{
using Triangle = std::array<osg::Vec3d, 3>;
using Stroke = std::array<osg::Vec3d, 2>;
using Polyline = std::vector<osg::Vec3d>;

/// Where two triangles pass through each other. A corner in the other's plane counts as being behind it.
std::optional<Stroke> crossingOf(const Triangle& a, const Triangle& b);

/// Chains the strokes whose ends are within the tolerance. A loop ends with its first point.
std::vector<Polyline> joinStrokes(const std::vector<Stroke>& strokes, double tolerance);
} // namespace osgSim
