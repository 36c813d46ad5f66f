#pragma once

#include <osg/Array>

namespace osg::geometry
{

/// The binding of old files that gives each primitive one value.
constexpr Array::Binding bindPerPrimitive = Array::Binding(3);

} // namespace osg::geometry
