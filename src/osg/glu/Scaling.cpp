// The image functions of osg/GLU. The system's GLU is of no use here: it asks a compatibility context for everything.
#include <osg/GLU>

#include "osg/images/ImageConversion.h"
#include "osg/images/PixelCodec.h"
#include "osg/images/PixelFormats.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <string_view>

namespace osg
{
namespace
{

struct Extent
{
    int width, height, depth;
};

/// One half of PixelStorageModes.
struct Storage
{
    int alignment, rowLength, imageHeight, skipPixels, skipRows, skipImages;
    bool swapBytes;

    bool isValid() const
    {
        return alignment > 0 && alignment <= 8 && std::has_single_bit(unsigned(alignment)) &&
               std::min({rowLength, imageHeight, skipPixels, skipRows, skipImages}) >= 0;
    }

    /// Where a row of an image with this size and format starts.
    std::size_t offsetOfRow(const Image& shape, int y, int z) const
    {
        const std::size_t rowStep = Image::computeRowWidthInBytes(
            rowLength ? rowLength : shape.s(), shape.getPixelFormat(), shape.getDataType(), alignment);
        const std::size_t slices = std::size_t(skipImages) + z;
        return (slices * (imageHeight ? imageHeight : shape.t()) + skipRows + y) * rowStep +
               std::size_t(skipPixels) * shape.getPixelSizeInBits() / 8;
    }
};

Storage unpackingOf(const PixelStorageModes& m, bool is3D)
{
    return {m.unpack_alignment,      m.unpack_row_length, is3D ? m.unpack_image_height : 0,
            m.unpack_skip_pixels,    m.unpack_skip_rows,  is3D ? m.unpack_skip_images : 0,
            m.unpack_swap_bytes != 0};
}

Storage packingOf(const PixelStorageModes& m)
{
    return {m.pack_alignment, m.pack_row_length, 0, m.pack_skip_pixels, m.pack_skip_rows, 0, m.pack_swap_bytes != 0};
}

void swapBytesOf(Image& image)
{
    const pixels::PackedType* packed = pixels::findPackedType(image.getDataType());
    const std::size_t word = packed ? packed->bytes : pixels::componentBytes(image.getDataType());
    for (std::size_t at = 0; at < image.getTotalSizeInBytes(); at += word)
        std::reverse(image.data() + at, image.data() + at + word);
}

/// A copy with no gaps between its rows. Null if it is too large.
ref_ptr<Image> unpack(const void* data, const Storage& storage, Extent size, GLenum format, GLenum type)
{
    ref_ptr<Image> image = new Image;
    image->allocateImage(size.width, size.height, size.depth, format, type, 1);
    if (!image->valid()) return nullptr;
    for (int z = 0; z < size.depth; ++z)
        for (int y = 0; y < size.height; ++y)
            std::memcpy(image->data(0, y, z),
                        static_cast<const unsigned char*>(data) + storage.offsetOfRow(*image, y, z),
                        image->getRowSizeInBytes());
    if (storage.swapBytes) swapBytesOf(*image);
    return image;
}

ref_ptr<Image> scaledTo(const ref_ptr<Image>& image, Extent size, GLenum type)
{
    if (!image) return nullptr;
    if (image->s() == size.width && image->t() == size.height && image->r() == size.depth &&
        image->getDataType() == type)
        return image;
    return pixels::resample(pixels::View::of(*image), size.width, size.height, size.depth, type);
}

bool isScalable(GLenum format, GLenum type) { return pixels::PixelCodec(format, type).isSupported(); }

bool isEsContext()
{
    const auto* version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    return version && std::string_view(version).starts_with("OpenGL ES");
}

void sendUnpacking(const PixelStorageModes& modes)
{
    glPixelStorei(GL_UNPACK_ALIGNMENT, modes.unpack_alignment);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, modes.unpack_row_length);
    glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, modes.unpack_image_height);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, modes.unpack_skip_pixels);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, modes.unpack_skip_rows);
    glPixelStorei(GL_UNPACK_SKIP_IMAGES, modes.unpack_skip_images);
    if (!isEsContext()) glPixelStorei(GL_UNPACK_SWAP_BYTES, modes.unpack_swap_bytes);
}

/// GLU rounds up from one and a half times a power of two.
int nearestPowerOfTwo(int extent)
{
    const unsigned below = std::bit_floor(unsigned(std::min(extent, 1 << 30)));
    return int(below > 1 && extent & below >> 1 ? below * 2 : below);
}

Extent halved(Extent size)
{
    return {pixels::atLevel(size.width, 1), pixels::atLevel(size.height, 1), pixels::atLevel(size.depth, 1)};
}
int largestOf(Extent size) { return std::max({size.width, size.height, size.depth}); }

/// The arguments that all the gluBuild functions share.
struct MipmapSource
{
    GLenum target;
    Extent size;
    GLenum format, type;
    const void* data;
    std::function<void(GLint level, const Image&)> upload;

    GLint check() const
    {
        if (!isScalable(format, type)) return GLU_INVALID_ENUM;
        return data && std::min({size.width, size.height, size.depth}) > 0 ? 0 : GLU_INVALID_VALUE;
    }

    GLint buildAll() const
    {
        if (const GLint error = check()) return error;
        const bool isCubeFace = target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z;
        GLint limit = 1;
        glGetIntegerv(target == GL_TEXTURE_3D ? GL_MAX_3D_TEXTURE_SIZE
                      : isCubeFace            ? GL_MAX_CUBE_MAP_TEXTURE_SIZE
                                              : GL_MAX_TEXTURE_SIZE,
                      &limit);

        Extent first{nearestPowerOfTwo(size.width), nearestPowerOfTwo(size.height), nearestPowerOfTwo(size.depth)};
        while (largestOf(first) > std::max(limit, 1)) first = halved(first);
        return build(first, 0, 0, int(std::bit_width(unsigned(largestOf(first)))) - 1);
    }

    GLint buildLevels(GLint level, GLint base, GLint max) const
    {
        if (const GLint error = check()) return error;
        const bool inOrder = 0 <= level && level <= base && base <= max;
        if (!inOrder || max - level >= int(std::bit_width(unsigned(largestOf(size))))) return GLU_INVALID_VALUE;
        return build(size, level, base, max);
    }

    GLint build(Extent extent, GLint level, GLint base, GLint max) const
    {
        PixelStorageModes modes, tight;
        modes.retrieveStoreModes3D();
        tight.unpack_alignment = 1;
        sendUnpacking(tight);

        ref_ptr<Image> image = unpack(data, unpackingOf(modes, target == GL_TEXTURE_3D), size, format, type);
        for (; image && level <= max; ++level, extent = halved(extent))
        {
            image = scaledTo(image, extent, type);
            if (image && level >= base) upload(level, *image);
        }
        sendUnpacking(modes);
        return image ? 0 : GLU_OUT_OF_MEMORY;
    }
};

MipmapSource source1D(GLenum target, GLint internalFormat, GLsizei width, GLenum format, GLenum type, const void* data)
{
    return {target, {width, 1, 1}, format, type, data, [=](GLint level, const Image& image) {
                glTexImage1D(target, level, internalFormat, image.s(), 0, format, type, image.data());
            }};
}

MipmapSource source2D(GLenum target, GLint internalFormat, Extent size, GLenum format, GLenum type, const void* data)
{
    return {target, size, format, type, data, [=](GLint level, const Image& image) {
                glTexImage2D(target, level, internalFormat, image.s(), image.t(), 0, format, type, image.data());
            }};
}

MipmapSource source3D(GLTexImage3DProc texImage3D, GLenum target, GLint internalFormat, Extent size, GLenum format,
                      GLenum type, const void* data)
{
    return {target, size, format, type, data, [=](GLint level, const Image& image) {
                texImage3D(target, level, internalFormat, image.s(), image.t(), image.r(), 0, format, type,
                           image.data());
            }};
}

} // namespace

PixelStorageModes::PixelStorageModes() = default;

void PixelStorageModes::retrieveStoreModes()
{
    glGetIntegerv(GL_PACK_ALIGNMENT, &pack_alignment);
    glGetIntegerv(GL_PACK_ROW_LENGTH, &pack_row_length);
    glGetIntegerv(GL_PACK_SKIP_PIXELS, &pack_skip_pixels);
    glGetIntegerv(GL_PACK_SKIP_ROWS, &pack_skip_rows);
    glGetIntegerv(GL_UNPACK_ALIGNMENT, &unpack_alignment);
    glGetIntegerv(GL_UNPACK_ROW_LENGTH, &unpack_row_length);
    glGetIntegerv(GL_UNPACK_SKIP_PIXELS, &unpack_skip_pixels);
    glGetIntegerv(GL_UNPACK_SKIP_ROWS, &unpack_skip_rows);
    if (isEsContext()) return;
    glGetIntegerv(GL_PACK_LSB_FIRST, &pack_lsb_first);
    glGetIntegerv(GL_PACK_SWAP_BYTES, &pack_swap_bytes);
    glGetIntegerv(GL_UNPACK_LSB_FIRST, &unpack_lsb_first);
    glGetIntegerv(GL_UNPACK_SWAP_BYTES, &unpack_swap_bytes);
}

void PixelStorageModes::retrieveStoreModes3D()
{
    retrieveStoreModes();
    glGetIntegerv(GL_UNPACK_IMAGE_HEIGHT, &unpack_image_height);
    glGetIntegerv(GL_UNPACK_SKIP_IMAGES, &unpack_skip_images);
    if (isEsContext()) return;
    glGetIntegerv(GL_PACK_IMAGE_HEIGHT, &pack_image_height);
    glGetIntegerv(GL_PACK_SKIP_IMAGES, &pack_skip_images);
}

GLint gluScaleImage(PixelStorageModes* modes, GLenum format, GLsizei widthIn, GLsizei heightIn, GLenum typeIn,
                    const void* dataIn, GLsizei widthOut, GLsizei heightOut, GLenum typeOut, GLvoid* dataOut)
{
    const int smallest = std::min({widthIn, heightIn, widthOut, heightOut});
    if (smallest <= 0) return smallest < 0 ? GLU_INVALID_VALUE : 0;
    if (!isScalable(format, typeIn) || !isScalable(format, typeOut)) return GLU_INVALID_ENUM;
    if (!modes || !dataIn || !dataOut) return GLU_INVALID_VALUE;
    const Storage from = unpackingOf(*modes, false), to = packingOf(*modes);
    if (!from.isValid() || !to.isValid()) return GLU_INVALID_VALUE;

    const ref_ptr<Image> scaled =
        scaledTo(unpack(dataIn, from, {widthIn, heightIn, 1}, format, typeIn), {widthOut, heightOut, 1}, typeOut);
    if (!scaled) return GLU_OUT_OF_MEMORY;
    if (to.swapBytes) swapBytesOf(*scaled);
    for (int y = 0; y < heightOut; ++y)
        std::memcpy(static_cast<unsigned char*>(dataOut) + to.offsetOfRow(*scaled, y, 0), scaled->data(0, y),
                    scaled->getRowSizeInBytes());
    return 0;
}

GLint gluScaleImage(GLenum format, GLsizei widthIn, GLsizei heightIn, GLenum typeIn, const void* dataIn,
                    GLsizei widthOut, GLsizei heightOut, GLenum typeOut, GLvoid* dataOut)
{
    PixelStorageModes modes;
    modes.retrieveStoreModes();
    return gluScaleImage(&modes, format, widthIn, heightIn, typeIn, dataIn, widthOut, heightOut, typeOut, dataOut);
}

GLint gluBuild1DMipmaps(GLenum target, GLint internalFormat, GLsizei width, GLenum format, GLenum type,
                        const void* data)
{
    return source1D(target, internalFormat, width, format, type, data).buildAll();
}

GLint gluBuild2DMipmaps(GLenum target, GLint internalFormat, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        const void* data)
{
    return source2D(target, internalFormat, {width, height, 1}, format, type, data).buildAll();
}

GLint gluBuild3DMipmaps(GLTexImage3DProc texImage3D, GLenum target, GLint internalFormat, GLsizei width, GLsizei height,
                        GLsizei depth, GLenum format, GLenum type, const void* data)
{
    if (!texImage3D) return GLU_INVALID_VALUE;
    return source3D(texImage3D, target, internalFormat, {width, height, depth}, format, type, data).buildAll();
}

GLint gluBuild1DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width, GLenum format, GLenum type,
                             GLint level, GLint base, GLint max, const void* data)
{
    return source1D(target, internalFormat, width, format, type, data).buildLevels(level, base, max);
}

GLint gluBuild2DMipmapLevels(GLenum target, GLint internalFormat, GLsizei width, GLsizei height, GLenum format,
                             GLenum type, GLint level, GLint base, GLint max, const void* data)
{
    return source2D(target, internalFormat, {width, height, 1}, format, type, data).buildLevels(level, base, max);
}

GLint gluBuild3DMipmapLevels(GLTexImage3DProc texImage3D, GLenum target, GLint internalFormat, GLsizei width,
                             GLsizei height, GLsizei depth, GLenum format, GLenum type, GLint level, GLint base,
                             GLint max, const void* data)
{
    if (!texImage3D) return GLU_INVALID_VALUE;
    return source3D(texImage3D, target, internalFormat, {width, height, depth}, format, type, data)
        .buildLevels(level, base, max);
}

} // namespace osg
