#pragma once

#include <osg/Image>

#include <span>

namespace osgPlugins
{
/// The orientation tag, 1 to 8, of an APP1 segment. It is 1, upright, if the segment has none.
unsigned exifOrientation(std::span<const unsigned char> segment);

/// Turns and mirrors an unpadded image of bytes so that it stands as the photographer saw it.
osg::ref_ptr<osg::Image> turnUpright(osg::ref_ptr<osg::Image> image, unsigned orientation);
} // namespace osgPlugins
