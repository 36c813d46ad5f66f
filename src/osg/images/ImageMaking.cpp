// The functions of osg/ImageUtils that make a new image.
#include <osg/ImageUtils>

#include "ImageMessages.h"
#include "PixelCodec.h"
#include "PixelFormats.h"

#include <osg/Notify>

#include <algorithm>
#include <bit>
#include <cstring>

namespace osg
{
namespace
{

bool isStackable(const ref_ptr<Image>& image) { return image && image->valid() && !image->isCompressed(); }

GLenum formatWithComponents(unsigned count)
{
    return count == 1 ? GL_LUMINANCE : count == 2 ? GL_LUMINANCE_ALPHA : count == 3 ? GL_RGB : GL_RGBA;
}

ref_ptr<Image> makeZeroedImage(const Vec3i& size, GLenum format, GLenum type)
{
    ref_ptr<Image> image = new Image;
    image->allocateImage(size.x(), size.y(), size.z(), format, type);
    if (!image->valid()) return nullptr;
    std::memset(image->data(), 0, image->getTotalSizeInBytes());
    return image;
}

/// Copies the part that lies within the stack.
void placeInStack(const Image& image, int firstSlice, Image& stack)
{
    const Vec3i corner((stack.s() - image.s()) / 2, (stack.t() - image.t()) / 2, firstSlice);
    const Vec3i room(stack.s(), stack.t(), stack.r());
    Vec3i from, to, size(image.s(), image.t(), image.r());
    for (int axis = 0; axis < 3; ++axis)
    {
        from[axis] = std::max(-corner[axis], 0);
        to[axis] = std::max(corner[axis], 0);
        size[axis] = std::min(size[axis] - from[axis], room[axis] - to[axis]);
        if (size[axis] <= 0) return;
    }
    copyImage(&image, from.x(), from.y(), from.z(), size.x(), size.y(), size.z(), &stack, to.x(), to.y(), to.z(), true);
}

void paintSpot(unsigned char* to, int size, const Vec4d& center, const Vec4d& background, float power)
{
    const pixels::PixelCodec codec(GL_RGBA, GL_UNSIGNED_BYTE);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x, to += codec.pixelBytes())
        {
            const double radius = std::hypot(2 * x + 1 - size, 2 * y + 1 - size) / size;
            // The last level stands for the whole image, and not for its centre.
            const double share = size == 1 ? 0.5 : radius < 1 ? std::pow(1 - radius, power) : 0;
            codec.writeColor(center * share + background * (1 - share), to);
        }
}

/// A run of pixels along one axis.
struct PixelRun
{
    explicit PixelRun(const Vec3i& span)
    {
        for (int axis = 0; axis < 3; ++axis)
            if (span[axis] != 0)
            {
                step[axis] = span[axis] > 0 ? 1 : -1;
                length = length ? -1 : int(std::min(std::llabs(span[axis]), 1LL << 28));
            }
    }

    Vec3i step;
    int length = 0; ///< not positive if the span is not along one axis
};

bool staysWithin(const Image& image, const Vec3i& origin, const PixelRun (&runs)[3])
{
    const Vec3i extent(image.s(), image.t(), image.r());
    for (int axis = 0; axis < 3; ++axis)
    {
        long long lowest = origin[axis], highest = lowest;
        for (const PixelRun& run : runs)
        {
            if (run.length <= 0) return false;
            (run.step[axis] < 0 ? lowest : highest) += run.step[axis] * (run.length - 1LL);
        }
        if (lowest < 0 || highest >= extent[axis]) return false;
    }
    return true;
}

} // namespace

unsigned int maximimNumOfComponents(const ImageList& images)
{
    unsigned most = 0;
    for (const ref_ptr<Image>& image : images)
        if (isStackable(image)) most = std::max(most, pixels::componentCount(image->getPixelFormat()));
    return most;
}

Image* createImage3D(const ImageList& images, GLenum pixelFormat, int maxS, int maxT, int maxR, bool powersOfTwo)
{
    Vec3i size;
    for (const ref_ptr<Image>& image : images)
        if (isStackable(image))
            size.set(std::max(size.x(), image->s()), std::max(size.y(), image->t()), size.z() + image->r());
        else if (image)
            OSG_WARN << "A 3D image leaves out " << pixels::describe(*image) << ": it is compressed or empty."
                     << std::endl;
    const int slices = size.z();
    if (slices == 0) return nullptr;

    const Vec3i limit(maxS, maxT, maxR);
    for (int axis = 0; powersOfTwo && axis < 3; ++axis)
        size[axis] =
            int(std::min(std::bit_ceil(unsigned(size[axis])), std::bit_ceil(unsigned(std::max(limit[axis], 1)))));

    ref_ptr<Image> stack = makeZeroedImage(
        size, pixelFormat ? pixelFormat : formatWithComponents(maximimNumOfComponents(images)), GL_UNSIGNED_BYTE);
    if (!stack) return nullptr;
    int slice = std::max(size.z() - slices, 0) / 2;
    for (const ref_ptr<Image>& image : images)
        if (isStackable(image))
        {
            placeInStack(*image, slice, *stack);
            slice += image->r();
        }
    return stack.release();
}

Image* createImage3DWithAlpha(const ImageList& images, int maxS, int maxT, int maxR, bool powersOfTwo)
{
    const bool needsAlpha = maximimNumOfComponents(images) == 3;
    Image* stack = createImage3D(images, needsAlpha ? GL_RGBA : 0, maxS, maxT, maxR, powersOfTwo);
    return needsAlpha ? colorSpaceConversion(MODULATE_ALPHA_BY_LUMINANCE, stack, Vec4()) : stack;
}

Image* createSpotLightImage(const Vec4& centerColor, const Vec4& backgroundColor, unsigned int size, float power)
{
    // The mipmaps of any larger image lie beyond what its offsets can express.
    constexpr unsigned largest = 16384;
    if (size == 0 || size > largest)
    {
        OSG_WARN << "Cannot make a spot light image of size " << size << ": it must be from 1 to " << largest << "."
                 << std::endl;
        return nullptr;
    }

    Image::MipmapDataType starts{0};
    for (unsigned extent = size; extent > 0; extent /= 2) starts.push_back(starts.back() + extent * extent * 4);
    auto* data = new unsigned char[starts.back()];
    starts.pop_back();
    for (unsigned level = 0; level < starts.size(); ++level)
        paintSpot(data + starts[level], int(size >> level), centerColor, backgroundColor, power);

    auto* image = new Image;
    image->setImage(int(size), int(size), 1, GL_RGBA, GL_RGBA, GL_UNSIGNED_BYTE, data, Image::USE_NEW_DELETE);
    image->setMipmapLevels({starts.begin() + 1, starts.end()});
    return image;
}

Image* createImageWithOrientationConversion(const Image* source, const Vec3i& origin, const Vec3i& row,
                                            const Vec3i& column, const Vec3i& layer)
{
    if (!source) return nullptr;
    const PixelRun runs[3] = {PixelRun(row), PixelRun(column), PixelRun(layer)};
    const pixels::PixelCodec codec(source->getPixelFormat(), source->getDataType());
    const bool readable = source->valid() && codec.isSupported();
    if (!readable || !staysWithin(*source, origin, runs))
    {
        OSG_WARN << "Cannot reorient " << pixels::describe(*source) << ": "
                 << (readable ? "the vectors must each follow one axis, and stay within it."
                              : "it is compressed or empty.")
                 << std::endl;
        return nullptr;
    }

    ref_ptr<Image> result = makeZeroedImage({runs[0].length, runs[1].length, runs[2].length}, source->getPixelFormat(),
                                            source->getDataType());
    if (!result) return nullptr;
    result->setInternalTextureFormat(source->getInternalTextureFormat());
    for (int z = 0; z < result->r(); ++z)
        for (int y = 0; y < result->t(); ++y)
        {
            Vec3i at = origin + runs[1].step * y + runs[2].step * z;
            for (int x = 0; x < result->s(); ++x, at = at + runs[0].step)
                std::memcpy(result->data(x, y, z), source->data(at.x(), at.y(), at.z()), codec.pixelBytes());
        }
    return result.release();
}

} // namespace osg
