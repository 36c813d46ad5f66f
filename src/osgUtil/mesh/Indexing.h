#pragma once

#include "Running.h"

namespace osgUtil::mesh
{

/// INDEX_MESH, VERTEX_POSTTRANSFORM and VERTEX_PRETRANSFORM.
void indexMeshes(const Geometries& geometries, bool evenIfIndexed);
void orderTriangles(const Geometries& geometries);
void orderVertices(const Geometries& geometries);

} // namespace osgUtil::mesh
