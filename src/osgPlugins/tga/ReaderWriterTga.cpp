#define STBI_ONLY_TGA
#include "osgPlugins/ByteOrder.h"
#include "osgPlugins/Stb.h"

namespace osgPlugins
{
namespace
{
/// Version 2 of the format has an extension area, which may say that the fourth channel is not alpha.
bool disownsAlpha(Bytes bytes)
{
    static constexpr char signature[] = "TRUEVISION-XFILE.";
    constexpr std::size_t footerSize = 26, attributesOffset = 494;
    if (bytes.size() < footerSize || !std::ranges::equal(bytes.last(sizeof signature), signature)) return false;
    const std::size_t area = numberIn(bytes.last(footerSize).first(4));
    return area != 0 && area + attributesOffset < bytes.size() && bytes[area + attributesOffset] < 3;
}

class ReaderWriterTga : public WritableImageFormat
{
public:
    ReaderWriterTga()
    {
        supportsExtension("tga", "Truevision TGA");
        supportsOption("ignoreTga2Fields", "Keep the alpha channel, whatever the extension area says of it");
        // More programs read plain files than packed ones.
        stbi_write_tga_with_rle = 0;
    }

    const char* className() const override { return "TGA images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options* options) const override
    {
        constexpr unsigned descriptor = 17, rightToLeft = 0x10;
        osg::ref_ptr<osg::Image> image = decodeWithStb<GLubyte>(bytes, "a TGA image", 64);
        if (bytes[descriptor] & rightToLeft) image->flipHorizontal();
        const bool opaque = disownsAlpha(bytes) && !hasOption(options, "ignoreTga2Fields");
        return opaque && image->getPixelFormat() == GL_RGBA ? converted(*image, 3, GL_UNSIGNED_BYTE) : image;
    }

    std::string encode(const osg::Image& image, const Options*) const override
    {
        if (std::max(image.s(), image.t()) > 0xFFFF) throw ImageError("a side may have at most 65535 pixels");
        const unsigned channels = channelsOf(image);
        return encodeWithStb(stbi_write_tga_to_func, image, channels == 2 ? 4 : channels);
    }
};
} // namespace

REGISTER_OSGPLUGIN(tga, ReaderWriterTga)
} // namespace osgPlugins
