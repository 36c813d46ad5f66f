#pragma once

#include "osgPlugins/ImageFormat.h"

namespace osgPlugins
{
/// The bytes of one mipmap level, with each row padded to a multiple of `packing`.
inline std::string levelBytes(const osg::Image& image, unsigned level, int packing)
{
    const osg::pixels::View view = osg::pixels::View::of(image, level);
    if (image.isCompressed())
        return {reinterpret_cast<const char*>(view.data),
                osg::Image::computeImageSizeInBytes(view.width, view.height, view.depth, view.format, view.type)};

    const auto rowSize = [&](int padding) {
        return osg::Image::computeRowWidthInBytes(view.width, view.format, view.type, padding);
    };
    std::string bytes;
    for (int z = 0; z < view.depth; ++z)
        for (int y = 0; y < view.height; ++y)
            bytes.append(reinterpret_cast<const char*>(view.row(y, z)), rowSize(1))
                .append(rowSize(packing) - rowSize(1), '\0');
    return bytes;
}
} // namespace osgPlugins
