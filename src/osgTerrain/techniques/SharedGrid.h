#pragma once

#include <osgTerrain/GeometryPool>

namespace osgTerrain
{
/// The flat grid of a tile, in a frame in which it is the same for all tiles with its key.
osg::ref_ptr<SharedGeometry> makeSharedGrid(const Locator& locator, int columns, int rows);

/// From that frame to the model. Its origin is the middle of the tile, and its z is up.
osg::Matrixd gridToModel(const Locator& locator);

/// The lengths of the local x and y axes after the locator's transform.
osg::Vec2d extentOf(const Locator& locator);

/// What the displacement mode makes of the grid's vertices.
osg::ref_ptr<osg::Vec3Array> liftedVertices(const SharedGeometry& grid, const osg::HeightField& field, float scale);
} // namespace osgTerrain
