#include <osg/TextureCubeMap>

#include "TextureLoader.h"

#include <osg/Notify>

#include <algorithm>

namespace osg
{
TextureCubeMap::TextureCubeMap() { _useHardwareMipMapGeneration = false; }

TextureCubeMap::TextureCubeMap(const TextureCubeMap& other, const CopyOp& copyop)
    : Texture(other, copyop), _subloadCallback(other._subloadCallback)
{
    for (unsigned int face = 0; face < 6; ++face) TextureCubeMap::setImage(face, copyop(other._images[face].get()));
}

TextureCubeMap::~TextureCubeMap() = default;

int TextureCubeMap::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(TextureCubeMap, other)
    COMPARE_StateAttribute_Parameter(_subloadCallback)
    return compareContents(rhs);
}

void TextureCubeMap::apply(State& state) const
{
    const auto lock = TextureLoader::lockImages(*this);
    if (_subloadCallback)
        TextureLoader(*this, state).applyThrough(*this, *_subloadCallback);
    else if (isDirty(state.getContextID()) || !bindIfReady(state))
        TextureLoader(*this, state).apply(_images, _modifiedCount);
}

bool TextureCubeMap::isDirty(unsigned int contextID) const
{
    return TextureLoader::anyChanged(_images, _modifiedCount, contextID);
}

void TextureCubeMap::resizeGLObjectBuffers(unsigned int maxSize)
{
    Texture::resizeGLObjectBuffers(maxSize);
    for (ImageModifiedCount& counts : _modifiedCount) counts.resize(maxSize);
}

void TextureCubeMap::setImage(unsigned int face, Image* image)
{
    if (face < 6)
        replaceImage(_images[face], _modifiedCount[face], image);
    else
        OSG_WARN << "Cube map \"" << getName() << "\" has no face " << face << "; they are 0 to 5." << std::endl;
}

Image* TextureCubeMap::getImage(unsigned int face) { return face < 6 ? _images[face].get() : nullptr; }
const Image* TextureCubeMap::getImage(unsigned int face) const { return face < 6 ? _images[face].get() : nullptr; }

bool TextureCubeMap::imagesValid() const { return std::ranges::all_of(_images, TextureLoader::hasPixels); }

void TextureCubeMap::copyTexSubImageCubeMap(State& state, int face, int xoffset, int yoffset, int x, int y, int width,
                                            int height)
{
    TextureLoader(*this, state).applyAndCopy(xoffset, yoffset, face, {x, y, width, height});
}
} // namespace osg
