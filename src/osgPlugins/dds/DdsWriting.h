#pragma once

#include <osg/Image>

namespace osgPlugins::dds
{
/// A whole file, with the image's mipmaps. Throws ImageError.
std::string encode(const osg::Image& image, bool flip);
} // namespace osgPlugins::dds
