#pragma once

#include "Running.h"

namespace osgUtil::mesh
{

/// Gives each Geometry that has surfaces new per-vertex normals. The crease angle is in radians.
void smoothNormals(const Geometries& geometries, double creaseAngle);

} // namespace osgUtil::mesh
