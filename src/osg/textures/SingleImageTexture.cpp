#include <osg/SingleImageTexture>

#include "StoragePlan.h"
#include "TextureLoader.h"

namespace osg
{
SingleImageTexture::SingleImageTexture(Image* image) { setImage(image); }

SingleImageTexture::SingleImageTexture(const SingleImageTexture& other, const CopyOp& copyop) : Texture(other, copyop)
{
    setImage(copyop(other._image.get()));
}

SingleImageTexture::~SingleImageTexture() = default;

void SingleImageTexture::setImage(Image* image) { replaceImage(_image, _modifiedCount, image); }

void SingleImageTexture::resizeGLObjectBuffers(unsigned int maxSize)
{
    Texture::resizeGLObjectBuffers(maxSize);
    _modifiedCount.resize(maxSize);
}

void SingleImageTexture::applyImage(State& state) const
{
    const auto lock = TextureLoader::lockImages(*this);
    if (SingleImageTexture::isDirty(state.getContextID()) || !bindIfReady(state))
        TextureLoader(*this, state).apply(_image, _modifiedCount);
}

void SingleImageTexture::copyFromReadBuffer(State& state, int x, int y, int width, int height)
{
    getInternalFormat();
    setImage(nullptr);
    TextureLoader(*this, state).copyImage({x, y, width, height});
}

void SingleImageTexture::copyPartFromReadBuffer(State& state, int xoffset, int yoffset, int x, int y, int width,
                                                int height)
{
    if (!TextureLoader(*this, state).copySubImage(xoffset, yoffset, 0, {x, y, width, height}))
        copyFromReadBuffer(state, x, y, width, height);
}

void SingleImageTexture::loadBound(State& state, GLenum target, const Image* image, bool allocate, GLsizei& width,
                                   GLsizei& height, GLsizei& depth) const
{
    if (!image) return;
    const textures::Extent extent = textures::requiredExtent(*state.get<GLExtensions>(), *this, *image);
    allocate = allocate || extent != textures::Extent{width, height, depth};
    TextureLoader(*this, state).loadImage(target, image, extent, 0, allocate);
    _modifiedCount[state.getContextID()] = image->getModifiedCount();
    width = extent.width;
    height = extent.height;
    depth = extent.depth;
}
} // namespace osg
