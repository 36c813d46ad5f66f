#include <osgUtil/RenderStage>

#include "osg/util/WarnOnce.h"
#include "osgUtil/render/Framebuffers.h"

#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace osgUtil
{
namespace
{

struct PixelLayout
{
    GLenum format;
    GLenum type;
};

PixelLayout naturalLayout(osg::Camera::BufferComponent component, PixelLayout color)
{
    switch (component)
    {
    case osg::Camera::DEPTH_BUFFER: return {GL_DEPTH_COMPONENT, GL_FLOAT};
    case osg::Camera::STENCIL_BUFFER: return {GL_STENCIL_INDEX, GL_UNSIGNED_BYTE};
    case osg::Camera::PACKED_DEPTH_STENCIL_BUFFER: return {GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    default: return color;
    }
}

void readViewport(osg::Image& image, const osg::Viewport& viewport, PixelLayout fallback)
{
    const GLenum format = image.getPixelFormat() ? image.getPixelFormat() : fallback.format;
    const GLenum type = image.getDataType() ? image.getDataType() : fallback.type;
    image.readPixels(viewport.x(), viewport.y(), viewport.width(), viewport.height(), format, type,
                     std::max(1u, image.getPacking()));
}

} // namespace

void RenderStage::readImages(osg::State& state, const osg::FrameBufferObject* source)
{
    if (!_viewport || (!_image && _bufferAttachmentMap.empty())) return;
    if (source && source->isMultisample())
        return osg::warnOnce("An image cannot be read from a camera that draws into multisampled textures.");

    const PixelLayout color{_imageReadPixelFormat, _imageReadPixelDataType};
    if (_image) readViewport(*_image, *_viewport, color);
    for (const auto& [component, attachment] : _bufferAttachmentMap)
    {
        if (!attachment._image) continue;
        if (source && isColorComponent(component))
            selectReadBuffer(state, GL_COLOR_ATTACHMENT0 + colorIndexOf(component), true);
        PixelLayout layout = naturalLayout(component, color);
        if (attachment._imageReadPixelFormat) layout.format = attachment._imageReadPixelFormat;
        if (attachment._imageReadPixelDataType) layout.type = attachment._imageReadPixelDataType;
        readViewport(*attachment._image, *_viewport, layout);
    }
}

void RenderStage::copyTexture(osg::RenderInfo& renderInfo)
{
    if (!_texture || !_viewport) return;
    osg::State& state = *renderInfo.getState();
    osg::Texture* texture = _texture.get();

    // Applying the texture gives it its storage, and with that the size that limits the copy.
    state.applyTextureAttribute(0, texture);
    state.setActiveTextureUnit(0);
    const int x = std::max(0, int(_viewport->x())), y = std::max(0, int(_viewport->y()));
    const auto extent = [](int start, double end, int size) {
        return (size ? std::min(size, int(end)) : int(end)) - start;
    };
    const int width = extent(x, _viewport->x() + _viewport->width(), texture->getTextureWidth());
    const int height = extent(y, _viewport->y() + _viewport->height(), texture->getTextureHeight());
    if (width <= 0) return;
    if (auto* line = dynamic_cast<osg::Texture1D*>(texture)) return line->copyTexSubImage1D(state, x, x, y, width);
    if (height <= 0) return;

    if (auto* flat = dynamic_cast<osg::Texture2D*>(texture))
        flat->copyTexSubImage2D(state, x, y, x, y, width, height);
    else if (auto* rectangle = dynamic_cast<osg::TextureRectangle*>(texture))
        rectangle->copyTexSubImage2D(state, x, y, x, y, width, height);
    else if (auto* cube = dynamic_cast<osg::TextureCubeMap*>(texture))
        cube->copyTexSubImageCubeMap(state, _face, x, y, x, y, width, height);
    else if (auto* volume = dynamic_cast<osg::Texture3D*>(texture))
        volume->copyTexSubImage3D(state, x, y, _face, x, y, width, height);
    else if (auto* array = dynamic_cast<osg::Texture2DArray*>(texture))
        array->copyTexSubImage2DArray(state, x, y, _face, x, y, width, height);
    else
        osg::warnOnce(std::string("The window cannot be copied into a ") + texture->className() + ".");
}

} // namespace osgUtil
