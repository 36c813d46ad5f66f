#pragma once

#include "GridMesh.h"
#include "TileHeights.h"

#include <osg/Geometry>

namespace osgTerrain
{
/// The tile's surface and skirt as one list of triangles, relative to `center`, with coordinates for each colour layer.
osg::ref_ptr<osg::Geometry> makeTileGeometry(TerrainTile& tile, const TileHeights& heights, const Locator& master,
                                             const osg::Vec3d& center);

/// The direction in which heights grow at a local point.
osg::Vec3d upAt(const Locator& locator, double x, double y);

/// With the shortest indices that serve.
osg::ref_ptr<osg::DrawElements> makeTriangles(std::span<const VertexIndex> triangles, std::size_t vertexCount);

/// The white that textures modulate.
osg::ref_ptr<osg::Array> makeOverallWhite();
} // namespace osgTerrain
