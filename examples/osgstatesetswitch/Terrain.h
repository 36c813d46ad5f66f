#pragma once

#include <osg/Geometry>

namespace island
{

/// The land and the sea bed reach this far from the origin in x and y, in metres. The sea is at z = 0.
constexpr float terrainReach = 384;

/// The point of the ground above or below (x, y).
osg::Vec3 groundAt(float x, float y);

/// Rise over run.
float slopeAt(float x, float y);

std::vector<osg::ref_ptr<osg::Geometry>> makeTerrainTiles();

/// Both reach the horizon.
osg::ref_ptr<osg::Geometry> makeSea();
osg::ref_ptr<osg::Geometry> makeSky();

} // namespace island
