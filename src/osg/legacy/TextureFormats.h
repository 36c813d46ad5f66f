#pragma once

#include <osg/GL>

#include <array>

namespace osg
{
class GLExtensions;
}

/// Finds, for an OpenGL 2.1 texture format or wrap mode, one that the context has and that samples the same.
namespace osg::legacy
{
using Swizzle = std::array<GLint, 4>;
constexpr Swizzle noSwizzle{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};

/// How the pixels of an image are stored. The format is 0 for a texture that is drawn into.
struct PixelSource
{
    GLenum format = 0, type = 0;
};

struct TextureFormat
{
    GLenum internalFormat = GL_RGBA;                       ///< 0 if the context cannot take the pixels in any form
    GLenum pixelFormat = GL_RGBA, type = GL_UNSIGNED_BYTE; ///< what OpenGL is told that the pixels are
    GLenum convertTo = 0;                                  ///< if not 0, pixels first go to this format, with `type`
    GLenum baseFormat = GL_RGBA;                           ///< as fixed function sees it
    Swizzle swizzle = noSwizzle;                           ///< makes the base format's texel from the stored one
    int alphaChannel = 3;                                  ///< the stored channel that holds alpha
    bool depth = false;
    bool integer = false;
    bool sentAsBlocks = false;
    bool filterable = true;
    bool canGenerateMipmaps = true;
};

/// `allowBlocks` is false where compressed storage is impossible, so that such pixels are decoded.
TextureFormat chooseTextureFormat(const GLExtensions& gl, GLenum internalFormat, PixelSource source, bool allowBlocks);

/// Describes storage that an application made itself, and so replaces nothing.
TextureFormat describeTextureFormat(GLenum internalFormat);

/// The swizzle that makes GL_ALPHA, GL_LUMINANCE or GL_INTENSITY from a depth value.
Swizzle depthSwizzle(GLenum depthMode);

/// The swizzle that has the effect of `first` and then `second`.
Swizzle composeSwizzles(const Swizzle& first, const Swizzle& second);

/// Without GL_CLAMP, the shader clamps the coordinate, and a linear filter still has to reach into the border.
GLenum chooseWrapMode(const GLExtensions& gl, GLenum wrap, bool filtersLinearly);
} // namespace osg::legacy
