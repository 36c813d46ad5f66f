#include <osgUtil/RenderStage>

#include "osgUtil/render/Framebuffers.h"

#include <osg/GLExtensions>
#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture2DMultisample>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace osgUtil
{
namespace
{

using osg::Camera;

/// What all the buffers of a camera's target share.
struct TargetShape
{
    int width = 1, height = 1, depth = 1;
    int samples = 0, colorSamples = 0;     ///< of a target that is drawn into and then resolved
    int textureSamples = 0;                ///< of multisampled textures, which are drawn into directly
    const osg::Texture* layered = nullptr; ///< one whose layer or face a geometry shader picks
};

TargetShape measureTarget(const Camera& camera, const osg::Viewport* viewport)
{
    TargetShape shape;
    if (viewport)
    {
        shape.width = std::max(1, int(viewport->x() + viewport->width()));
        shape.height = std::max(1, int(viewport->y() + viewport->height()));
    }
    for (const auto& [component, attachment] : camera.getBufferAttachmentMap())
    {
        shape.width = std::max(shape.width, attachment.width());
        shape.height = std::max(shape.height, attachment.height());
        shape.depth = std::max(shape.depth, attachment.depth());
        shape.samples = std::max<int>(shape.samples, attachment._multisampleSamples);
        shape.colorSamples = std::max<int>(shape.colorSamples, attachment._multisampleColorSamples);
        if (const auto* texture = dynamic_cast<const osg::Texture2DMultisample*>(attachment._texture.get()))
            shape.textureSamples = texture->getNumSamples();
        if (attachment._texture && attachment._face == Camera::FACE_CONTROLLED_BY_GEOMETRY_SHADER)
            shape.layered = attachment._texture.get();
    }
    return shape;
}

template<class... Kinds> void sizeFlatTexture(osg::Texture* texture, const TargetShape& shape)
{
    ((dynamic_cast<Kinds*>(texture) ? static_cast<Kinds*>(texture)->setTextureSize(shape.width, shape.height) : void()),
     ...);
}

void sizeEmptyTexture(osg::Texture* texture, const TargetShape& shape)
{
    if (!texture || texture->getTextureWidth() != 0) return;
    sizeFlatTexture<osg::Texture2D, osg::Texture2DMultisample, osg::TextureCubeMap, osg::TextureRectangle>(texture,
                                                                                                           shape);
    if (auto* line = dynamic_cast<osg::Texture1D*>(texture)) line->setTextureWidth(shape.width);
    if (auto* volume = dynamic_cast<osg::Texture3D*>(texture))
        volume->setTextureSize(shape.width, shape.height, shape.depth);
    if (auto* array = dynamic_cast<osg::Texture2DArray*>(texture))
        array->setTextureSize(shape.width, shape.height, shape.depth);
}

GLenum renderBufferFormat(Camera::BufferComponent component, const Camera::Attachment& attachment)
{
    if (attachment._internalFormat) return attachment._internalFormat;
    if (attachment._texture && attachment._texture->getInternalFormat())
        return attachment._texture->getInternalFormat();
    if (attachment._image && attachment._image->getInternalTextureFormat())
        return attachment._image->getInternalTextureFormat();
    switch (component)
    {
    case Camera::DEPTH_BUFFER: return GL_DEPTH_COMPONENT24;
    case Camera::STENCIL_BUFFER: return GL_STENCIL_INDEX8;
    case Camera::PACKED_DEPTH_STENCIL_BUFFER: return GL_DEPTH24_STENCIL8;
    default: return GL_RGBA8;
    }
}

/// The camera's attachments, and the render buffers that the mask adds where it has none.
Camera::BufferAttachmentMap withImplicitBuffers(Camera::BufferAttachmentMap attachments, int mask)
{
    const bool packed = attachments.contains(Camera::PACKED_DEPTH_STENCIL_BUFFER);
    const bool depth =
        (mask & Camera::IMPLICIT_DEPTH_BUFFER_ATTACHMENT) && !packed && !attachments.contains(Camera::DEPTH_BUFFER);
    const bool stencil =
        (mask & Camera::IMPLICIT_STENCIL_BUFFER_ATTACHMENT) && !packed && !attachments.contains(Camera::STENCIL_BUFFER);
    // Most drivers refuse separate depth and stencil buffers.
    if (depth || stencil)
        attachments.try_emplace(!stencil ? Camera::DEPTH_BUFFER
                                : depth  ? Camera::PACKED_DEPTH_STENCIL_BUFFER
                                         : Camera::STENCIL_BUFFER);
    if ((mask & Camera::IMPLICIT_COLOR_BUFFER_ATTACHMENT) &&
        attachments.lower_bound(Camera::COLOR_BUFFER) == attachments.end())
        attachments[Camera::COLOR_BUFFER]._internalFormat = GL_RGB8;
    return attachments;
}

/// A layered target is complete only if all its buffers have layers, which render buffers cannot.
osg::Texture* makeLayeredBuffer(const TargetShape& shape, GLenum format)
{
    osg::Texture* texture = nullptr;
    if (shape.layered->getTextureTarget() == GL_TEXTURE_CUBE_MAP)
        texture = new osg::TextureCubeMap;
    else
        texture = new osg::Texture2DArray;
    sizeEmptyTexture(texture, shape);
    texture->setInternalFormat(GLint(format));
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    return texture;
}

/// Null, with a notice, if the driver cannot draw into it. One that is to be resolved has render buffers only.
osg::ref_ptr<osg::FrameBufferObject> makeFramebuffer(osg::State& state, const Camera& camera, const TargetShape& shape,
                                                     int implicitMask, bool toBeResolved)
{
    osg::ref_ptr<osg::FrameBufferObject> fbo = new osg::FrameBufferObject;
    const int samples = toBeResolved ? shape.samples : shape.textureSamples;
    const int colorSamples = toBeResolved ? shape.colorSamples : 0;
    for (auto& [component, attachment] : withImplicitBuffers(camera.getBufferAttachmentMap(), implicitMask))
    {
        if (shape.layered && !attachment._texture && !toBeResolved)
        {
            attachment._texture = makeLayeredBuffer(shape, renderBufferFormat(component, attachment));
            attachment._face = Camera::FACE_CONTROLLED_BY_GEOMETRY_SHADER;
        }
        if (attachment._texture && !toBeResolved)
        {
            fbo->setAttachment(component, osg::FrameBufferAttachment(attachment));
            continue;
        }
        const GLenum format = renderBufferFormat(component, attachment);
        fbo->setAttachment(component, osg::FrameBufferAttachment(new osg::RenderBuffer(shape.width, shape.height,
                                                                                       format, samples, colorSamples)));
    }

    bindFramebuffer(state, *fbo);
    const GLenum status = state.get<osg::GLExtensions>()->glCheckFramebufferStatus(GL_FRAMEBUFFER);
    bindWindowFramebuffer(state);
    if (status == GL_FRAMEBUFFER_COMPLETE) return fbo;

    OSG_NOTICE << "The frame buffer object of camera \"" << camera.getName() << "\" is incomplete (status 0x"
               << std::hex << status << std::dec << "), so it draws "
               << (toBeResolved ? "without multisampling." : "into the window.") << std::endl;
    return nullptr;
}

} // namespace

void RenderStage::registerImages(osg::Camera& camera)
{
    _bufferAttachmentMap.clear();
    for (const auto& [component, attachment] : camera.getBufferAttachmentMap())
        if (attachment._image) attach(component, attachment._image.get());
}

void RenderStage::runCameraSetUp(osg::RenderInfo& renderInfo)
{
    _cameraRequiresSetUp = false;
    osg::ref_ptr<Camera> camera;
    if (!_camera.lock(camera)) return;
    const OpenThreads::ScopedLock<OpenThreads::Mutex> lock(*camera->getDataChangeMutex());
    const bool isRepeat = _cameraHasBeenSetUp;
    _cameraHasBeenSetUp = true;
    _cameraAttachmentMapModifiedCount = camera->getAttachmentMapModifiedCount();

    // A target that the application gave the stage survives the first set-up of a camera that asks for none.
    const bool offScreen = camera->getRenderTargetImplementation() != Camera::FRAME_BUFFER;
    if (!offScreen && !isRepeat && camera->getBufferAttachmentMap().empty()) return;
    _fbo = _resolveFbo = nullptr;
    _texture = nullptr;
    registerImages(*camera);

    const TargetShape shape = measureTarget(*camera, _viewport.get());
    for (const auto& entry : camera->getBufferAttachmentMap()) sizeEmptyTexture(entry.second._texture.get(), shape);

    osg::State& state = *renderInfo.getState();
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    if (offScreen && gl.isFrameBufferObjectSupported)
    {
        const int renderMask = camera->getImplicitBufferAttachmentRenderMask(true);
        if (shape.samples > 0 && shape.textureSamples == 0 && gl.isRenderbufferMultisampleSupported())
        {
            // The textures come first, since that settles the formats which the samples must match.
            const auto resolved =
                makeFramebuffer(state, *camera, shape, camera->getImplicitBufferAttachmentResolveMask(true), false);
            if (resolved) _fbo = makeFramebuffer(state, *camera, shape, renderMask, true);
            if (_fbo) _resolveFbo = resolved;
        }
        if (!_fbo) _fbo = makeFramebuffer(state, *camera, shape, renderMask, false);
    }
    if (_fbo) return;

    // The window has one colour buffer to copy from. Colour sorts last in the map, so it wins over depth.
    for (const auto& [component, attachment] : camera->getBufferAttachmentMap())
    {
        if (!attachment._texture || attachment._face == Camera::FACE_CONTROLLED_BY_GEOMETRY_SHADER) continue;
        setTexture(attachment._texture.get(), attachment._level, attachment._face);
        if (isColorComponent(component)) break;
    }
}

} // namespace osgUtil
