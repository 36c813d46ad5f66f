#pragma once

#include "Filling.h"

#include <osgUtil/Tessellator>

namespace osgUtil::mesh
{

/// Nothing if the Geometry has no outlines that this type of tessellation fills.
std::optional<Mesh> planTessellation(const osg::Geometry& geometry, Exposure exposure,
                                     Tessellator::TessellationType type, const FillRule& rule);

} // namespace osgUtil::mesh
