// The functions of Texture that choose and describe its internal format.

#include <osg/Texture>

#include "PerContext.h"
#include "osg/images/PixelFormats.h"

#include <algorithm>

namespace osg
{
namespace
{
/// 0 if the mode does not compress pixels of this base format.
GLenum compressedFormatFor(Texture::InternalFormatMode mode, GLenum base)
{
    const auto pick = [base](GLenum rgb, GLenum rgba) { return base == GL_RGB ? rgb : base == GL_RGBA ? rgba : 0; };
    const GLenum dxt1 = GL_COMPRESSED_RGB_S3TC_DXT1_EXT, dxt1a = GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
    switch (mode)
    {
    case Texture::USE_ARB_COMPRESSION: return pick(GL_COMPRESSED_RGB, GL_COMPRESSED_RGBA);
    case Texture::USE_S3TC_DXT1_COMPRESSION: return pick(dxt1, dxt1a);
    case Texture::USE_S3TC_DXT1c_COMPRESSION: return pick(dxt1, dxt1);
    case Texture::USE_S3TC_DXT1a_COMPRESSION: return pick(dxt1a, dxt1a);
    case Texture::USE_S3TC_DXT3_COMPRESSION: return pick(dxt1, GL_COMPRESSED_RGBA_S3TC_DXT3_EXT);
    case Texture::USE_S3TC_DXT5_COMPRESSION: return pick(dxt1, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT);
    case Texture::USE_PVRTC_2BPP_COMPRESSION:
        return pick(GL_COMPRESSED_RGB_PVRTC_2BPPV1_IMG, GL_COMPRESSED_RGBA_PVRTC_2BPPV1_IMG);
    case Texture::USE_PVRTC_4BPP_COMPRESSION:
        return pick(GL_COMPRESSED_RGB_PVRTC_4BPPV1_IMG, GL_COMPRESSED_RGBA_PVRTC_4BPPV1_IMG);
    case Texture::USE_ETC_COMPRESSION: return pick(GL_ETC1_RGB8_OES, 0);
    case Texture::USE_ETC2_COMPRESSION: return pick(GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_RGBA8_ETC2_EAC);
    case Texture::USE_RGTC1_COMPRESSION: return pick(GL_COMPRESSED_RED_RGTC1, GL_COMPRESSED_RED_RGTC1);
    case Texture::USE_RGTC2_COMPRESSION: return pick(GL_COMPRESSED_RG_RGTC2, GL_COMPRESSED_RG_RGTC2);
    default: return 0;
    }
}
} // namespace

void Texture::setInternalFormat(GLint internalFormat)
{
    _internalFormatMode = USE_USER_DEFINED_FORMAT;
    _internalFormat = internalFormat;
    computeInternalFormatType();
}

GLint Texture::getInternalFormat() const
{
    if (_internalFormat == 0) computeInternalFormat();
    return _internalFormat;
}

void Texture::computeInternalFormat() const
{
    for (unsigned int i = 0; i < getNumImages(); ++i)
        if (getImage(i) && getImage(i)->getPixelFormat()) return computeInternalFormatWithImage(*getImage(i));
    computeInternalFormatType();
}

void Texture::computeInternalFormatWithImage(const Image& image) const
{
    GLint format = _internalFormat;
    if (_internalFormatMode != USE_USER_DEFINED_FORMAT || format == 0)
    {
        const auto description = pixels::describeInternalFormat(image.getPixelFormat());
        format = description && !image.isCompressed() ? compressedFormatFor(_internalFormatMode, description->base) : 0;
        if (format == 0) format = image.getInternalTextureFormat();
        if (format == 0) format = image.getPixelFormat();
    }
    // An integer pixel format is not an internal format, though allocateImage leaves it as one.
    if (pixels::isIntegerFormat(format))
        format = pixels::sizedFormat(pixels::withoutInteger(format), image.getDataType(), true);
    textures::assignIfDifferent(_internalFormat, format);
    computeInternalFormatType();
}

void Texture::computeInternalFormatType() const
{
    const auto format = pixels::describeInternalFormat(_internalFormat);
    const GLenum type = format ? format->type : GL_UNSIGNED_BYTE;
    const bool isSigned = type == GL_BYTE || type == GL_SHORT || type == GL_INT;
    const InternalFormatType asInteger = isSigned ? SIGNED_INTEGER : UNSIGNED_INTEGER;
    const InternalFormatType asFraction = type == GL_FLOAT || type == GL_HALF_FLOAT ? FLOAT : NORMALIZED;
    textures::assignIfDifferent(_internalFormatType, format && format->integer ? asInteger : asFraction);
}

GLenum Texture::selectSizedInternalFormat(const Image* image) const
{
    const GLenum format = image && !_internalFormat ? image->getInternalTextureFormat() : _internalFormat;
    const auto description = pixels::describeInternalFormat(format);
    if (!description || pixels::isGenericCompressedFormat(format)) return 0;
    if (format > 4 && format != description->base && format != GL_BGR && format != GL_BGRA) return format;
    const GLenum type = image ? image->getDataType() : _sourceType ? _sourceType : description->type;
    return pixels::sizedFormat(description->base, type, false);
}

bool Texture::isCompressedInternalFormat() const { return isCompressedInternalFormat(getInternalFormat()); }

bool Texture::isCompressedInternalFormat(GLint internalFormat)
{
    return pixels::findBlockFormat(internalFormat) || pixels::isGenericCompressedFormat(internalFormat);
}

void Texture::getCompressedSize(GLenum internalFormat, GLint width, GLint height, GLint depth, GLint& blockSize,
                                GLint& size)
{
    blockSize = Image::computeBlockSize(internalFormat, 0);
    size = blockSize ? Image::computeImageSizeInBytes(width, height, depth, internalFormat, GL_UNSIGNED_BYTE) : 0;
}
} // namespace osg
