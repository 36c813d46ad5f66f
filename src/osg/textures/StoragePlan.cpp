#include "StoragePlan.h"

#include "SamplingParameters.h"
#include "osg/images/BlockCodec.h"

#include <algorithm>

namespace osg::textures
{
namespace
{
bool imageFills(const Storage& storage, const Image& image)
{
    return image.s() == storage.extent.width && image.t() == storage.extent.height &&
           (storage.target != GL_TEXTURE_3D || image.r() == storage.extent.depth);
}

/// The number of levels that all the images bring in the storage's size.
int countOwnLevels(const Storage& storage, std::span<const Image* const> images)
{
    int levels = storage.fullChainLength();
    for (const Image* image : images)
    {
        // An Image halves its depth with each level, which only a volume does too.
        const bool fits = imageFills(storage, *image) && (image->r() == 1 || storage.target == GL_TEXTURE_3D);
        levels = fits ? std::min<int>(levels, pixels::countUsableLevels(*image)) : 1;
    }
    return levels;
}

MipmapSource chooseMipmapMaker(const Texture& texture, const Storage& storage)
{
    // The driver needs all six faces at once.
    const bool oneFace = texture.getTextureTarget() == GL_TEXTURE_CUBE_MAP && storage.target != GL_TEXTURE_CUBE_MAP;
    const bool driverCan = storage.format.canGenerateMipmaps && !oneFace;
    if (storage.format.sentAsBlocks) return driverCan ? MipmapSource::Driver : MipmapSource::None;
    return driverCan && texture.getUseHardwareMipMapGeneration() ? MipmapSource::Driver : MipmapSource::Filter;
}
} // namespace

bool wantsMipmaps(const Texture& texture)
{
    return usesMipmaps(texture.getFilter(Texture::MIN_FILTER)) && texture.getTextureTarget() != GL_TEXTURE_RECTANGLE;
}

int borderOf(const Texture& texture, const Image& image)
{
    const int border = texture.getBorderWidth();
    const bool cuttable = !image.isCompressed() && !image.isMipmap() && image.r() == 1;
    return cuttable && border > 0 && border <= (image.s() - 1) / 2 ? border : 0;
}

Extent requiredExtent(const GLExtensions& gl, const Texture& texture, const Image& image)
{
    const GLenum target = texture.getTextureTarget();
    const int rim = 2 * borderOf(texture, image);
    Extent extent{image.s() - rim, image.t() > rim ? image.t() - rim : image.t(), image.r()};

    // Stock rescales neither volumes, blocks nor mipmaps.
    if (texture.getResizeNonPowerOfTwoHint() && target != GL_TEXTURE_RECTANGLE && !image.isCompressed() &&
        !image.isMipmap() && image.r() == 1)
    {
        extent.width = Image::computeNearestPowerOfTwo(extent.width);
        extent.height = Image::computeNearestPowerOfTwo(extent.height);
    }
    if (target == GL_TEXTURE_CUBE_MAP) extent.width = extent.height = std::min(extent.width, extent.height);

    const Extent limit = extentLimit(gl, target);
    return {std::min(extent.width, limit.width), std::min(extent.height, limit.height),
            std::min(extent.depth, limit.depth)};
}

int countLayers(std::span<const ref_ptr<Image>> images)
{
    int layers = 0;
    for (const ref_ptr<Image>& image : images) layers += image ? std::max(image->r(), 1) : 1;
    return layers;
}

Storage planStorage(const GLExtensions& gl, const Texture& texture, GLenum target, Extent extent,
                    std::span<const Image* const> images)
{
    const Image& first = *images.front();
    Storage storage{contextTarget(gl, target), extent, {first.getPixelFormat(), first.getDataType()}};

    const bool likeFirst = std::ranges::all_of(images, [&](const Image* image) {
        return image->getPixelFormat() == first.getPixelFormat() && imageFills(storage, *image);
    });
    // ES cannot make mipmaps of blocks, so there they are decoded.
    const bool needsDecoding =
        gl.isEsProfile && wantsMipmaps(texture) && !first.isMipmap() && pixels::canDecodeBlocks(first.getPixelFormat());
    const bool allowBlocks = !needsDecoding && target != GL_TEXTURE_1D && target != GL_TEXTURE_RECTANGLE &&
                             target != GL_TEXTURE_3D && (likeFirst || !first.isCompressed());
    const GLenum internalFormat = texture.getInternalFormat();
    storage.format = legacy::chooseTextureFormat(gl, internalFormat ? internalFormat : first.getPixelFormat(),
                                                 storage.source, allowBlocks);

    if (target != GL_TEXTURE_RECTANGLE) storage.levels = countOwnLevels(storage, images);
    if (storage.levels > 1)
        storage.mipmaps = MipmapSource::Image;
    else if (wantsMipmaps(texture))
    {
        storage.mipmaps = chooseMipmapMaker(texture, storage);
        if (storage.mipmaps != MipmapSource::None) storage.levels = storage.fullChainLength();
    }
    return storage;
}
} // namespace osg::textures
