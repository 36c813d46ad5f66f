#pragma once

#include "osg/images/ImageConversion.h"
#include "osg/legacy/TextureFormats.h"

#include <osg/GLExtensions>

/// Allocates and fills the bound texture, with the calls that its target needs.
namespace osg::textures
{
/// GL_TEXTURE_2D for the targets that ES lacks.
GLenum contextTarget(const GLExtensions& gl, GLenum target);

struct Extent
{
    int width = 0, height = 0, depth = 0;

    bool operator==(const Extent&) const = default;
    bool empty() const { return width <= 0 || height <= 0 || depth <= 0; }
};

/// The largest texture of a target.
Extent extentLimit(const GLExtensions& gl, GLenum target);

enum class MipmapSource
{
    None,
    Image,
    Driver,
    Filter ///< computed here
};

struct Storage
{
    GLenum target; ///< as the context has it; may be one face of a cube map
    Extent extent;
    legacy::PixelSource source = {};
    legacy::TextureFormat format = {};
    int levels = 1;
    MipmapSource mipmaps = MipmapSource::None;

    Extent extentAt(int level) const;
    int fullChainLength() const;
};

/// Leaves the texels undefined.
void allocateLevels(const GLExtensions& gl, const Storage& storage, int firstLevel = 0);

/// With a full chain of mipmaps, since none can be added later. Not for 1D textures.
void allocateImmutably(const GLExtensions& gl, const Storage& storage);

/// Between two textures that both have this storage. False if the context cannot do it.
bool copyLevels(const GLExtensions& gl, const Storage& storage, GLuint from, GLuint to);

/// Sends an image, converted and rescaled as the storage needs, to one face or from one layer on. It also sends the
/// mipmaps, unless the driver is to make them. Reports an image that cannot be made to fit.
void sendImage(const GLExtensions& gl, const Storage& storage, const Image& image, int faceOrLayer, int border);
} // namespace osg::textures
