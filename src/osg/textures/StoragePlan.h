#pragma once

#include "TextureStorage.h"

#include <osg/Texture>

#include <span>

/// Decides the size, format and mipmaps with which a texture stores its images.
namespace osg::textures
{
/// The border that is cut off this image.
int borderOf(const Texture& texture, const Image& image);

/// Rescaled to powers of two, where the texture asks for that, and within the context's limits.
Extent requiredExtent(const GLExtensions& gl, const Texture& texture, const Image& image);

/// Images that are missing count as one layer each.
int countLayers(std::span<const ref_ptr<Image>> images);

/// There is at least one image, and all are valid. The first decides the format.
Storage planStorage(const GLExtensions& gl, const Texture& texture, GLenum target, Extent extent,
                    std::span<const Image* const> images);

bool wantsMipmaps(const Texture& texture);
} // namespace osg::textures
