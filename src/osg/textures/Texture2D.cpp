#include <osg/Texture2D>

#include "TextureLoader.h"

namespace osg
{
Texture2D::Texture2D() = default;
Texture2D::Texture2D(Image* image) : SingleImageTexture(image) {}

Texture2D::Texture2D(const Texture2D& other, const CopyOp& copyop)
    : SingleImageTexture(other, copyop), _subloadCallback(other._subloadCallback)
{}

Texture2D::~Texture2D() = default;

int Texture2D::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Texture2D, other)
    COMPARE_StateAttribute_Parameter(_subloadCallback)
    return compareContents(rhs);
}

void Texture2D::apply(State& state) const
{
    if (!_subloadCallback) return applyImage(state);

    const unsigned int contextID = state.getContextID();
    TextureLoader loader(*this, state);
    if (!loader.object() || (isDirty(contextID) && !_subloadCallback->textureObjectValid(*this, state)))
        _textureObjectBuffer[contextID] = _subloadCallback->generateTextureObject(*this, state);
    loader.applyThrough(*this, *_subloadCallback);
    if (_image) _modifiedCount[contextID] = _image->getModifiedCount();
}

void Texture2D::copyTexImage2D(State& state, int x, int y, int width, int height)
{
    copyFromReadBuffer(state, x, y, width, height);
}

void Texture2D::copyTexSubImage2D(State& state, int xoffset, int yoffset, int x, int y, int width, int height)
{
    copyPartFromReadBuffer(state, xoffset, yoffset, x, y, width, height);
}

bool Texture2D::textureObjectValid(State& state) const
{
    const TextureObject* object = getTextureObject(state.getContextID());
    if (!object || !_image) return object != nullptr;

    computeInternalFormat();
    GLsizei width = 0, height = 0, levels = 0;
    computeRequiredTextureDimensions(state, *_image, width, height, levels);
    const TextureProfile& profile = object->_profile;
    return profile._internalFormat == GLenum(_internalFormat) && profile._width == width && profile._height == height;
}

bool Texture2D::SubloadCallback::textureObjectValid(const Texture2D& texture, State& state) const
{
    return texture.textureObjectValid(state);
}

ref_ptr<Texture::TextureObject> Texture2D::SubloadCallback::generateTextureObject(const Texture2D& texture,
                                                                                  State& state) const
{
    return Texture::generateTextureObject(&texture, state.getContextID(), GL_TEXTURE_2D);
}
} // namespace osg
