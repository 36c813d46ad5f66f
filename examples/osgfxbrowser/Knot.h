#pragma once

#include <osg/Geode>
#include <osg/Texture2D>

namespace browser
{
/// A trefoil knot within a unit sphere, with the same texture coordinates on units 0 and 1.
osg::ref_ptr<osg::Geode> makeKnot(int stepsAlong, int stepsAround);

/// The relief of rows of scales, as a normal map, and the same scales in two colours.
osg::ref_ptr<osg::Texture2D> makeScaleNormals();
osg::ref_ptr<osg::Texture2D> makeScaleColors(const osg::Vec3& groove, const osg::Vec3& crown);

osg::ref_ptr<osg::Texture2D> makeStripes(const osg::Vec3& first, const osg::Vec3& second);
} // namespace browser
