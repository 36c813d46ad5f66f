// The functions of Image that fetch pixels from OpenGL.

#include <osg/Image>

#include "ImageConversion.h"
#include "PixelCodec.h"
#include "PixelFormats.h"
#include "osg/util/WarnOnce.h"

#include <osg/GLExtensions>

#include <algorithm>
#include <string_view>

namespace osg
{
namespace
{
std::string_view contextString(GLenum name)
{
    const GLubyte* text = glGetString(name);
    return text ? reinterpret_cast<const char*>(text) : "";
}

GLint contextInteger(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

struct ReadFormat
{
    GLenum format, type;
};

/// The nearest to the wanted format that the current context will deliver; its format is 0 if there is none.
ReadFormat readableFormat(GLenum format, GLenum type)
{
    // readPixels is given no State, so the context has to be asked.
    if (!contextString(GL_VERSION).starts_with("OpenGL ES"))
    {
        if (!pixels::isLegacyFormat(format)) return {format, type};
        return {GL_RGBA, type};
    }
    if (pixels::isDepthFormat(format) || format == GL_STENCIL_INDEX)
    {
        if (contextString(GL_EXTENSIONS).find("GL_NV_read_depth_stencil") == std::string_view::npos) return {0, 0};
        if (format != GL_DEPTH_COMPONENT) return {format, type};
        return {format, GLenum(contextInteger(GL_DEPTH_BITS) == 32 ? GL_FLOAT : GL_UNSIGNED_INT)};
    }
    const GLint nativeType = contextInteger(GL_IMPLEMENTATION_COLOR_READ_TYPE);
    if (pixels::isIntegerFormat(format))
    {
        const bool isSigned = nativeType == GL_BYTE || nativeType == GL_SHORT || nativeType == GL_INT;
        return {GL_RGBA_INTEGER, GLenum(isSigned ? GL_INT : GL_UNSIGNED_INT)};
    }
    const bool isFloat =
        nativeType == GL_FLOAT || nativeType == GL_HALF_FLOAT || nativeType == GL_UNSIGNED_INT_10F_11F_11F_REV;
    return {GL_RGBA, GLenum(isFloat ? GL_FLOAT : GL_UNSIGNED_BYTE)};
}

void storeReadPixels(const Image& read, Image& image)
{
    const pixels::PixelCodec reader(read.getPixelFormat(), read.getDataType());
    const pixels::PixelCodec writer(image.getPixelFormat(), image.getDataType());
    if (!reader.isSupported() || !writer.isSupported()) return warnOnce("Cannot read pixels in an unknown format.");

    // glReadPixels defines luminance as the sum of the three colours.
    const bool sums = image.getPixelFormat() == GL_LUMINANCE || image.getPixelFormat() == GL_LUMINANCE_ALPHA;
    const unsigned char* from = read.data();
    for (int y = 0; y < image.t(); ++y)
    {
        unsigned char* to = image.data(0, y);
        for (int x = 0; x < image.s(); ++x, from += reader.pixelBytes(), to += writer.pixelBytes())
        {
            Vec4d color = reader.readColor(from);
            if (sums) color.r() += color.g() + color.b();
            writer.writeColor(color, to);
        }
    }
}

/// The target to read from on the active unit, or 0.
GLenum boundTextureTarget(unsigned int face)
{
    const std::pair<GLenum, GLenum> targets[] = {
        {GL_TEXTURE_BINDING_1D, GL_TEXTURE_1D},
        {GL_TEXTURE_BINDING_2D, GL_TEXTURE_2D},
        {GL_TEXTURE_BINDING_RECTANGLE, GL_TEXTURE_RECTANGLE},
        {GL_TEXTURE_BINDING_3D, GL_TEXTURE_3D},
        {GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_2D_ARRAY},
        {GL_TEXTURE_BINDING_CUBE_MAP, GL_TEXTURE_CUBE_MAP_POSITIVE_X + face % 6}};
    for (const auto& [binding, target] : targets)
        if (contextInteger(binding)) return target;
    return 0;
}
} // namespace

void Image::readPixels(int x, int y, int width, int height, GLenum pixelFormat, GLenum type, int packing)
{
    allocateImage(width, height, 1, pixelFormat, type, packing);
    if (!_data) return;

    const ReadFormat readable = readableFormat(pixelFormat, type);
    if (!readable.format)
        return warnOnce("Cannot read depth or stencil pixels: the ES context lacks GL_NV_read_depth_stencil.");

    const bool direct = readable.format == pixelFormat && readable.type == type;
    const ref_ptr<Image> interim = direct ? nullptr : new Image;
    if (interim) interim->allocateImage(width, height, 1, readable.format, readable.type);
    Image& target = direct ? *this : *interim;
    if (!target.data()) return;

    glPixelStorei(GL_PACK_ALIGNMENT, target.getPacking());
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    glReadPixels(x, y, width, height, readable.format, readable.type, target.data());
    if (interim) storeReadPixels(*interim, *this);
}

void Image::readImageFromCurrentTexture(unsigned int contextID, bool copyMipMapsIfAvailable, GLenum type,
                                        unsigned int face)
{
    const GLExtensions* gl = GLExtensions::Get(contextID, true);
    if (gl->isEsProfile) return warnOnce("Cannot read a texture into an image: ES contexts have no glGetTexImage.");
    const GLenum target = boundTextureTarget(face);
    const auto query = [&](GLint level, GLenum name) {
        GLint value = 0;
        glGetTexLevelParameteriv(target, level, name, &value);
        return value;
    };
    if (!target || !query(0, GL_TEXTURE_WIDTH)) return warnOnce("Cannot read a texture into an image: none is bound.");

    const int s = query(0, GL_TEXTURE_WIDTH), t = query(0, GL_TEXTURE_HEIGHT), r = query(0, GL_TEXTURE_DEPTH);
    const GLint internalFormat = query(0, GL_TEXTURE_INTERNAL_FORMAT);
    const bool compressed = pixels::findBlockFormat(internalFormat).has_value();
    GLenum format = computePixelFormat(internalFormat);
    if (format == GL_INTENSITY) format = GL_LUMINANCE;
    if (format == GL_DEPTH_STENCIL) format = GL_DEPTH_COMPONENT;

    // An Image halves its depth with each level, which an array does not.
    const bool withLevels =
        copyMipMapsIfAvailable && target != GL_TEXTURE_RECTANGLE && (target != GL_TEXTURE_2D_ARRAY || r == 1);
    MipmapDataType offsets;
    std::size_t size = 0;
    for (int level = 0; level < (withLevels ? computeNumberOfMipmapLevels(s, t, r) : 1); ++level)
    {
        if (query(level, GL_TEXTURE_WIDTH) != pixels::atLevel(s, level) ||
            query(level, GL_TEXTURE_HEIGHT) != pixels::atLevel(t, level) ||
            query(level, GL_TEXTURE_DEPTH) != pixels::atLevel(r, level))
            break;
        const unsigned int bytes = computeImageSizeInBytes(pixels::atLevel(s, level), pixels::atLevel(t, level),
                                                           pixels::atLevel(r, level), format, type);
        if (!bytes) return warnOnce("Cannot read a texture into an image: it is too large, or its format is unknown.");
        if (level) offsets.push_back(static_cast<unsigned int>(size));
        size += bytes;
    }

    setImage(s, t, r, internalFormat, format, type, new unsigned char[size](), USE_NEW_DELETE);
    _mipmapData = offsets;
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    for (unsigned int level = 0; level < getNumMipmapLevels(); ++level)
    {
        if (compressed)
            gl->glGetCompressedTexImage(target, level, getMipmapData(level));
        else
            glGetTexImage(target, level, format, type, getMipmapData(level));
    }
}
} // namespace osg
