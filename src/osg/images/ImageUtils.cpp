// The functions of osg/ImageUtils that read or change an existing image.
#include <osg/ImageUtils>

#include "ImageMessages.h"
#include "PixelCodec.h"
#include "PixelFormats.h"
#include "osg/util/WarnOnce.h"

#include <osg/Notify>

#include <algorithm>
#include <cfloat>
#include <cstring>

namespace osg
{
namespace
{

const Vec4d opaqueWhite(1, 1, 1, 1);

std::string inHex(GLenum value) { return (std::ostringstream() << "0x" << std::hex << value).str(); }

pixels::PixelCodec codecOf(const Image& image) { return {image.getPixelFormat(), image.getDataType()}; }

bool hasPlainPixels(const Image* image, const char* action)
{
    if (!image) return false;
    if (image->valid() && codecOf(*image).isSupported()) return true;
    OSG_WARN << "Cannot " << action << " " << pixels::describe(*image) << ": "
             << (image->valid() ? "its format is compressed or unknown." : "it has no pixels.") << std::endl;
    return false;
}

template<class AnyImage, class Visit> void forEachPixel(AnyImage& image, const pixels::PixelCodec& codec, Visit visit)
{
    for (int z = 0; z < image.r(); ++z)
        for (int y = 0; y < image.t(); ++y)
        {
            auto* pixel = image.data(0, y, z);
            for (int x = 0; x < image.s(); ++x, pixel += codec.pixelBytes()) visit(pixel);
        }
}

template<class Change> bool changeColors(Image* image, const char* action, Change change)
{
    if (!hasPlainPixels(image, action)) return false;
    const pixels::PixelCodec codec = codecOf(*image);
    forEachPixel(*image, codec,
                 [&](unsigned char* pixel) { codec.writeColor(change(codec.readColor(pixel, opaqueWhite)), pixel); });
    image->dirty();
    return true;
}

double meanOfRgb(const Vec4d& color) { return (color.r() + color.g() + color.b()) / 3; }

bool holdsBox(const Image& image, const Vec3i& corner, const Vec3i& size)
{
    const Vec3i extent(image.s(), image.t(), image.r());
    for (int axis = 0; axis < 3; ++axis)
        if (corner[axis] < 0 || size[axis] < 0 || size[axis] > extent[axis] - corner[axis])
        {
            OSG_WARN << "Cannot copy pixels: the box reaches outside " << pixels::describe(image) << "." << std::endl;
            return false;
        }
    return true;
}

void copyRow(const Image& source, const unsigned char* from, const Image& destination, unsigned char* to,
             std::size_t width, bool rescale)
{
    const pixels::PixelCodec reader = codecOf(source), writer = codecOf(destination);
    const bool sameFormat = source.getPixelFormat() == destination.getPixelFormat();
    if (sameFormat && source.getDataType() == destination.getDataType())
        std::memmove(to, from, width * reader.pixelBytes());
    else if (sameFormat && !rescale && !pixels::findPackedType(source.getDataType()) &&
             !pixels::findPackedType(destination.getDataType()))
    {
        // Seen as integer pixels of one component, they are not normalised.
        std::vector<double> numbers(width * reader.components());
        pixels::PixelCodec(GL_RED_INTEGER, source.getDataType()).read(from, numbers.size(), numbers.data());
        pixels::PixelCodec(GL_RED_INTEGER, destination.getDataType()).write(numbers.data(), numbers.size(), to);
    }
    else
        for (std::size_t x = 0; x < width; ++x)
            writer.writeColor(reader.readColor(from + x * reader.pixelBytes(), opaqueWhite),
                              to + x * writer.pixelBytes());
}

Image* copyWithFormat(const Image& image, GLenum format)
{
    ref_ptr<Image> copy = new Image;
    copy->allocateImage(image.s(), image.t(), image.r(), format, image.getDataType());
    return copyImage(&image, 0, 0, 0, image.s(), image.t(), image.r(), copy.get(), 0, 0, 0) ? copy.release() : nullptr;
}

double convertedAlpha(ColorSpaceOperation operation, const Vec4d& pixel, const Vec4& color, bool isGrey)
{
    if (operation == REPLACE_ALPHA_WITH_LUMINANCE) return meanOfRgb(pixel);
    if (operation == MODULATE_ALPHA_BY_LUMINANCE) return pixel.a() * meanOfRgb(pixel);
    return isGrey ? pixel.a() * pixel.r() * color.length() : pixel * Vec4d(color);
}

} // namespace

unsigned int detail::countOperationComponents(GLenum pixelFormat)
{
    for (const GLenum known :
         {GL_RGBA, GL_RGB, GL_BGRA, GL_BGR, GL_LUMINANCE, GL_LUMINANCE_ALPHA, GL_ALPHA, GL_INTENSITY})
        if (pixelFormat == known) return pixels::componentCount(known);
    warnOnce("A pixel operation is skipped: it has no function for the pixel format " + inHex(pixelFormat) + ".");
    return 0;
}

void detail::refuseOperationDataType(GLenum dataType)
{
    warnOnce("A pixel operation is skipped: it cannot use the data type " + inHex(dataType) + ".");
}

bool computeMinMax(const Image* image, Vec4& min, Vec4& max)
{
    if (!hasPlainPixels(image, "find the range of")) return false;
    min.set(FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX);
    max = -min;
    const pixels::PixelCodec codec = codecOf(*image);
    forEachPixel(*image, codec, [&](const unsigned char* pixel) {
        Vec4 color = codec.readColor(pixel, opaqueWhite);
        if (image->getPixelFormat() == GL_LUMINANCE) color.a() = color.r();
        for (int c = 0; c < 4; ++c)
        {
            min[c] = std::min(min[c], color[c]);
            max[c] = std::max(max[c], color[c]);
        }
    });
    return true;
}

bool offsetAndScaleImage(Image* image, const Vec4& offset, const Vec4& scale)
{
    return changeColors(image, "offset and scale",
                        [&](const Vec4d& color) { return Vec4d(offset) + componentMultiply(color, Vec4d(scale)); });
}

bool clearImageToColor(Image* image, const Vec4& color)
{
    Vec4d stored = color;
    if (image && pixels::isLegacyFormat(image->getPixelFormat())) stored.r() = meanOfRgb(color);
    return changeColors(image, "clear", [&](const Vec4d&) { return stored; });
}

bool copyImage(const Image* source, int sourceS, int sourceT, int sourceR, int width, int height, int depth,
               Image* destination, int destinationS, int destinationT, int destinationR, bool rescale)
{
    const Vec3i size(width, height, depth);
    if (!hasPlainPixels(source, "copy from") || !hasPlainPixels(destination, "copy into") ||
        !holdsBox(*source, {sourceS, sourceT, sourceR}, size) ||
        !holdsBox(*destination, {destinationS, destinationT, destinationR}, size))
        return false;

    // Within one image, rows must be read before they are overwritten.
    const bool backwards = std::pair(destinationR, destinationT) > std::pair(sourceR, sourceT);
    for (int step = 0; step < height * depth; ++step)
    {
        const int row = backwards ? height * depth - 1 - step : step, y = row % height, z = row / height;
        copyRow(*source, source->data(sourceS, sourceT + y, sourceR + z), *destination,
                destination->data(destinationS, destinationT + y, destinationR + z), width, rescale);
    }
    destination->dirty();
    return true;
}

Image* colorSpaceConversion(ColorSpaceOperation operation, Image* image, const Vec4& color)
{
    if (!image || operation == NO_COLOR_SPACE_OPERATION) return image;
    const GLenum format = image->getPixelFormat();
    const bool isRgb = format == GL_RGB || format == GL_BGR;
    const bool dropsColor = operation == REPLACE_RGB_WITH_LUMINANCE;

    Image* result = isRgb ? copyWithFormat(*image, dropsColor ? GL_LUMINANCE : GL_RGBA) : image;
    if (!result) return image;
    if (!dropsColor && format != GL_ALPHA)
        changeColors(result, "convert the colours of", [&](Vec4d pixel) {
            pixel.a() = convertedAlpha(operation, pixel, color, format == GL_LUMINANCE_ALPHA);
            return pixel;
        });
    return result;
}

} // namespace osg
