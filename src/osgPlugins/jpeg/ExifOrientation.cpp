#include "ExifOrientation.h"

#include <algorithm>
#include <cstring>

namespace osgPlugins
{
unsigned exifOrientation(std::span<const unsigned char> segment)
{
    if (segment.size() < 14 || std::memcmp(segment.data(), "Exif\0", 6) != 0) return 1;
    const auto tiff = segment.subspan(6);
    const auto number = [&](std::size_t offset, std::size_t size) {
        std::size_t value = 0;
        for (std::size_t i = 0; i < size && offset + size <= tiff.size(); ++i)
            value = value << 8 | tiff[offset + (tiff[0] == 'M' ? i : size - 1 - i)];
        return value;
    };

    constexpr std::size_t orientationTag = 0x112, entrySize = 12;
    const std::size_t directory = number(4, 4);
    for (std::size_t i = 0; i < number(directory, 2); ++i)
    {
        const std::size_t entry = directory + 2 + i * entrySize, value = number(entry + 8, 2);
        if (number(entry, 2) == orientationTag && value >= 1 && value <= 8) return static_cast<unsigned>(value);
    }
    return 1;
}

osg::ref_ptr<osg::Image> turnUpright(osg::ref_ptr<osg::Image> image, unsigned orientation)
{
    // The orientations from 5 on are those up to 4, after a mirroring that keeps the top left corner in place.
    if (orientation >= 5)
    {
        osg::ref_ptr<osg::Image> mirrored = new osg::Image;
        mirrored->allocateImage(image->t(), image->s(), 1, image->getPixelFormat(), image->getDataType());
        const unsigned pixelBytes = image->getPixelSizeInBits() / 8;
        for (int y = 0; y < image->t(); ++y)
            for (int x = 0; x < image->s(); ++x)
                std::copy_n(image->data(x, y), pixelBytes, mirrored->data(image->t() - 1 - y, image->s() - 1 - x));
        image = mirrored;
        orientation -= 4;
    }
    if (orientation == 2 || orientation == 3) image->flipHorizontal();
    if (orientation == 3 || orientation == 4) image->flipVertical();
    return image;
}
} // namespace osgPlugins
