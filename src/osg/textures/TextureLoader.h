#pragma once

#include "BindingReport.h"
#include "TextureStorage.h"
#include "osg/context/ParallelWork.h"

#include <osg/State>
#include <osg/Texture>

#include <span>

namespace osg
{
/// What is known of a texture object once it has storage. The first two members are read at every apply.
struct Texture::TextureObject::Sampling
{
    pipeline::TextureBinding binding;
    pipeline::TextureTarget target;
    textures::Storage storage;
    bool adopted; ///< an application made the storage, so the number of levels is not certain
    bool immutable = false;
};

/// Everything that applying a texture does beyond binding it, for all targets.
class TextureLoader
{
public:
    using UploadCount = buffered_value<unsigned int>;

    TextureLoader(const Texture& texture, State& state);

    /// Creates, updates, binds and reports. The images are the faces or layers, with a count for each.
    void apply(std::span<ref_ptr<Image>> images, std::span<UploadCount> uploaded);
    void apply(ref_ptr<Image>& image, UploadCount& uploaded) { apply({&image, 1}, {&uploaded, 1}); }

    /// The same for a texture that an application's subload callback fills.
    template<class T, class Callback> void applyThrough(const T& texture, const Callback& callback)
    {
        if (bindForCallback())
            callback.subload(texture, _state);
        else
            callback.load(texture, _state);
        report();
    }

    /// Hold this to look at the images outside a loader, since another context may be dropping them.
    static ParallelWork::Lock lockImages(const Texture& texture)
    {
        return texture.getUnRefImageDataAfterApply() ? ParallelWork::lockSharedData() : ParallelWork::Lock();
    }

    static bool hasPixels(const ref_ptr<Image>& image);
    static bool anyChanged(std::span<const ref_ptr<Image>> images, std::span<const UploadCount> uploaded,
                           unsigned int contextID);

    /// Null if the texture has no live object in this context.
    Texture::TextureObject* object() const;

    // These act on the bound texture.
    void loadImage(GLenum target, const Image* image, textures::Extent extent, int layer, bool allocate);
    void sendParameters();
    void allocateMipmaps();
    void generateMipmaps();
    void report();
    /// Moves the contents to a name with immutable storage, which is the only kind that ES binds as an image.
    void makeImmutable();
    bool isImmutable() const;

    struct Region
    {
        int x, y, width, height;
    };
    /// Makes the texture the size of the region, and copies that from the read buffer.
    void copyImage(Region region);
    /// For a cube map, z is the face. False if the texture has no storage.
    bool copySubImage(int xOffset, int yOffset, int z, Region region);
    /// The same, for a texture whose size the region cannot give. Reports one that has no size.
    void applyAndCopy(int xOffset, int yOffset, int z, Region region);

private:
    Texture::TextureObject::Sampling* sampling() const;
    void bindOrCreate();
    void bindForAllocation();
    bool bindForCallback();
    void remember(const textures::Storage& storage);
    void adoptBoundStorage();
    bool uploadImages(std::span<ref_ptr<Image>> images, std::span<UploadCount> uploaded);
    bool allocateBlank();
    bool withinLimits(textures::Extent extent) const;
    void updateBinding();

    /// A texture's size, format and images belong to all contexts.
    ParallelWork::Lock _lock = ParallelWork::lockSharedData();
    const Texture& _texture;
    State& _state;
    const GLExtensions& _gl;
    unsigned int _contextID;
    GLenum _target;      ///< the texture's own
    GLenum _boundTarget; ///< the context's
};
} // namespace osg
