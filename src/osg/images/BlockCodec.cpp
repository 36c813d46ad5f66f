#include "BlockCodec.h"

#include "PixelFormats.h"

#include <osg/Image>

#include <algorithm>

namespace osg::pixels
{
namespace
{
// Every block is made of one or two 8-byte halves. Each is a little-endian number that ends with 16 fields, a field
// for each texel, row by row. The bits below those fields hold the two end values.
constexpr unsigned colorFieldBits = 2, rampFieldBits = 3, alphaFieldBits = 4;

std::uint64_t loadHalfBlock(const unsigned char* bytes)
{
    std::uint64_t half = 0;
    for (int i = 7; i >= 0; --i) half = half << 8 | bytes[i];
    return half;
}

unsigned fieldOf(std::uint64_t half, unsigned bits, unsigned texel)
{
    return half >> (64 - (16 - texel) * bits) & ((1u << bits) - 1);
}

Vec4d expand565(unsigned color) { return {(color >> 11) / 31.0, (color >> 5 & 63) / 63.0, (color & 31) / 31.0, 1}; }

Vec4d decodeColor(std::uint64_t half, unsigned texel, bool alwaysFourColors)
{
    const unsigned first = half & 0xFFFF, second = half >> 16 & 0xFFFF, code = fieldOf(half, colorFieldBits, texel);
    const bool fourColors = alwaysFourColors || first > second;
    if (!fourColors && code == 3) return {0, 0, 0, 0};
    const double weight = code < 2 ? code : fourColors ? (code - 1) / 3.0 : 0.5;
    return expand565(first) + (expand565(second) - expand565(first)) * weight;
}

double decodeRamp(std::uint64_t half, unsigned texel, bool isSigned)
{
    const auto endValue = [&](std::uint8_t byte) {
        return isSigned ? std::max(-1.0, static_cast<std::int8_t>(byte) / 127.0) : byte / 255.0;
    };
    const double first = endValue(half & 255), second = endValue(half >> 8 & 255);
    const unsigned code = fieldOf(half, rampFieldBits, texel);
    if (first <= second && code >= 6) return code == 7 ? 1 : isSigned ? -1 : 0;
    const double weight = code < 2 ? code : (code - 1) / (first > second ? 7.0 : 5.0);
    return first + (second - first) * weight;
}

unsigned fieldBitsOfHalf(GLenum format, std::size_t half)
{
    switch (format)
    {
    case GL_COMPRESSED_RGB_S3TC_DXT1_EXT:
    case GL_COMPRESSED_RGBA_S3TC_DXT1_EXT: return colorFieldBits;
    case GL_COMPRESSED_RGBA_S3TC_DXT3_EXT: return half % 2 ? colorFieldBits : alphaFieldBits;
    case GL_COMPRESSED_RGBA_S3TC_DXT5_EXT: return half % 2 ? colorFieldBits : rampFieldBits;
    default: return rampFieldBits;
    }
}

void reverseRowsOfHalf(unsigned char* bytes, unsigned fieldBits, int rows)
{
    const std::uint64_t before = loadHalfBlock(bytes), rowMask = (1u << 4 * fieldBits) - 1;
    const auto shiftOf = [&](int row) { return 64 - (4 - row) * 4 * fieldBits; };
    std::uint64_t after = before;
    for (int row = 0; row < rows; ++row)
        after = (after & ~(rowMask << shiftOf(row))) | (before >> shiftOf(rows - 1 - row) & rowMask) << shiftOf(row);
    for (int i = 0; i < 8; ++i) bytes[i] = after >> 8 * i & 255;
}
} // namespace

bool canDecodeBlocks(GLenum format)
{
    const auto block = findBlockFormat(format);
    return block && (block->family == BlockFamily::S3tc || block->family == BlockFamily::Rgtc);
}

Vec4d decodeTexel(GLenum format, const unsigned char* slice, int width, int x, int y)
{
    const unsigned blockBytes = Image::computeBlockSize(format, 0), texel = y % 4 * 4 + x % 4;
    const unsigned char* block = slice + (std::size_t(y / 4) * ((width + 3) / 4) + x / 4) * blockBytes;
    const std::uint64_t first = loadHalfBlock(block), last = loadHalfBlock(block + blockBytes - 8);

    if (fieldBitsOfHalf(format, 1) == rampFieldBits)
    {
        const bool isSigned = format == GL_COMPRESSED_SIGNED_RED_RGTC1 || format == GL_COMPRESSED_SIGNED_RG_RGTC2;
        return {decodeRamp(first, texel, isSigned), blockBytes == 16 ? decodeRamp(last, texel, isSigned) : 0, 0, 1};
    }
    Vec4d color = decodeColor(last, texel, blockBytes == 16);
    if (format == GL_COMPRESSED_RGB_S3TC_DXT1_EXT) color.a() = 1;
    if (format == GL_COMPRESSED_RGBA_S3TC_DXT3_EXT) color.a() = fieldOf(first, alphaFieldBits, texel) / 15.0;
    if (format == GL_COMPRESSED_RGBA_S3TC_DXT5_EXT) color.a() = decodeRamp(first, texel, false);
    return color;
}

void flipBlocksVertically(GLenum format, unsigned char* slice, int width, int height)
{
    const std::size_t rowBytes = std::size_t((width + 3) / 4) * Image::computeBlockSize(format, 0);
    const std::size_t rows = (height + 3) / 4;
    for (std::size_t row = 0; row < rows / 2; ++row)
        std::swap_ranges(slice + row * rowBytes, slice + (row + 1) * rowBytes, slice + (rows - 1 - row) * rowBytes);
    for (std::size_t half = 0; half < rows * rowBytes / 8; ++half)
        reverseRowsOfHalf(slice + half * 8, fieldBitsOfHalf(format, half), std::min(height, 4));
}
} // namespace osg::pixels
