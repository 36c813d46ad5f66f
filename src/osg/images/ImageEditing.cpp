// The functions of Image that read or change pixels.

#include <osg/Image>

#include "BlockCodec.h"
#include "ImageConversion.h"
#include "ImageMessages.h"
#include "PixelCodec.h"
#include "PixelFormats.h"

#include <osg/Notify>

#include <algorithm>
#include <cstring>

namespace osg
{
namespace
{
void refuseEdit(const char* action, const Image& image, const char* cause)
{
    OSG_WARN << "Cannot " << action << " " << pixels::describe(image) << ": " << cause << "." << std::endl;
}

/// Reverses the order of `count` runs of `size` bytes that start `step` bytes apart.
void reverseRuns(const unsigned char* start, std::size_t count, std::size_t size, std::size_t step)
{
    auto* first = const_cast<unsigned char*>(start);
    for (std::size_t i = 0; i < count / 2; ++i)
        std::swap_ranges(first + i * step, first + i * step + size, first + (count - 1 - i) * step);
}

std::vector<pixels::View> levelsOf(const Image& image)
{
    std::vector<pixels::View> levels(image.valid() ? pixels::countUsableLevels(image) : 0);
    for (unsigned level = 0; level < levels.size(); ++level) levels[level] = pixels::View::of(image, level);
    return levels;
}

unsigned int texelAt(float coordinate, int extent)
{
    return coordinate > 0 && extent > 0 ? static_cast<unsigned int>(std::min(coordinate, 1.0f) * (extent - 1)) : 0;
}

bool hasAlphaChannel(GLenum format)
{
    const auto description = pixels::describeInternalFormat(format);
    return description && !description->integer &&
           (description->base == GL_RGBA || description->base == GL_ALPHA || description->base == GL_LUMINANCE_ALPHA);
}
} // namespace

void Image::scaleImage(int s, int t, int r, GLenum newDataType)
{
    if (s == _s && t == _t && r == _r && newDataType == _dataType) return;
    if (!valid()) return refuseEdit("scale", *this, "it has no pixels");
    const ref_ptr<Image> scaled = pixels::resample(pixels::View::of(*this), s, t, r, newDataType, _packing);
    if (!scaled) return refuseEdit("scale", *this, "it is compressed, or the new size or type is not valid");

    scaled->setAllocationMode(NO_DELETE);
    Image::setImage(s, t, r, _internalTextureFormat, _pixelFormat, newDataType, scaled->data(), USE_NEW_DELETE,
                    _packing);
}

void Image::ensureValidSizeForTexturing(GLint maxTextureSize)
{
    scaleImage(std::min(computeNearestPowerOfTwo(_s), maxTextureSize),
               std::min(computeNearestPowerOfTwo(_t), maxTextureSize), _r);
}

void Image::copySubImage(int s_offset, int t_offset, int r_offset, const Image* source)
{
    if (!source || !source->valid()) return;
    if (s_offset < 0 || t_offset < 0 || r_offset < 0) return refuseEdit("copy into", *this, "an offset is negative");
    if (!_data)
        allocateImage(s_offset + source->s(), t_offset + source->t(), r_offset + source->r(), source->getPixelFormat(),
                      source->getDataType(), source->getPacking());
    if (s_offset >= _s || t_offset >= _t || r_offset >= _r)
        return refuseEdit("copy into", *this, "an offset is outside it");
    if (source->getPixelFormat() != _pixelFormat) return refuseEdit("copy into", *this, "the pixel formats differ");
    const Vec3i block = computeBlockFootprint(_pixelFormat);
    if (s_offset % block.x() || t_offset % block.y())
        return refuseEdit("copy into", *this, "an offset is inside a block");

    ref_ptr<Image> retyped;
    if (!isCompressed() && source->getDataType() != _dataType)
    {
        retyped = pixels::convert(pixels::View::of(*source), _pixelFormat, _dataType);
        if (!retyped) return refuseEdit("copy into", *this, "the data types cannot be converted");
        source = retyped.get();
    }

    // An uncompressed pixel counts as a block of 1 by 1.
    const auto bytesOf = [&](int width) { return computeImageSizeInBytes(width, 1, 1, _pixelFormat, _dataType); };
    const auto stepOf = [&](const Image& image) {
        return isCompressed() ? bytesOf(image.s()) : image.getRowStepInBytes();
    };
    const int width = std::min(source->s(), _s - s_offset), height = std::min(source->t(), _t - t_offset);
    for (int z = 0; z < std::min(source->r(), _r - r_offset); ++z)
        for (std::size_t row = 0; int(row) * block.y() < height; ++row)
            std::memmove(data(0, 0, z + r_offset) + (row + t_offset / block.y()) * stepOf(*this) + bytesOf(s_offset),
                         source->data(0, 0, z) + row * stepOf(*source), bytesOf(width));
    dirty();
}

void Image::flipHorizontal()
{
    if (isCompressed() || getPixelSizeInBits() % 8)
        return refuseEdit("mirror", *this, "its pixels are not whole bytes");
    const std::size_t pixelBytes = getPixelSizeInBits() / 8;
    for (const pixels::View& level : levelsOf(*this))
        for (int row = 0; row < level.height * level.depth; ++row)
            reverseRuns(level.row(row), level.width, pixelBytes, pixelBytes);
    dirty();
}

void Image::flipVertical()
{
    const std::vector<pixels::View> levels = levelsOf(*this);
    const bool blocks = isCompressed();
    if (blocks && !pixels::canDecodeBlocks(_pixelFormat))
        return refuseEdit("flip", *this, "only DXT and RGTC blocks can be flipped");
    if (blocks && !std::ranges::all_of(levels, pixels::canFlipBlocks, &pixels::View::height))
        return refuseEdit("flip", *this, "it is compressed, and a level's height is not a multiple of 4");

    for (const pixels::View& level : levels)
        for (int z = 0; z < level.depth; ++z)
        {
            auto* slice = const_cast<unsigned char*>(level.row(0, z));
            if (blocks)
                pixels::flipBlocksVertically(_pixelFormat, slice, level.width, level.height);
            else
                reverseRuns(slice, level.height, computeRowWidthInBytes(level.width, _pixelFormat, _dataType, 1),
                            level.rowStep());
        }
    dirty();
}

void Image::flipDepth()
{
    for (const pixels::View& level : levelsOf(*this))
    {
        const std::size_t rowBytes = computeRowWidthInBytes(level.width, _pixelFormat, _dataType, 1);
        if (isCompressed())
            reverseRuns(level.data, level.depth, level.sliceStep(), level.sliceStep());
        else
            for (int y = 0; y < level.height; ++y) reverseRuns(level.row(y), level.depth, rowBytes, level.sliceStep());
    }
    dirty();
}

Vec4 Image::getColor(unsigned int s, unsigned t, unsigned r) const
{
    const Vec4d white(1, 1, 1, 1);
    if (!valid()) return white;
    s = std::min(s, _s - 1u);
    t = std::min(t, _t - 1u);
    r = std::min(r, _r - 1u);
    if (pixels::canDecodeBlocks(_pixelFormat)) return pixels::decodeTexel(_pixelFormat, data(0, 0, r), _s, s, t);
    const pixels::PixelCodec codec(_pixelFormat, _dataType);
    return codec.isSupported() ? codec.readColor(data(s, t, r), white) : white;
}

Vec4 Image::getColor(const Vec3& texcoord) const
{
    return getColor(texelAt(texcoord.x(), _s), texelAt(texcoord.y(), _t), texelAt(texcoord.z(), _r));
}

void Image::setColor(const Vec4& color, unsigned int s, unsigned int t, unsigned int r)
{
    const pixels::PixelCodec codec(_pixelFormat, _dataType);
    if (!valid() || s >= unsigned(_s) || t >= unsigned(_t) || r >= unsigned(_r))
        return refuseEdit("set a colour in", *this, "the pixel is outside it");
    if (!codec.isSupported()) return refuseEdit("set a colour in", *this, "its format is compressed or unknown");
    codec.writeColor(color, data(s, t, r));
}

void Image::setColor(const Vec4& color, const Vec3& texcoord)
{
    setColor(color, texelAt(texcoord.x(), _s), texelAt(texcoord.y(), _t), texelAt(texcoord.z(), _r));
}

bool Image::isImageTranslucent() const
{
    if (!valid() || !hasAlphaChannel(_pixelFormat)) return false;
    const pixels::PixelCodec codec(_pixelFormat, _dataType);
    const bool blocks = pixels::canDecodeBlocks(_pixelFormat);
    if (!blocks && !codec.isSupported()) return true;

    for (int z = 0; z < _r; ++z)
        for (int y = 0; y < _t; ++y)
        {
            const unsigned char* start = data(0, blocks ? 0 : y, z);
            for (int x = 0; x < _s; ++x)
            {
                const Vec4d color = blocks ? pixels::decodeTexel(_pixelFormat, start, _s, x, y)
                                           : codec.readColor(start + std::size_t(x) * codec.pixelBytes());
                if (color.a() < 1) return true;
            }
        }
    return false;
}
} // namespace osg
