#include <osg/Texture1D>

#include "TextureLoader.h"

namespace osg
{
Texture1D::Texture1D() = default;
Texture1D::Texture1D(Image* image) : SingleImageTexture(image) {}

Texture1D::Texture1D(const Texture1D& other, const CopyOp& copyop)
    : SingleImageTexture(other, copyop), _subloadCallback(other._subloadCallback)
{}

Texture1D::~Texture1D() = default;

int Texture1D::compare(const StateAttribute& other) const
{
    COMPARE_StateAttribute_Types(Texture1D, other)
    COMPARE_StateAttribute_Parameter(_subloadCallback)
    return compareContents(rhs);
}

void Texture1D::apply(State& state) const
{
    if (_subloadCallback)
        TextureLoader(*this, state).applyThrough(*this, *_subloadCallback);
    else
        applyImage(state);
}

void Texture1D::copyTexImage1D(State& state, int x, int y, int width) { copyFromReadBuffer(state, x, y, width, 1); }

void Texture1D::copyTexSubImage1D(State& state, int xoffset, int x, int y, int width)
{
    copyPartFromReadBuffer(state, xoffset, 0, x, y, width, 1);
}

void Texture1D::applyTexImage1D(GLenum target, Image* image, State& state, GLsizei& width,
                                GLsizei& numMipmapLevels) const
{
    GLsizei height = 1, depth = 1;
    loadBound(state, target, image, true, width, height, depth);
    numMipmapLevels = _numMipmapLevels;
}
} // namespace osg
