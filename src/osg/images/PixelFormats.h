#pragma once

#include <osg/GL>

#include <array>
#include <cstdint>
#include <optional>

/// What OpenGL's format and type enumerants mean.
namespace osg::pixels
{
enum class BlockFamily
{
    S3tc,
    Rgtc,
    Bptc,
    Etc,
    Pvrtc,
    Astc
};

/// A compressed format.
struct BlockFormat
{
    GLenum format;
    BlockFamily family;
    GLenum base;
    int width, height;
    unsigned bytes;
};

/// Empty for uncompressed formats, and for the generic ones such as GL_COMPRESSED_RGB.
std::optional<BlockFormat> findBlockFormat(GLenum format);

/// A type that holds a whole pixel in one number.
struct PackedType
{
    GLenum type;
    unsigned bytes;
    std::array<unsigned, 4> bits; ///< of each component, in the format's order
    bool firstIsLowest;
};

const PackedType* findPackedType(GLenum type);

struct InternalFormat
{
    GLenum base; ///< GL_RED, GL_RGBA, GL_LUMINANCE, GL_DEPTH_STENCIL and so on
    GLenum type; ///< holds a texel without loss
    bool integer = false;
    bool onEs = false; ///< a sized format of ES 3.0
};

/// Knows sized and unsized formats, the compressed ones, and the numbers 1 to 4.
std::optional<InternalFormat> describeInternalFormat(GLenum format);

/// The sized format with components of this type, or 0.
GLenum sizedFormat(GLenum base, GLenum type, bool integer);

/// GL_RGB for GL_RGB_INTEGER and so on. Other formats are returned as they are.
GLenum withoutInteger(GLenum pixelFormat);
GLenum withInteger(GLenum pixelFormat);
inline bool isIntegerFormat(GLenum pixelFormat) { return withoutInteger(pixelFormat) != pixelFormat; }

/// One of the four formats that core contexts lack.
bool isLegacyFormat(GLenum format);
bool isDepthFormat(GLenum base);
bool isGenericCompressedFormat(GLenum format);

/// These two return 0 for an unknown enumerant.
unsigned componentCount(GLenum format);
unsigned componentBytes(GLenum type);

/// The extent of a mipmap level.
inline int atLevel(int extent, unsigned level) { return level < 31 && extent >> level > 0 ? extent >> level : 1; }
} // namespace osg::pixels
