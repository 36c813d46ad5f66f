#include <osg/TextureRectangle>

#include "TextureLoader.h"

namespace osg
{
TextureRectangle::TextureRectangle() : TextureRectangle(nullptr) {}

TextureRectangle::TextureRectangle(Image* image) : SingleImageTexture(image) { _min_filter = LINEAR; }

TextureRectangle::TextureRectangle(const TextureRectangle& other, const CopyOp& copyop)
    : SingleImageTexture(other, copyop), _subloadCallback(other._subloadCallback)
{}

TextureRectangle::~TextureRectangle() = default;

int TextureRectangle::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(TextureRectangle, other)
    COMPARE_StateAttribute_Parameter(_subloadCallback)
    return compareContents(rhs);
}

void TextureRectangle::apply(State& state) const
{
    if (_subloadCallback)
        TextureLoader(*this, state).applyThrough(*this, *_subloadCallback);
    else
        applyImage(state);
}

void TextureRectangle::copyTexImage2D(State& state, int x, int y, int width, int height)
{
    copyFromReadBuffer(state, x, y, width, height);
}

void TextureRectangle::copyTexSubImage2D(State& state, int xoffset, int yoffset, int x, int y, int width, int height)
{
    copyPartFromReadBuffer(state, xoffset, yoffset, x, y, width, height);
}

void TextureRectangle::applyTexImage_load(GLenum target, Image* image, State& state, GLsizei& inwidth,
                                          GLsizei& inheight) const
{
    GLsizei depth = 1;
    loadBound(state, target, image, true, inwidth, inheight, depth);
}

void TextureRectangle::applyTexImage_subload(GLenum target, Image* image, State& state, GLsizei& inwidth,
                                             GLsizei& inheight, GLint& inInternalFormat) const
{
    if (image) computeInternalFormatWithImage(*image);
    GLsizei depth = 1;
    loadBound(state, target, image, inInternalFormat != _internalFormat, inwidth, inheight, depth);
    inInternalFormat = _internalFormat;
}
} // namespace osg
