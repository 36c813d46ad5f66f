#include "TextureLoader.h"

#include "PerContext.h"
#include "SamplingParameters.h"
#include "StoragePlan.h"
#include "osg/images/ImageMessages.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>
#include <utility>

namespace osg
{
namespace
{
bool sameStorage(const textures::Storage& a, const textures::Storage& b)
{
    return a.extent == b.extent && a.levels == b.levels && a.format.internalFormat == b.format.internalFormat &&
           a.format.swizzle == b.format.swizzle;
}

GLenum depthModeOf(const Texture& texture)
{
    // Stock sends the mode only along with the comparison.
    const bool chosen = texture.getShadowComparison() && texture.getShadowTextureMode() != Texture::NONE;
    return chosen ? texture.getShadowTextureMode() : GL_LUMINANCE;
}

textures::SamplingParameters samplingOf(const Texture& texture, const GLExtensions& gl,
                                        const legacy::TextureFormat& format)
{
    auto sampling = textures::SamplingParameters::of(texture, texture.getShadowComparison() && format.depth);
    sampling.borderColor[format.alphaChannel] = sampling.borderColor.a();
    sampling.integerBorder = format.integer;

    const GLenum target = texture.getTextureTarget();
    if (target == GL_TEXTURE_1D) sampling.wrap[1] = GL_CLAMP_TO_EDGE;
    if (target == GL_TEXTURE_RECTANGLE)
    {
        // OpenGL refuses these for rectangles, which leaves its defaults.
        for (GLenum& wrap : sampling.wrap)
            if (wrap == GL_REPEAT || wrap == GL_MIRRORED_REPEAT) wrap = GL_CLAMP_TO_EDGE;
        if (textures::usesMipmaps(sampling.minFilter)) sampling.minFilter = GL_LINEAR;
    }
    if (!format.filterable || (gl.isEsProfile && format.depth && !sampling.compares))
    {
        sampling.minFilter = textures::usesMipmaps(sampling.minFilter) ? GL_NEAREST_MIPMAP_NEAREST : GL_NEAREST;
        sampling.magFilter = GL_NEAREST;
    }
    return sampling;
}

legacy::Swizzle swizzleOf(const Texture& texture, const GLExtensions& gl, const legacy::TextureFormat& format)
{
    legacy::Swizzle stored = format.swizzle;
    // A shadow look-up returns only red, so the result stays there also when it stands for alpha.
    if (format.depth && !gl.isCompatibilityProfile)
        stored = legacy::depthSwizzle(depthModeOf(texture) == GL_LUMINANCE ? GL_LUMINANCE : GL_INTENSITY);
    const Vec4i& own = texture.getSwizzle();
    return legacy::composeSwizzles(stored, {own.r(), own.g(), own.b(), own.a()});
}
} // namespace

TextureLoader::TextureLoader(const Texture& texture, State& state)
    : _texture(texture), _state(state), _gl(*state.get<GLExtensions>()), _contextID(state.getContextID()),
      _target(texture.getTextureTarget()), _boundTarget(textures::contextTarget(_gl, _target))
{}

bool TextureLoader::hasPixels(const ref_ptr<Image>& image)
{
    return image && image->valid() && image->getTotalSizeInBytes() > 0;
}

bool TextureLoader::anyChanged(std::span<const ref_ptr<Image>> images, std::span<const UploadCount> uploaded,
                               unsigned int contextID)
{
    for (std::size_t i = 0; i < images.size(); ++i)
        if (images[i] && images[i]->getModifiedCount() != uploaded[i][contextID]) return true;
    return false;
}

Texture::TextureObject* TextureLoader::object() const
{
    Texture::TextureObject* found = _texture.getTextureObject(_contextID);
    return found && found->id() ? found : nullptr;
}

Texture::TextureObject::Sampling* TextureLoader::sampling() const { return object() ? object()->_sampling : nullptr; }

void TextureLoader::bindOrCreate()
{
    if (!object()) _texture.generateAndAssignTextureObject(_contextID, _target);
    object()->bind();
}

void TextureLoader::bindForAllocation()
{
    if (isImmutable()) object()->release();
    bindOrCreate();
}

bool TextureLoader::bindForCallback()
{
    const bool existed = object() && object()->isAllocated();
    bindOrCreate();
    if (!existed || _texture.getTextureParameterDirty(_contextID)) sendParameters();
    if (!existed)
        object()->setAllocated(_texture._numMipmapLevels, _texture.getInternalFormat(), _texture.getTextureWidth(),
                               _texture.getTextureHeight(), _texture.getTextureDepth(), 0);
    return existed;
}

void TextureLoader::apply(std::span<ref_ptr<Image>> images, std::span<UploadCount> uploaded)
{
    const bool usable = uploadImages(images, uploaded) || object() || allocateBlank();
    if (!usable)
    {
        glBindTexture(_boundTarget, 0);
        return report();
    }

    object()->bind();
    if (!sampling()) adoptBoundStorage();
    const bool asked = std::exchange(_texture._texMipmapGenerationDirtyList[_contextID], 0);
    const auto* known = sampling();
    const bool filterNeedsThem = known && textures::wantsMipmaps(_texture) && known->storage.source.format &&
                                 known->storage.mipmaps == textures::MipmapSource::None;
    if (asked || filterNeedsThem) generateMipmaps();
    if (_texture.getTextureParameterDirty(_contextID)) sendParameters();
    report();

    if (!_texture.isSafeToUnrefImageData(_state)) return;
    for (ref_ptr<Image>& image : images)
        if (image && image->getDataVariance() == Object::STATIC) image = nullptr;
}

bool TextureLoader::withinLimits(textures::Extent extent) const
{
    const textures::Extent limit = textures::extentLimit(_gl, _target);
    if (extent.width <= limit.width && extent.height <= limit.height && extent.depth <= limit.depth) return true;
    warnOnce("Texture \"" + _texture.getName() + "\" of " + std::to_string(extent.width) + " x " +
             std::to_string(extent.height) + " x " + std::to_string(extent.depth) +
             " is larger than the context allows.");
    return false;
}

/// False if the images cannot make a texture.
bool TextureLoader::uploadImages(std::span<ref_ptr<Image>> images, std::span<UploadCount> uploaded)
{
    std::vector<const Image*> present;
    std::vector<bool> changed;
    for (std::size_t i = 0; i < images.size(); ++i)
    {
        const unsigned int count = images[i] ? images[i]->getModifiedCount() : uploaded[i][_contextID];
        changed.push_back(std::exchange(uploaded[i][_contextID], count) != count);
        if (hasPixels(images[i])) present.push_back(images[i].get());
    }
    if (present.empty() || (_target == GL_TEXTURE_CUBE_MAP && present.size() < 6 && !object())) return false;
    if (object() && std::ranges::count(changed, true) == 0) return true;

    _texture.computeInternalFormat();
    textures::Extent extent = textures::requiredExtent(_gl, _texture, *present.front());
    if (_target == GL_TEXTURE_2D_ARRAY) extent.depth = std::max(_texture._textureDepth, textures::countLayers(images));
    if (!withinLimits(extent)) return false;
    const textures::Storage storage = textures::planStorage(_gl, _texture, _target, extent, present);
    if (!storage.format.internalFormat)
    {
        warnOnce("Cannot show " + pixels::describe(*present.front()) + ": the context lacks its compression format.");
        return false;
    }

    const bool fresh = !sampling() || !sameStorage(sampling()->storage, storage);
    fresh ? bindForAllocation() : bindOrCreate();
    if (fresh) textures::allocateLevels(_gl, storage);
    remember(storage);
    for (std::size_t i = 0; i < images.size(); ++i)
    {
        if (!hasPixels(images[i]) || !(fresh || changed[i])) continue;
        const int place = _target == GL_TEXTURE_2D_ARRAY ? textures::countLayers(images.first(i)) : int(i);
        textures::sendImage(_gl, storage, *images[i], place, textures::borderOf(_texture, *images[i]));
    }
    if (fresh) sendParameters();
    if (storage.mipmaps == textures::MipmapSource::Driver) _gl.glGenerateMipmap(_boundTarget);
    return true;
}

/// False if the texture has no size or no format.
bool TextureLoader::allocateBlank()
{
    textures::Extent extent{_texture.getTextureWidth(), _texture.getTextureHeight(), _texture.getTextureDepth()};
    if (_target == GL_TEXTURE_CUBE_MAP) extent.width = extent.height = std::min(extent.width, extent.height);
    if (extent.empty() || !_texture._internalFormat || !withinLimits(extent)) return false;

    textures::Storage storage{_boundTarget, extent};
    storage.format = legacy::chooseTextureFormat(_gl, _texture._internalFormat, {}, false);
    bindForAllocation();
    textures::allocateLevels(_gl, storage);
    remember(storage);
    sendParameters();
    if (_texture._readPBuffer) _texture._readPBuffer->bindPBufferToTexture(GL_FRONT);
    return true;
}

void TextureLoader::loadImage(GLenum target, const Image* image, textures::Extent extent, int layer, bool allocate)
{
    if (!image || !image->valid() || extent.empty() || !withinLimits(extent)) return;
    _texture.computeInternalFormatWithImage(*image);
    textures::Storage storage = textures::planStorage(_gl, _texture, target, extent, {&image, 1});
    if (!storage.format.internalFormat)
        return warnOnce("Cannot show " + pixels::describe(*image) + ": the context lacks its compression format.");

    if (allocate && isImmutable()) bindForAllocation();
    if (allocate) textures::allocateLevels(_gl, storage);
    textures::sendImage(_gl, storage, *image, layer, textures::borderOf(_texture, *image));
    if (allocate && object())
    {
        storage.target = _boundTarget;
        remember(storage);
        sendParameters();
    }
    if (storage.mipmaps == textures::MipmapSource::Driver) _gl.glGenerateMipmap(_boundTarget);
}

void TextureLoader::remember(const textures::Storage& storage)
{
    Texture::TextureObject& target = *object();
    const pipeline::TextureBinding binding = target._sampling ? target._sampling->binding : pipeline::TextureBinding();
    const Texture::TextureObject::Sampling known{binding, textures::fixedFunctionTarget(_target), storage, false,
                                                 isImmutable()};
    if (target._sampling)
        *target._sampling = known;
    else
        target._sampling = new Texture::TextureObject::Sampling(known);

    const auto [width, height, depth] = storage.extent;
    target.setAllocated(storage.levels, _texture._internalFormat, width, height, depth, 0);
    textures::assignIfDifferent(_texture._textureWidth, width);
    textures::assignIfDifferent(_texture._textureHeight, height);
    textures::assignIfDifferent(_texture._textureDepth, depth);
    textures::assignIfDifferent(_texture._numMipmapLevels, storage.levels);
}

/// Learns about storage that an application has made with its own calls.
void TextureLoader::adoptBoundStorage()
{
    textures::Storage storage{_boundTarget,
                              {_texture.getTextureWidth(), _texture.getTextureHeight(), _texture.getTextureDepth()}};
    GLint internalFormat = _texture.getInternalFormat();
    // ES 3.0 cannot be asked, so there the texture's own settings have to be right.
    if (!_gl.isEsProfile)
    {
        const GLenum queried = _target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X : _target;
        glGetTexLevelParameteriv(queried, 0, GL_TEXTURE_WIDTH, &storage.extent.width);
        glGetTexLevelParameteriv(queried, 0, GL_TEXTURE_HEIGHT, &storage.extent.height);
        glGetTexLevelParameteriv(queried, 0, GL_TEXTURE_DEPTH, &storage.extent.depth);
        glGetTexLevelParameteriv(queried, 0, GL_TEXTURE_INTERNAL_FORMAT, &internalFormat);
        if (storage.extent.empty()) return;
    }
    storage.format = legacy::describeTextureFormat(internalFormat);
    storage.levels = std::max(_texture._numMipmapLevels, 1);
    object()->_sampling =
        new Texture::TextureObject::Sampling{{}, textures::fixedFunctionTarget(_target), storage, true};
    updateBinding();
}

void TextureLoader::sendParameters()
{
    _texture.getTextureParameterDirty(_contextID) = 0;
    if (_target == GL_TEXTURE_2D_MULTISAMPLE) return;
    const auto* known = sampling();
    const legacy::TextureFormat format =
        known ? known->storage.format : legacy::describeTextureFormat(_texture.getInternalFormat());
    samplingOf(_texture, _gl, format).sendToTexture(_gl, _boundTarget);

    if (_gl.isTextureSwizzleSupported)
    {
        const legacy::Swizzle swizzle = swizzleOf(_texture, _gl, format);
        for (int i = 0; i < 4; ++i) glTexParameteri(_boundTarget, GL_TEXTURE_SWIZZLE_R + i, swizzle[i]);
    }
    if (format.depth && _gl.isCompatibilityProfile)
    {
        glTexParameteri(_boundTarget, GL_DEPTH_TEXTURE_MODE, depthModeOf(_texture));
        if (_gl.isShadowAmbientSupported)
            glTexParameterf(_boundTarget, TEXTURE_COMPARE_FAIL_VALUE_ARB, _texture.getShadowAmbient());
    }
    if (!known) return;

    // A short chain of mipmaps is complete only if OpenGL is told where it ends.
    if (_target != GL_TEXTURE_RECTANGLE && !known->adopted)
        glTexParameteri(_boundTarget, GL_TEXTURE_MAX_LEVEL, known->storage.levels - 1);
    updateBinding();
}

void TextureLoader::updateBinding()
{
    auto& known = *sampling();
    pipeline::TextureBinding& binding = known.binding = {};

    const legacy::TextureFormat& format = known.storage.format;
    const textures::SamplingParameters parameters = samplingOf(_texture, _gl, format);
    binding.baseFormat = format.depth ? depthModeOf(_texture) : format.baseFormat;
    binding.sampling = parameters.leftToShader(_gl);
    binding.shadow = parameters.compares;
    if (binding.shadow) binding.shadowAmbient = _texture.getShadowAmbient();
    if (_target != GL_TEXTURE_RECTANGLE && _gl.isTextureBorderClampSupported) return;
    binding.width = known.storage.extent.width;
    binding.height = known.storage.extent.height;
    binding.depth = known.storage.extent.depth;
    binding.levels = known.storage.levels;
}

void TextureLoader::report()
{
    const pipeline::TextureTarget target = textures::fixedFunctionTarget(_target);
    if (target == pipeline::TextureTarget::Count) return;
    if (object() && !sampling()) adoptBoundStorage();
    textures::reportTexture(_state, target, sampling() ? sampling()->binding : pipeline::TextureBinding());
}

void TextureLoader::allocateMipmaps()
{
    auto* known = sampling();
    if (!known || _target == GL_TEXTURE_RECTANGLE || known->storage.levels > 1) return;
    textures::Storage storage = known->storage;
    storage.levels = storage.fullChainLength();
    storage.mipmaps = textures::MipmapSource::Driver;
    remember(storage);
    sendParameters();
    if (storage.format.canGenerateMipmaps)
        _gl.glGenerateMipmap(_boundTarget);
    else if (!isImmutable())
        textures::allocateLevels(_gl, storage, 1);
}

bool TextureLoader::isImmutable() const { return sampling() && sampling()->immutable; }

void TextureLoader::makeImmutable()
{
    auto* known = sampling();
    if (!known || known->adopted || known->immutable) return;
    known->immutable = true;

    const GLuint former = object()->id();
    glGenTextures(1, &object()->_id);
    object()->bind();
    textures::allocateImmutably(_gl, known->storage);
    sendParameters();
    if (!textures::copyLevels(_gl, known->storage, former, object()->id()) && known->storage.source.format)
        warnOnce("Texture \"" + _texture.getName() +
                 "\" loses its pixels when it is bound as an image: the context cannot copy them.");
    glDeleteTextures(1, &former);
}

void TextureLoader::generateMipmaps()
{
    if (object() && !sampling()) adoptBoundStorage();
    const auto* known = sampling();
    if (!known || _target == GL_TEXTURE_RECTANGLE || _target == GL_TEXTURE_2D_MULTISAMPLE) return;

    const textures::Storage& storage = known->storage;
    if (storage.levels > 1 && storage.format.canGenerateMipmaps) _gl.glGenerateMipmap(_boundTarget);
    // Blank levels help a texture that is drawn into, but would hide an image.
    else if (storage.format.canGenerateMipmaps || !storage.source.format)
        allocateMipmaps();
}

void TextureLoader::copyImage(Region region)
{
    if (!_texture._internalFormat) _texture._internalFormat = GL_RGBA;
    const auto* known = sampling();
    if (!known || known->storage.source.format ||
        known->storage.extent != textures::Extent{region.width, region.height, 1})
    {
        _texture._textureWidth = region.width;
        _texture._textureHeight = region.height;
        if (!allocateBlank()) return;
    }
    copySubImage(0, 0, 0, region);
}

void TextureLoader::applyAndCopy(int xOffset, int yOffset, int z, Region region)
{
    if (!_texture.getInternalFormat()) _texture._internalFormat = GL_RGBA;
    if (!object()) _texture.compileGLObjects(_state);
    if (!copySubImage(xOffset, yOffset, z, region))
        warnOnce("Cannot copy into texture \"" + _texture.getName() + "\": it has neither images nor a size.");
}

bool TextureLoader::copySubImage(int xOffset, int yOffset, int z, Region region)
{
    if (!object()) return false;
    object()->bind();
    if (_texture.getTextureParameterDirty(_contextID)) sendParameters();

    const auto [x, y, width, height] = region;
    const GLenum target = _target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + z : _boundTarget;
    if (target == GL_TEXTURE_1D)
        glCopyTexSubImage1D(target, 0, xOffset, x, y, width);
    else if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY)
        _gl.glCopyTexSubImage3D(target, 0, xOffset, yOffset, z, x, y, width, height);
    else
        glCopyTexSubImage2D(target, 0, xOffset, yOffset, x, y, width, height);

    if (textures::wantsMipmaps(_texture)) generateMipmaps();
    report();
    _state.haveAppliedTextureAttribute(_state.getActiveTextureUnit(), _texture.getType());
    return true;
}
} // namespace osg
