// Follows Microsoft's descriptions of DDS_HEADER, DDS_PIXELFORMAT and DDS_HEADER_DXT10.

#include "DdsWriting.h"

#include "DdsFormats.h"
#include "DdsHeader.h"
#include "osgPlugins/ByteOrder.h"
#include "osgPlugins/ImageLevels.h"

namespace osgPlugins::dds
{
namespace
{
using namespace header;

std::uint32_t pixelFlagsOf(const Description& format, GLenum pixelFormat)
{
    if (format.bits == 0) return codeFlag | (pixelFormat == GL_COMPRESSED_RGBA_S3TC_DXT1_EXT ? alphaPixelsFlag : 0);
    if (pixelFormat == GL_ALPHA) return alphaOnlyFlag;
    return (format.masks[1] ? rgbFlag : luminanceFlag) | (format.masks[3] ? alphaPixelsFlag : 0);
}

std::string headerOf(const osg::Image& image, const Description& format, unsigned levels)
{
    constexpr std::uint32_t requiredFlags = 0x1007, rowPitchFlag = 0x8, linearSizeFlag = 0x80000, levelsFlag = 0x20000;
    constexpr std::uint32_t textureCap = 0x1000, complexCap = 0x8, mipmapCap = 0x400000, volumeCap = 0x200000;
    const bool volume = image.r() > 1, blocks = image.isCompressed(), extended = !format.bits && !format.code;

    std::array<std::uint32_t, 37> words{};
    words[Magic] = fourCc("DDS ");
    words[Size] = 124;
    words[Flags] = requiredFlags | (blocks ? linearSizeFlag : rowPitchFlag) | (levels > 1 ? levelsFlag : 0) |
                   (volume ? hasDepthFlag : 0);
    words[Height] = image.t();
    words[Width] = image.s();
    words[Pitch] = osg::Image::computeImageSizeInBytes(image.s(), blocks ? image.t() : 1, 1, image.getPixelFormat(),
                                                       image.getDataType());
    words[Depth] = volume ? image.r() : 0;
    words[LevelCount] = levels > 1 ? levels : 0;
    words[PixelFormatSize] = 32;
    words[PixelFlags] = pixelFlagsOf(format, image.getPixelFormat());
    words[Code] = extended ? fourCc("DX10") : format.code;
    words[BitCount] = format.bits;
    std::ranges::copy(format.masks, &words[RedMask]);
    words[Caps] = textureCap | (levels > 1 ? mipmapCap : 0) | (levels > 1 || volume ? complexCap : 0);
    words[MoreCaps] = volume ? volumeCap : 0;
    words[DxgiFormat] = format.dxgiFormat;
    words[Dimension] = volume ? 4 : 3;
    words[ArraySize] = 1;

    std::string bytes;
    for (const std::uint32_t word : std::span(words).first(extended ? words.size() : 32)) appendNumber(bytes, word, 4);
    return bytes;
}

/// Blocks turn over only in DXT and RGTC, and only where they are whole or alone.
bool canFlip(const osg::Image& image, const Description& format)
{
    if (!image.isCompressed()) return true;
    for (unsigned level = 0; level < image.getNumMipmapLevels(); ++level)
        if (const int height = image.t() >> level; height > 4 && height % 4 != 0) return false;
    return format.code != 0;
}
} // namespace

std::string encode(const osg::Image& image, bool flip)
{
    const auto format = describe(image.getPixelFormat(), image.isCompressed() ? GL_UNSIGNED_BYTE : image.getDataType());
    if (!format)
    {
        const GLenum type = WritableImageFormat::isDeep(image) ? GL_FLOAT : GL_UNSIGNED_BYTE;
        return encode(*WritableImageFormat::converted(image, 4, type), flip);
    }
    if (flip)
    {
        if (!canFlip(image, *format))
            throw ImageError("these compressed blocks cannot be flipped; use the option ddsNoAutoFlipWrite");
        const osg::ref_ptr<osg::Image> flipped = new osg::Image(image, osg::CopyOp::DEEP_COPY_ALL);
        flipped->flipVertical();
        return encode(*flipped, false);
    }

    const unsigned levels = osg::pixels::countUsableLevels(image);
    std::string file = headerOf(image, *format, levels);
    for (unsigned level = 0; level < levels; ++level) file += levelBytes(image, level, 1);
    return file;
}
} // namespace osgPlugins::dds
