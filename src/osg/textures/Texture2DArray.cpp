#include <osg/Texture2DArray>

#include "StoragePlan.h"
#include "TextureLoader.h"

#include <algorithm>

namespace osg
{
Texture2DArray::Texture2DArray() = default;

Texture2DArray::Texture2DArray(const Texture2DArray& other, const CopyOp& copyop)
    : Texture(other, copyop), _subloadCallback(other._subloadCallback)
{
    for (unsigned int layer = 0; layer < other._images.size(); ++layer)
        Texture2DArray::setImage(layer, copyop(other._images[layer].get()));
}

Texture2DArray::~Texture2DArray() = default;

int Texture2DArray::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Texture2DArray, other)
    COMPARE_StateAttribute_Parameter(_subloadCallback)
    return compareContents(rhs);
}

void Texture2DArray::apply(State& state) const
{
    const auto lock = TextureLoader::lockImages(*this);
    if (_subloadCallback)
        TextureLoader(*this, state).applyThrough(*this, *_subloadCallback);
    else if (isDirty(state.getContextID()) || !bindIfReady(state))
        TextureLoader(*this, state).apply(_images, _modifiedCount);
}

bool Texture2DArray::isDirty(unsigned int contextID) const
{
    return TextureLoader::anyChanged(_images, _modifiedCount, contextID);
}

void Texture2DArray::resizeGLObjectBuffers(unsigned int maxSize)
{
    Texture::resizeGLObjectBuffers(maxSize);
    for (ImageModifiedCount& counts : _modifiedCount) counts.resize(maxSize);
}

void Texture2DArray::setImage(unsigned int layer, Image* image)
{
    _images.resize(std::max(_images.size(), layer + std::size_t(1)));
    _modifiedCount.resize(_images.size());
    replaceImage(_images[layer], _modifiedCount[layer], image);
}

Image* Texture2DArray::getImage(unsigned int layer) { return layer < _images.size() ? _images[layer].get() : nullptr; }

const Image* Texture2DArray::getImage(unsigned int layer) const
{
    return layer < _images.size() ? _images[layer].get() : nullptr;
}

bool Texture2DArray::imagesValid() const
{
    return !_images.empty() && std::ranges::all_of(_images, TextureLoader::hasPixels);
}

GLsizei Texture2DArray::computeTextureDepth() const { return std::max(_textureDepth, textures::countLayers(_images)); }

void Texture2DArray::setTextureSize(int width, int height, int depth)
{
    _textureWidth = width;
    _textureHeight = height;
    setTextureDepth(depth);
}

void Texture2DArray::setTextureDepth(int depth)
{
    _textureDepth = std::max(depth, 0);
    _images.resize(std::min<std::size_t>(_images.size(), _textureDepth));
    _modifiedCount.resize(_images.size());
}

void Texture2DArray::copyTexSubImage2DArray(State& state, int xoffset, int yoffset, int zoffset, int x, int y,
                                            int width, int height)
{
    TextureLoader(*this, state).applyAndCopy(xoffset, yoffset, zoffset, {x, y, width, height});
}

void Texture2DArray::applyTexImage2DArray_subload(State& state, Image* image, GLsizei layer, GLsizei inwidth,
                                                  GLsizei inheight, GLsizei indepth, GLint,
                                                  GLsizei& numMipmapLevels) const
{
    TextureLoader(*this, state).loadImage(GL_TEXTURE_2D_ARRAY, image, {inwidth, inheight, indepth}, layer, false);
    numMipmapLevels = _numMipmapLevels;
}
} // namespace osg
