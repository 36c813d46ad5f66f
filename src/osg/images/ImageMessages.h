#pragma once

#include <osg/Image>

#include <sstream>
#include <string>

namespace osg::pixels
{
/// Such as `image "wall.png" (64 x 64 x 1, format 0x1907, type 0x1401)`, for messages.
inline std::string describe(const Image& image)
{
    std::ostringstream text;
    text << "image \"" << (image.getFileName().empty() ? image.getName() : image.getFileName()) << "\" (" << image.s()
         << " x " << image.t() << " x " << image.r() << std::hex << ", format 0x" << image.getPixelFormat()
         << ", type 0x" << image.getDataType() << ")";
    return text.str();
}
} // namespace osg::pixels
