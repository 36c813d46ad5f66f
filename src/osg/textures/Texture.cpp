#include <osg/Texture>

#include "PerContext.h"
#include "StoragePlan.h"
#include "TextureLoader.h"

#include <algorithm>
#include <tuple>

namespace osg
{
Texture::Texture() = default;

Texture::Texture(const Texture& text, const CopyOp& copyop)
    : StateAttribute(text, copyop), _wrap_s(text._wrap_s), _wrap_t(text._wrap_t), _wrap_r(text._wrap_r),
      _min_filter(text._min_filter), _mag_filter(text._mag_filter), _maxAnisotropy(text._maxAnisotropy),
      _minlod(text._minlod), _maxlod(text._maxlod), _lodbias(text._lodbias), _swizzle(text._swizzle),
      _useHardwareMipMapGeneration(text._useHardwareMipMapGeneration),
      _unrefImageDataAfterApply(text._unrefImageDataAfterApply), _clientStorageHint(text._clientStorageHint),
      _resizeNonPowerOfTwoHint(text._resizeNonPowerOfTwoHint), _borderColor(text._borderColor),
      _borderWidth(text._borderWidth), _internalFormatMode(text._internalFormatMode),
      _internalFormatType(text._internalFormatType), _internalFormat(text._internalFormat),
      _sourceFormat(text._sourceFormat), _sourceType(text._sourceType), _textureWidth(text._textureWidth),
      _textureHeight(text._textureHeight), _textureDepth(text._textureDepth), _numMipmapLevels(text._numMipmapLevels),
      _use_shadow_comparison(text._use_shadow_comparison), _shadow_compare_func(text._shadow_compare_func),
      _shadow_texture_mode(text._shadow_texture_mode), _shadow_ambient(text._shadow_ambient)
{}

Texture::~Texture() { Texture::releaseGLObjects(nullptr); }

bool Texture::getModeUsage(ModeUsage& usage) const
{
    usage.usesTextureMode(getTextureTarget());
    return true;
}

template<class T> void Texture::editParameter(T& member, const T& value)
{
    member = value;
    dirtyTextureParameters();
}

void Texture::setWrap(WrapParameter which, WrapMode wrap)
{
    editParameter(which == WRAP_S ? _wrap_s : which == WRAP_T ? _wrap_t : _wrap_r, wrap);
}

Texture::WrapMode Texture::getWrap(WrapParameter which) const
{
    return which == WRAP_S ? _wrap_s : which == WRAP_T ? _wrap_t : _wrap_r;
}

void Texture::setFilter(FilterParameter which, FilterMode filter)
{
    editParameter(which == MIN_FILTER ? _min_filter : _mag_filter, filter);
}
Texture::FilterMode Texture::getFilter(FilterParameter which) const
{
    return which == MIN_FILTER ? _min_filter : _mag_filter;
}
void Texture::setBorderColor(const Vec4d& color) { editParameter(_borderColor, color); }
void Texture::setBorderWidth(GLint width) { editParameter(_borderWidth, width); }
void Texture::setMaxAnisotropy(float anis) { editParameter(_maxAnisotropy, anis); }
void Texture::setMinLOD(float minlod) { editParameter(_minlod, minlod); }
void Texture::setMaxLOD(float maxlod) { editParameter(_maxlod, maxlod); }
void Texture::setLODBias(float lodbias) { editParameter(_lodbias, lodbias); }
void Texture::setSwizzle(const Vec4i& swizzle) { editParameter(_swizzle, swizzle); }
void Texture::setShadowComparison(bool flag) { editParameter(_use_shadow_comparison, flag); }
void Texture::setShadowCompareFunc(ShadowCompareFunc func) { editParameter(_shadow_compare_func, func); }
void Texture::setShadowTextureMode(ShadowTextureMode mode) { editParameter(_shadow_texture_mode, mode); }
void Texture::setShadowAmbient(float shadow_ambient) { editParameter(_shadow_ambient, shadow_ambient); }

int Texture::compareTexture(const Texture& rhs) const
{
    const auto key = [](const Texture& t) {
        // A format that comes from the image is filled in late, and must not tell equal textures apart.
        const GLint format = t._internalFormatMode == USE_USER_DEFINED_FORMAT ? t._internalFormat : 0;
        return std::tuple(t._wrap_s, t._wrap_t, t._wrap_r, t._min_filter, t._mag_filter, t._maxAnisotropy, t._minlod,
                          t._maxlod, t._lodbias, t._swizzle, t._useHardwareMipMapGeneration, t._internalFormatMode,
                          format, t._sourceFormat, t._sourceType, t._borderColor, t._borderWidth,
                          t._use_shadow_comparison, t._shadow_compare_func, t._shadow_texture_mode, t._shadow_ambient,
                          t._unrefImageDataAfterApply, t._clientStorageHint, t._resizeNonPowerOfTwoHint);
    };
    return textures::orderOf(key(*this), key(rhs));
}

int Texture::compareTextureObjects(const Texture& rhs) const
{
    const auto objectOf = [](const Texture& texture, unsigned int id) {
        return id < texture._textureObjectBuffer.size() ? texture.getTextureObject(id) : nullptr;
    };
    for (unsigned int id = 0; id < std::max(_textureObjectBuffer.size(), rhs._textureObjectBuffer.size()); ++id)
        if (const int order = textures::orderOf(objectOf(*this, id), objectOf(rhs, id))) return order;
    return 0;
}

int Texture::compareContents(const Texture& rhs) const
{
    if (const int order = textures::orderOf(getNumImages(), rhs.getNumImages())) return order;
    bool hasImages = false;
    for (unsigned int i = 0; i < getNumImages(); ++i)
    {
        const Image *mine = getImage(i), *theirs = rhs.getImage(i);
        hasImages = hasImages || mine;
        if (mine == theirs) continue;
        if (!mine || !theirs) return mine ? 1 : -1;
        if (const int order = mine->compare(*theirs)) return order;
    }
    if (const int order = compareTexture(rhs)) return order;
    if (hasImages) return 0;

    if (const int order = compareTextureObjects(rhs)) return order;
    return textures::orderOf(std::tie(_textureWidth, _textureHeight, _textureDepth),
                             std::tie(rhs._textureWidth, rhs._textureHeight, rhs._textureDepth));
}

void Texture::replaceImage(ref_ptr<Image>& slot, ImageModifiedCount& uploaded, Image* image)
{
    if (slot == image) return;
    slot = image;
    uploaded.setAllElementsTo(~0u);

    bool updates = false;
    for (unsigned int i = 0; i < getNumImages(); ++i)
        updates = updates || (getImage(i) && getImage(i)->requiresUpdateCall());
    if (updates && !getUpdateCallback())
    {
        setUpdateCallback(new Image::UpdateCallback);
        setDataVariance(DYNAMIC);
    }
    else if (!updates && dynamic_cast<Image::UpdateCallback*>(getUpdateCallback()))
    {
        setUpdateCallback(nullptr);
        setDataVariance(STATIC);
    }
}

void Texture::setTextureObject(unsigned int contextID, TextureObject* to)
{
    _textureObjectBuffer[contextID] = to;
    _texParametersDirtyList[contextID] = 1;
}

void Texture::dirtyTextureObject() { Texture::releaseGLObjects(nullptr); }
void Texture::dirtyTextureParameters() { _texParametersDirtyList.setAllElementsTo(1); }

void Texture::allocateMipmapLevels()
{
    _texMipmapGenerationDirtyList.resize(std::max(_texMipmapGenerationDirtyList.size(), _textureObjectBuffer.size()));
    _texMipmapGenerationDirtyList.setAllElementsTo(1);
    dirtyTextureParameters();
}

bool Texture::areAllTextureObjectsLoaded() const
{
    for (unsigned int id = 0; id < DisplaySettings::instance()->getMaxNumberOfGraphicsContexts(); ++id)
        if (!getTextureObject(id) || !getTextureObject(id)->id() || isDirty(id)) return false;
    return true;
}

bool Texture::isSafeToUnrefImageData(const State&) const
{
    return _unrefImageDataAfterApply && areAllTextureObjectsLoaded();
}

bool Texture::bindIfReady(State& state) const
{
    const unsigned int contextID = state.getContextID();
    TextureObject* object = getTextureObject(contextID);
    if (!object || !object->_id || !object->_sampling || _texParametersDirtyList[contextID]) return false;
    object->bind();
    textures::reportTexture(state, object->_sampling->target, object->_sampling->binding);
    return true;
}

void Texture::reportBinding(State& state) const { TextureLoader(*this, state).report(); }

void Texture::compileGLObjects(State& state) const
{
    apply(state);
    state.haveAppliedTextureAttribute(state.getActiveTextureUnit(), getType());
}

void Texture::resizeGLObjectBuffers(unsigned int maxSize)
{
    _textureObjectBuffer.resize(maxSize);
    _texParametersDirtyList.resize(maxSize);
    _texMipmapGenerationDirtyList.resize(maxSize);
}

void Texture::releaseGLObjects(State* state) const
{
    textures::forContexts(state, _textureObjectBuffer, [this](unsigned int id) {
        ref_ptr<TextureObject>& object = _textureObjectBuffer[id];
        if (object && object->getTexture() == this) object->setTexture(nullptr);
        object = nullptr;
    });
}

// The rest serves subclasses and subload callbacks that upload by themselves.

void Texture::applyTexParameters(GLenum, State& state) const { TextureLoader(*this, state).sendParameters(); }
void Texture::allocateMipmap(State& state) const { TextureLoader(*this, state).allocateMipmaps(); }

void Texture::generateMipmap(State& state) const
{
    TextureLoader loader(*this, state);
    if (!loader.object()) return;
    loader.object()->bind();
    loader.generateMipmaps();
    loader.report();
    _texMipmapGenerationDirtyList[state.getContextID()] = 0;
    state.haveAppliedTextureAttribute(state.getActiveTextureUnit(), getType());
}

void Texture::computeRequiredTextureDimensions(State& state, const Image& image, GLsizei& width, GLsizei& height,
                                               GLsizei& numMipmapLevels) const
{
    const textures::Extent extent = textures::requiredExtent(*state.get<GLExtensions>(), *this, image);
    width = extent.width;
    height = extent.height;
    if (!textures::wantsMipmaps(*this))
        numMipmapLevels = 1;
    else
        numMipmapLevels =
            image.isMipmap() ? int(image.getNumMipmapLevels()) : Image::computeNumberOfMipmapLevels(width, height);
}

void Texture::applyTexImage2D_load(State& state, GLenum target, const Image* image, GLsizei width, GLsizei height,
                                   GLsizei) const
{
    TextureLoader(*this, state).loadImage(target, image, {width, height, 1}, 0, true);
}

void Texture::applyTexImage2D_subload(State& state, GLenum target, const Image* image, GLsizei width, GLsizei height,
                                      GLint inInternalFormat, GLsizei) const
{
    if (image) computeInternalFormatWithImage(*image);
    TextureLoader(*this, state).loadImage(target, image, {width, height, 1}, 0, inInternalFormat != _internalFormat);
}

bool Texture::isHardwareMipmapGenerationEnabled(const State& state) const
{
    return _useHardwareMipMapGeneration && state.get<GLExtensions>()->glGenerateMipmap;
}

Texture::GenerateMipmapMode Texture::mipmapBeforeTexImage(const State&, bool hardwareMipmapOn) const
{
    return hardwareMipmapOn ? GENERATE_MIPMAP : GENERATE_MIPMAP_NONE;
}

void Texture::mipmapAfterTexImage(State& state, GenerateMipmapMode beforeResult) const
{
    if (beforeResult != GENERATE_MIPMAP_NONE) TextureLoader(*this, state).generateMipmaps();
}
} // namespace osg
