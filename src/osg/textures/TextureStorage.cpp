#include "TextureStorage.h"

#include "osg/gl/Features.h"
#include "osg/images/ImageMessages.h"
#include "osg/images/PixelFormats.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg::textures
{
namespace
{
bool hasLayers(GLenum target) { return target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY; }

GLenum faceTarget(GLenum target, int face)
{
    return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
}

/// The slices of an array are compressed apart.
GLsizei blockBytesOf(GLenum format, Extent size)
{
    return Image::computeImageSizeInBytes(size.width, size.height, size.depth, format, GL_UNSIGNED_BYTE);
}

void allocateLevel(const GLExtensions& gl, GLenum target, int level, Extent size, const legacy::TextureFormat& format)
{
    const auto [width, height, depth] = size;
    const GLenum internal = format.internalFormat;
    if (format.sentAsBlocks && hasLayers(target))
        gl.glCompressedTexImage3D(target, level, internal, width, height, depth, 0, blockBytesOf(internal, size),
                                  nullptr);
    else if (format.sentAsBlocks)
        gl.glCompressedTexImage2D(target, level, internal, width, height, 0, blockBytesOf(internal, size), nullptr);
    else if (hasLayers(target))
        gl.glTexImage3D(target, level, internal, width, height, depth, 0, format.pixelFormat, format.type, nullptr);
    else if (target == GL_TEXTURE_1D)
        glTexImage1D(target, level, internal, width, 0, format.pixelFormat, format.type, nullptr);
    else
        glTexImage2D(target, level, internal, width, height, 0, format.pixelFormat, format.type, nullptr);
}

void sendLevel(const GLExtensions& gl, const Storage& storage, int level, int faceOrLayer, const pixels::View& view)
{
    const GLenum target = faceTarget(storage.target, faceOrLayer);
    const legacy::TextureFormat& format = storage.format;
    if (format.sentAsBlocks)
    {
        const GLenum internal = format.internalFormat;
        const GLsizei bytes = blockBytesOf(internal, {view.width, view.height, view.depth});
        if (!hasLayers(target))
            gl.glCompressedTexSubImage2D(target, level, 0, 0, view.width, view.height, internal, bytes, view.data);
        else
            gl.glCompressedTexSubImage3D(target, level, 0, 0, faceOrLayer, view.width, view.height, view.depth,
                                         internal, bytes, view.data);
        return;
    }

    glPixelStorei(GL_UNPACK_ALIGNMENT, view.packing);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, view.rowLength);
    if (hasLayers(target))
        gl.glTexSubImage3D(target, level, 0, 0, faceOrLayer, view.width, view.height, view.depth, format.pixelFormat,
                           format.type, view.data);
    else if (target == GL_TEXTURE_1D)
        glTexSubImage1D(target, level, 0, view.width, format.pixelFormat, format.type, view.data);
    else
        glTexSubImage2D(target, level, 0, 0, view.width, view.height, format.pixelFormat, format.type, view.data);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

/// Pixels on their way to OpenGL. They stay in the application's image until a step has to change them.
class StagedPixels
{
public:
    explicit StagedPixels(const pixels::View& view) : _view(view) {}
    const pixels::View& view() const { return _view; }

    /// Brings the pixels to the storage's format, and to this size.
    bool fit(const Storage& storage, Extent size)
    {
        const bool likeFirstImage = _view.format == storage.source.format && _view.type == storage.source.type;
        const auto hasSize = [&] { return Extent{_view.width, _view.height, _view.depth} == size; };
        if (storage.format.sentAsBlocks) return likeFirstImage && hasSize();

        const bool alignable = _view.packing == 1 || _view.packing == 2 || _view.packing == 4 || _view.packing == 8;
        const bool converts = storage.format.convertTo != 0;
        if ((converts || !likeFirstImage || !alignable) &&
            !replace(pixels::convert(_view, converts ? storage.format.convertTo : storage.source.format,
                                     storage.format.type)))
            return false;
        return hasSize() || resize(size);
    }

    bool resize(Extent size)
    {
        return replace(pixels::resample(_view, size.width, size.height, size.depth, _view.type));
    }

private:
    bool replace(const ref_ptr<Image>& image)
    {
        if (!image) return false;
        _owned = image;
        _view = pixels::View::of(*image);
        return true;
    }

    pixels::View _view;
    ref_ptr<Image> _owned;
};

/// The part of an image that a target has room for, without its border.
pixels::View usablePart(pixels::View view, const Storage& storage, int border)
{
    if (!hasLayers(storage.target)) view.depth = 1;
    if (border <= 0) return view;
    const int rimRows = view.height > 2 * border ? border : 0;
    view.data = view.row(rimRows) + std::size_t(border) * Image::computePixelSizeInBits(view.format, view.type) / 8;
    if (!view.rowLength) view.rowLength = view.width;
    view.width -= 2 * border;
    view.height -= 2 * rimRows;
    return view;
}
} // namespace

GLenum contextTarget(const GLExtensions& gl, GLenum target)
{
    return gl.isEsProfile && (target == GL_TEXTURE_1D || target == GL_TEXTURE_RECTANGLE) ? GL_TEXTURE_2D : target;
}

Extent extentLimit(const GLExtensions& gl, GLenum target)
{
    switch (target)
    {
    case GL_TEXTURE_1D: return {gl.maxTextureSize, 1, 1};
    case GL_TEXTURE_3D: return {gl.maxTexture3DSize, gl.maxTexture3DSize, gl.maxTexture3DSize};
    case GL_TEXTURE_2D_ARRAY: return {gl.maxTextureSize, gl.maxTextureSize, gl.maxLayerCount};
    default: return {gl.maxTextureSize, gl.maxTextureSize, 1};
    }
}

Extent Storage::extentAt(int level) const
{
    return {pixels::atLevel(extent.width, level), pixels::atLevel(extent.height, level),
            target == GL_TEXTURE_3D ? pixels::atLevel(extent.depth, level) : extent.depth};
}

int Storage::fullChainLength() const
{
    return Image::computeNumberOfMipmapLevels(extent.width, extent.height, target == GL_TEXTURE_3D ? extent.depth : 1);
}

void allocateLevels(const GLExtensions& gl, const Storage& storage, int firstLevel)
{
    for (int face = 0; face < (storage.target == GL_TEXTURE_CUBE_MAP ? 6 : 1); ++face)
        for (int level = firstLevel; level < storage.levels; ++level)
            allocateLevel(gl, faceTarget(storage.target, face), level, storage.extentAt(level), storage.format);
}

void allocateImmutably(const GLExtensions& gl, const Storage& storage)
{
    const auto [width, height, depth] = storage.extent;
    const GLenum format = storage.format.internalFormat;
    if (hasLayers(storage.target))
        gl.glTexStorage3D(storage.target, storage.fullChainLength(), format, width, height, depth);
    else
        gl.glTexStorage2D(storage.target, storage.fullChainLength(), format, width, height);
}

bool copyLevels(const GLExtensions& gl, const Storage& storage, GLuint from, GLuint to)
{
    const auto suffix = gl::suffixFor(gl, {4.3f, 3.2f, "GL_EXT_copy_image:EXT GL_OES_copy_image:OES"});
    PFNGLCOPYIMAGESUBDATAPROC copy = nullptr;
    if (!suffix || !setGLExtensionFuncPtr(copy, ("glCopyImageSubData" + *suffix).c_str())) return false;
    for (int level = 0; level < storage.levels; ++level)
    {
        const Extent size = storage.extentAt(level);
        copy(from, storage.target, level, 0, 0, 0, to, storage.target, level, 0, 0, 0, size.width, size.height,
             storage.target == GL_TEXTURE_CUBE_MAP ? 6 : size.depth);
    }
    return true;
}

void sendImage(const GLExtensions& gl, const Storage& storage, const Image& image, int faceOrLayer, int border)
{
    const bool ownLevels = storage.mipmaps == MipmapSource::Image;
    const int levels = ownLevels || storage.mipmaps == MipmapSource::Filter ? storage.levels : 1;
    StagedPixels staged(usablePart(pixels::View::of(image), storage, border));
    for (int level = 0; level < levels; ++level)
    {
        Extent size = storage.extentAt(level);
        if (storage.target == GL_TEXTURE_2D_ARRAY) size.depth = image.r();
        if (ownLevels && level > 0) staged = StagedPixels(usablePart(pixels::View::of(image, level), storage, 0));

        if (!(ownLevels || level == 0 ? staged.fit(storage, size) : staged.resize(size)))
            return warnOnce("Cannot convert " + pixels::describe(image) + " to the size and format of its texture.");
        sendLevel(gl, storage, level, faceOrLayer, staged.view());
    }
}
} // namespace osg::textures
