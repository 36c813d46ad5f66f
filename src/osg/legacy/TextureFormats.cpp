#include "TextureFormats.h"

#include "osg/images/BlockCodec.h"
#include "osg/images/PixelFormats.h"

#include <osg/GLExtensions>
#include <osg/Image>

namespace osg::legacy
{
namespace
{
bool contextHasBlocks(const GLExtensions& gl, pixels::BlockFamily family)
{
    switch (family)
    {
    case pixels::BlockFamily::S3tc: return gl.isTextureCompressionS3TCSupported;
    case pixels::BlockFamily::Rgtc: return gl.isTextureCompressionRGTCSupported;
    case pixels::BlockFamily::Etc: return gl.isEsProfile || gl.isTextureCompressionETC2Supported;
    case pixels::BlockFamily::Pvrtc: return gl.isTextureCompressionPVRTCSupported;
    case pixels::BlockFamily::Astc: return gl.hasExtension("GL_KHR_texture_compression_astc_ldr");
    default:
        return gl.hasExtension("GL_ARB_texture_compression_bptc") || gl.hasExtension("GL_EXT_texture_compression_bptc");
    }
}

/// Desktop drivers can compress to these formats, and so also make their mipmaps.
bool driverEncodesBlocks(const GLExtensions& gl, const pixels::BlockFormat& block)
{
    return !gl.isEsProfile && pixels::canDecodeBlocks(block.format) && contextHasBlocks(gl, block.family);
}

TextureFormat formatForBlocks(const GLExtensions& gl, GLenum internalFormat, const pixels::BlockFormat& source)
{
    // The internal format may give the same blocks another meaning, such as DXT1 with or without alpha.
    const auto asked = pixels::findBlockFormat(internalFormat);
    const bool sameBlocks = asked && asked->family == source.family && asked->bytes == source.bytes &&
                            asked->width == source.width && asked->height == source.height;
    const GLenum stored = sameBlocks ? internalFormat : source.format;

    // ETC2 decoders read ETC1 blocks.
    TextureFormat format = describeTextureFormat(stored == GL_ETC1_RGB8_OES ? GL_COMPRESSED_RGB8_ETC2 : stored);
    format.sentAsBlocks = true;
    format.canGenerateMipmaps = driverEncodesBlocks(gl, source);
    return format;
}

/// Replaces what no context takes, and compression that this one cannot do.
GLenum storableFormat(const GLExtensions& gl, GLenum internalFormat, GLenum base, bool mayCompress)
{
    if (const auto block = pixels::findBlockFormat(internalFormat))
    {
        if (mayCompress && driverEncodesBlocks(gl, *block)) return internalFormat;
        const bool isSigned =
            internalFormat == GL_COMPRESSED_SIGNED_RED_RGTC1 || internalFormat == GL_COMPRESSED_SIGNED_RG_RGTC2;
        return isSigned ? pixels::sizedFormat(base, GL_BYTE, false) : base;
    }
    const bool vague = internalFormat <= 4 || internalFormat == GL_BGR || internalFormat == GL_BGRA ||
                       pixels::isGenericCompressedFormat(internalFormat);
    return vague ? base : internalFormat;
}

bool isSrgbFormat(GLenum format) { return format >= GL_SRGB && format <= GL_SLUMINANCE8; }

/// Stores a luminance, alpha or intensity format in the channels that every context has, and returns their format.
/// Only pixels that come in the same format are narrowed; a render target needs alpha to be where a shader writes it.
GLenum replaceLegacyBase(TextureFormat& format, GLenum base, GLenum sourceBase)
{
    const bool narrow = sourceBase == base || (base == GL_INTENSITY && sourceBase == GL_LUMINANCE);
    if (narrow && base == GL_ALPHA) format.alphaChannel = 0;
    if (narrow && base == GL_LUMINANCE_ALPHA) format.alphaChannel = 1;

    const GLint color = base == GL_ALPHA ? GL_ZERO : GL_RED;
    const GLint alpha = base == GL_LUMINANCE ? GL_ONE : base == GL_INTENSITY ? GL_RED : GL_RED + format.alphaChannel;
    format.swizzle = {color, color, color, alpha};
    return !narrow ? GL_RGBA : base == GL_LUMINANCE_ALPHA ? GL_RG : GL_RED;
}

/// Sets the internal format and the swizzle, and returns what is then stored.
pixels::InternalFormat chooseStorage(const GLExtensions& gl, TextureFormat& format, const pixels::InternalFormat& asked,
                                     PixelSource source)
{
    if (gl.isCompatibilityProfile) return asked;

    pixels::InternalFormat stored = asked;
    const bool srgb = isSrgbFormat(format.internalFormat);
    if (pixels::isLegacyFormat(asked.base))
        stored.base = replaceLegacyBase(format, asked.base, srgb ? 0 : pixels::withoutInteger(source.format));

    if (gl.isEsProfile)
    {
        // ES has no normalised 16-bit colours, and can draw into three channels only if they are linear bytes.
        const bool sixteenBits = asked.type == GL_UNSIGNED_SHORT || asked.type == GL_SHORT;
        if (sixteenBits && !asked.integer && !format.depth) stored.type = GL_HALF_FLOAT;
        const bool drawable =
            (stored.type == GL_UNSIGNED_BYTE && !asked.integer && !srgb) || format.internalFormat == GL_R11F_G11F_B10F;
        if (asked.base == GL_RGB && !drawable && (srgb || !source.format))
        {
            stored.base = GL_RGBA;
            format.swizzle[3] = GL_ONE;
        }
    }
    if (stored.base != asked.base || (gl.isEsProfile && !asked.onEs))
        format.internalFormat = srgb ? GL_SRGB8_ALPHA8 : pixels::sizedFormat(stored.base, stored.type, stored.integer);
    return stored;
}

bool contextTakesPixels(const GLExtensions& gl, const pixels::InternalFormat& stored, PixelSource pixelsSent)
{
    const GLenum base = pixels::withoutInteger(pixelsSent.format);
    if (pixelsSent.type == GL_DOUBLE || pixels::isIntegerFormat(pixelsSent.format) != stored.integer ||
        pixels::isDepthFormat(base) != pixels::isDepthFormat(stored.base))
        return false;
    if (!gl.isEsProfile) return gl.isCompatibilityProfile || !pixels::isLegacyFormat(base);
    return base == stored.base &&
           (pixelsSent.type == stored.type || (stored.type == GL_HALF_FLOAT && pixelsSent.type == GL_FLOAT));
}

void chooseTransfer(const GLExtensions& gl, TextureFormat& format, const pixels::InternalFormat& stored,
                    PixelSource source, bool narrowed)
{
    // Intensity is only an internal format; its pixels are called luminance.
    const auto external = [](GLenum base) { return base == GL_INTENSITY ? GLenum(GL_LUMINANCE) : base; };
    format.pixelFormat = stored.integer ? pixels::withInteger(external(stored.base)) : external(stored.base);
    format.type = stored.type;
    if (!source.format) return;

    const PixelSource sent{narrowed ? format.pixelFormat : external(source.format), source.type};
    if (!contextTakesPixels(gl, stored, sent))
        format.convertTo = narrowed ? source.format : format.pixelFormat;
    else
    {
        format.pixelFormat = sent.format;
        format.type = sent.type;
    }
}

/// Table 3.13 of the ES 3.0 specification.
void applyEsFilterLimits(const GLExtensions& gl, TextureFormat& format, const pixels::InternalFormat& stored)
{
    const bool fullFloat = format.internalFormat == pixels::sizedFormat(stored.base, GL_FLOAT, false) && !format.depth;
    if (fullFloat && !gl.hasExtension("GL_OES_texture_float_linear")) format.filterable = false;
    format.canGenerateMipmaps = format.canGenerateMipmaps && stored.type == GL_UNSIGNED_BYTE;
    if (stored.type == GL_HALF_FLOAT && stored.base != GL_RGB)
        format.canGenerateMipmaps = gl.hasExtension("GL_EXT_color_buffer_float");
}
} // namespace

TextureFormat describeTextureFormat(GLenum internalFormat)
{
    TextureFormat format;
    format.internalFormat = internalFormat;
    const auto description = pixels::describeInternalFormat(internalFormat);
    if (!description) return format;

    const GLenum base = description->base;
    format.depth = pixels::isDepthFormat(base);
    format.integer = description->integer;
    format.baseFormat = format.depth ? GL_LUMINANCE : pixels::isLegacyFormat(base) || base == GL_RGBA ? base : GL_RGB;
    format.filterable = !format.integer;
    format.canGenerateMipmaps = !format.integer && base != GL_DEPTH_STENCIL && base != GL_STENCIL_INDEX;
    return format;
}

TextureFormat chooseTextureFormat(const GLExtensions& gl, GLenum internalFormat, PixelSource source, bool allowBlocks)
{
    const auto block = pixels::findBlockFormat(source.format);
    if (block && allowBlocks && contextHasBlocks(gl, block->family)) return formatForBlocks(gl, internalFormat, *block);
    if (block && !pixels::canDecodeBlocks(source.format)) return {.internalFormat = 0};
    if (block) source = {GL_RGBA, GLenum(block->family == pixels::BlockFamily::Rgtc ? GL_FLOAT : GL_UNSIGNED_BYTE)};
    source.format = Image::computePixelFormat(source.format);

    auto asked = pixels::describeInternalFormat(internalFormat);
    if (asked)
    {
        internalFormat = storableFormat(gl, internalFormat, asked->base, allowBlocks && source.format && !block);
        asked = pixels::describeInternalFormat(internalFormat);
    }
    TextureFormat format = describeTextureFormat(internalFormat);
    if (!asked)
    {
        // A format from an extension that is not known here is left to the driver.
        if (source.format) format.pixelFormat = source.format;
        if (source.format) format.type = source.type;
        return format;
    }

    const pixels::InternalFormat stored = chooseStorage(gl, format, *asked, source);
    chooseTransfer(gl, format, stored, source, stored.base != asked->base && stored.base != GL_RGBA);
    if (block && !format.convertTo) format.convertTo = source.format;
    if (gl.isEsProfile) applyEsFilterLimits(gl, format, stored);
    return format;
}

Swizzle depthSwizzle(GLenum depthMode)
{
    TextureFormat format;
    replaceLegacyBase(format, depthMode, depthMode);
    return format.swizzle;
}

Swizzle composeSwizzles(const Swizzle& first, const Swizzle& second)
{
    Swizzle both = second;
    for (GLint& channel : both)
        if (channel >= GL_RED && channel <= GL_ALPHA) channel = first[channel - GL_RED];
    return both;
}

GLenum chooseWrapMode(const GLExtensions& gl, GLenum wrap, bool filtersLinearly)
{
    if (wrap == GL_CLAMP && !gl.isCompatibilityProfile) wrap = filtersLinearly ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE;
    return wrap == GL_CLAMP_TO_BORDER && !gl.isTextureBorderClampSupported ? GL_CLAMP_TO_EDGE : wrap;
}
} // namespace osg::legacy
