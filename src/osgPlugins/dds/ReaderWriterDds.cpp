#include "DdsFormats.h"
#include "DdsHeader.h"
#include "DdsWriting.h"
#include "osg/images/PixelFormats.h"
#include "osgPlugins/ImageFormat.h"

#include <limits>

namespace osgPlugins
{
namespace
{
using namespace dds::header;

class DdsHeader
{
public:
    explicit DdsHeader(Bytes bytes) : _bytes(bytes)
    {
        if (word(Magic) != dds::fourCc("DDS ")) throw ImageError("the file is not a DirectDraw Surface");
    }

    std::uint32_t word(DdsWord index) const
    {
        if ((index + 1u) * 4 > _bytes.size()) throw ImageError("the file ends within its header");
        const unsigned char* at = &_bytes[std::size_t(index) * 4];
        return at[0] | at[1] << 8 | at[2] << 16 | std::uint32_t(at[3]) << 24;
    }

    bool isExtended() const { return word(PixelFlags) & codeFlag && word(Code) == dds::fourCc("DX10"); }
    std::size_t size() const { return isExtended() ? 148 : 128; }

    dds::Format format() const
    {
        const std::uint32_t flags = word(PixelFlags);
        std::array masks{word(RedMask), word(GreenMask), word(BlueMask), word(AlphaMask)};
        // Writers leave all sorts of values in the masks that the flags do not ask for.
        if (!(flags & (alphaPixelsFlag | alphaOnlyFlag))) masks[3] = 0;
        if (flags & luminanceFlag) masks[1] = masks[2] = 0;
        if (flags == alphaOnlyFlag) masks = {0, 0, 0, 0xFF};

        const auto found = isExtended()       ? dds::formatOfDxgi(word(DxgiFormat))
                           : flags & codeFlag ? dds::formatOfCode(word(Code))
                                              : dds::formatOfMasks(word(BitCount), masks);
        if (found) return *found;
        throw ImageError(isExtended() ? "DXGI format " + std::to_string(word(DxgiFormat)) + " is not supported"
                         : flags & codeFlag
                             ? "the format with code " + std::to_string(word(Code)) + " is not supported"
                             : "this layout of " + std::to_string(word(BitCount)) + " bits a pixel is not supported");
    }

private:
    Bytes _bytes;
};

/// Of a cube map or an array, this is the first face or layer.
osg::ref_ptr<osg::Image> readSurface(const DdsHeader& header, const dds::Format& format, Bytes bytes)
{
    const int width = int(header.word(Width)), height = int(header.word(Height));
    const int depth = header.word(Flags) & hasDepthFlag && header.word(Depth) ? int(header.word(Depth)) : 1;
    if (!osg::Image::computeImageSizeInBytes(width, height, depth, format.pixelFormat, format.type))
        throw ImageError("an image cannot have the size " + std::to_string(header.word(Width)) + " x " +
                         std::to_string(header.word(Height)));

    const unsigned chain = osg::Image::computeNumberOfMipmapLevels(width, height, depth);
    osg::Image::MipmapDataType offsets;
    std::size_t size = 0;
    for (unsigned level = 0; level < std::clamp(header.word(LevelCount), 1u, chain); ++level)
    {
        if (level > 0) offsets.push_back(static_cast<unsigned>(size));
        size +=
            osg::Image::computeImageSizeInBytes(osg::pixels::atLevel(width, level), osg::pixels::atLevel(height, level),
                                                osg::pixels::atLevel(depth, level), format.pixelFormat, format.type);
    }
    if (header.size() + size > bytes.size()) throw ImageError("the file is too short for the size that it states");
    if (size > std::numeric_limits<unsigned>::max()) throw ImageError("the image and its mipmaps take more than 4 GiB");

    osg::ref_ptr<osg::Image> image = new osg::Image;
    image->setImage(width, height, depth, format.internalFormat, format.pixelFormat, format.type,
                    new unsigned char[size], osg::Image::USE_NEW_DELETE);
    std::copy_n(&bytes[header.size()], size, image->data());
    image->setMipmapLevels(offsets);
    return image;
}

class ReaderWriterDds : public WritableImageFormat
{
public:
    ReaderWriterDds()
    {
        supportsExtension("dds", "DirectDraw Surface");
        supportsOption("dds_flip", "Put the file's first row at the top of the image, not at the bottom");
        supportsOption("dds_dxt1_rgb", "Treat DXT1 as opaque");
        supportsOption("dds_dxt1_rgba", "Treat DXT1 as having one bit of alpha");
        supportsOption("dds_dxt1_detect_rgba", "Give DXT1 alpha if any of its texels is transparent");
        supportsOption("ddsNoAutoFlipWrite",
                       "When writing: keep the order of the rows, so that reading gives them back");
    }

    const char* className() const override { return "DDS images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options* options) const override
    {
        const auto asked = [&](const char* option) { return hasOption(options, option); };
        const DdsHeader header(bytes);
        dds::Format format = header.format();
        if (format.pixelFormat == GL_COMPRESSED_RGB_S3TC_DXT1_EXT && !asked("dds_dxt1_rgb"))
        {
            const dds::Format withAlpha{GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT,
                                        format.type};
            const bool hasAlpha = asked("dds_dxt1_detect_rgba")
                                      ? readSurface(header, withAlpha, bytes)->isImageTranslucent()
                                      : (header.word(PixelFlags) & alphaPixelsFlag) != 0;
            if (hasAlpha || asked("dds_dxt1_rgba")) format = withAlpha;
        }

        osg::ref_ptr<osg::Image> image = readSurface(header, format, bytes);
        if (asked("dds_flip")) image->flipVertical();
        return image;
    }

    bool holdsVolumes() const override { return true; }

    std::string encode(const osg::Image& image, const Options* options) const override
    {
        const bool flip = image.getOrigin() == osg::Image::BOTTOM_LEFT && !hasOption(options, "ddsNoAutoFlipWrite");
        return dds::encode(image, flip);
    }
};
} // namespace

REGISTER_OSGPLUGIN(dds, ReaderWriterDds)
} // namespace osgPlugins
