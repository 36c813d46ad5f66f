#include <osg/Texture3D>

#include "StoragePlan.h"
#include "TextureLoader.h"

namespace osg
{
Texture3D::Texture3D() = default;
Texture3D::Texture3D(Image* image) : SingleImageTexture(image) {}

Texture3D::Texture3D(const Texture3D& other, const CopyOp& copyop)
    : SingleImageTexture(other, copyop), _subloadCallback(other._subloadCallback)
{}

Texture3D::~Texture3D() = default;

int Texture3D::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Texture3D, other)
    COMPARE_StateAttribute_Parameter(_subloadCallback)
    return compareContents(rhs);
}

void Texture3D::apply(State& state) const
{
    if (_subloadCallback)
        TextureLoader(*this, state).applyThrough(*this, *_subloadCallback);
    else
        applyImage(state);
}

void Texture3D::setTextureSize(int width, int height, int depth) const
{
    _textureWidth = width;
    _textureHeight = height;
    _textureDepth = depth;
}

void Texture3D::getTextureSize(int& width, int& height, int& depth) const
{
    width = _textureWidth;
    height = _textureHeight;
    depth = _textureDepth;
}

void Texture3D::copyTexSubImage3D(State& state, int xoffset, int yoffset, int zoffset, int x, int y, int width,
                                  int height)
{
    TextureLoader(*this, state).applyAndCopy(xoffset, yoffset, zoffset, {x, y, width, height});
}

void Texture3D::computeRequiredTextureDimensions(State& state, const Image& image, GLsizei& width, GLsizei& height,
                                                 GLsizei& depth, GLsizei& numMipmapLevels) const
{
    Texture::computeRequiredTextureDimensions(state, image, width, height, numMipmapLevels);
    depth = textures::requiredExtent(*state.get<GLExtensions>(), *this, image).depth;
    if (textures::wantsMipmaps(*this) && !image.isMipmap())
        numMipmapLevels = Image::computeNumberOfMipmapLevels(width, height, depth);
}

void Texture3D::applyTexImage3D(GLenum target, Image* image, State& state, GLsizei& inwidth, GLsizei& inheight,
                                GLsizei& indepth, GLsizei& numMipmapLevels) const
{
    loadBound(state, target, image, true, inwidth, inheight, indepth);
    numMipmapLevels = _numMipmapLevels;
}
} // namespace osg
