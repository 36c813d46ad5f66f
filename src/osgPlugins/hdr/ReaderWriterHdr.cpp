#define STBI_ONLY_HDR
#include "osg/util/Text.h"
#include "osgPlugins/Stb.h"

namespace osgPlugins
{
namespace
{
std::span<osg::Vec3f> coloursOf(osg::Image& image)
{
    return {reinterpret_cast<osg::Vec3f*>(image.data()), std::size_t(image.s()) * image.t()};
}

/// The file's own mantissas and shared exponent, each divided by 255, for a shader to decode.
osg::ref_ptr<osg::Image> asRgbe(osg::Image& image)
{
    osg::ref_ptr<osg::Image> raw = ImageFormat::allocate(image.s(), image.t(), GL_RGBA, GL_FLOAT);
    raw->setInternalTextureFormat(GL_RGBA8);
    std::ranges::transform(coloursOf(image), reinterpret_cast<osg::Vec4f*>(raw->data()), [](const osg::Vec3f& colour) {
        int exponent = 0;
        if (std::frexp(std::max({colour[0], colour[1], colour[2]}), &exponent) == 0) return osg::Vec4f();
        const auto mantissa = [&](int i) { return std::ldexp(colour[i], 8 - exponent) / 255; };
        return osg::Vec4f(mantissa(0), mantissa(1), mantissa(2), float(exponent + 128) / 255);
    });
    return raw;
}

osg::ref_ptr<osg::Image> asBytes(osg::Image& image, float factor)
{
    osg::ref_ptr<osg::Image> bytes = ImageFormat::allocate(image.s(), image.t(), GL_RGB, GL_UNSIGNED_BYTE);
    unsigned char* next = bytes->data();
    for (const osg::Vec3f& colour : coloursOf(image))
        for (const float value : colour._v) *next++ = static_cast<GLubyte>(std::clamp(value * factor, 0.f, 1.f) * 255);
    return bytes;
}

float brightnessFactor(const osgDB::Options* options)
{
    const std::vector<std::string> words = ImageFormat::wordsOf(options);
    const auto word = std::ranges::find(words, "RGBMUL");
    if (word == words.end()) return 1;
    const auto factor = word + 1 == words.end() ? std::nullopt : osg::text::toNumber<float>(word[1]);
    if (!factor || !std::isfinite(*factor)) throw ImageError("RGBMUL needs a number");
    return *factor;
}

class ReaderWriterHdr : public WritableImageFormat
{
public:
    ReaderWriterHdr()
    {
        supportsExtension("hdr", "Radiance picture");
        supportsOption("RGB8", "Give bytes, cut off at 1, in place of floats");
        supportsOption("RGBMUL <factor>", "With RGB8: multiply by this first");
        supportsOption("RAW", "Give the mantissas and the exponent as RGBA");
        supportsOption("YFLIP", "Put the file's top row at the bottom of the image");
        supportsOption("NO_YFLIP", "Keep the top row at the top, which is the default");
    }

    const char* className() const override { return "Radiance images"; }

protected:
    osg::ref_ptr<osg::Image> decode(Bytes bytes, const Options* options) const override
    {
        osg::ref_ptr<osg::Image> image = decodeWithStb<float>(bytes, "a Radiance picture with rows from the top", 16);
        image->setInternalTextureFormat(GL_RGB32F);
        if (hasOption(options, "YFLIP")) image->flipVertical();
        if (hasOption(options, "RAW")) return asRgbe(*image);
        return hasOption(options, "RGB8") ? asBytes(*image, brightnessFactor(options)) : image;
    }

    std::string encode(const osg::Image& image, const Options* options) const override
    {
        const osg::ref_ptr<osg::Image> plain = converted(image, 3, GL_FLOAT);
        if (hasOption(options, "YFLIP")) plain->flipVertical();
        // The format has no sign, and its exponent has a limit.
        for (osg::Vec3f& colour : coloursOf(*plain))
            for (float& value : colour._v) value = value > 0 ? std::min(value, 1e38f) : 0;
        return encodeWithStb(stbi_write_hdr_to_func, *plain, 3);
    }
};
} // namespace

REGISTER_OSGPLUGIN(hdr, ReaderWriterHdr)
} // namespace osgPlugins
