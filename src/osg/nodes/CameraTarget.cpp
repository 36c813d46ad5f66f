// What a Camera draws into: its render target and attachments.
#include <osg/Camera>

#include "ChildLists.h"

#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture2DMultisample>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

namespace osg
{

namespace
{

template<class TextureType> bool resizeAs(Texture& texture, int width, int height)
{
    auto* typed = dynamic_cast<TextureType*>(&texture);
    if (!typed) return false;

    constexpr bool hasHeight = !std::is_same_v<TextureType, Texture1D>;
    if (typed->getTextureWidth() == width && (!hasHeight || typed->getTextureHeight() == height)) return false;

    if constexpr (!hasHeight)
        typed->setTextureWidth(width);
    else if constexpr (requires { typed->setTextureSize(width, height); })
        typed->setTextureSize(width, height);
    else
        typed->setTextureSize(width, height, typed->getTextureDepth());
    typed->dirtyTextureObject();
    return true;
}

/// These return true if the size changed.
bool resizeAttachedTexture(Texture& texture, int width, int height)
{
    return resizeAs<Texture2D>(texture, width, height) || resizeAs<TextureRectangle>(texture, width, height) ||
           resizeAs<Texture2DMultisample>(texture, width, height) || resizeAs<Texture2DArray>(texture, width, height) ||
           resizeAs<TextureCubeMap>(texture, width, height) || resizeAs<Texture3D>(texture, width, height) ||
           resizeAs<Texture1D>(texture, width, height);
}

bool resizeAttachedImage(Image& image, int width, int height)
{
    if (image.s() == width && image.t() == height) return false;
    image.allocateImage(width, height, maximum(image.r(), 1), image.getPixelFormat(), image.getDataType(),
                        image.getPacking());
    return true;
}

const DisplaySettings& displaySettingsOf(const Camera& camera)
{
    const DisplaySettings* own = camera.getDisplaySettings();
    return own ? *own : *DisplaySettings::instance();
}

} // namespace

const unsigned int Camera::FACE_CONTROLLED_BY_GEOMETRY_SHADER = ~0u;

int Camera::Attachment::width() const { return _texture ? _texture->getTextureWidth() : _image ? _image->s() : 0; }
int Camera::Attachment::height() const { return _texture ? _texture->getTextureHeight() : _image ? _image->t() : 0; }
int Camera::Attachment::depth() const { return _texture ? _texture->getTextureDepth() : _image ? _image->r() : 0; }

bool Camera::isRenderToTextureCamera() const { return !_bufferAttachmentMap.empty(); }

void Camera::setRenderTargetImplementation(RenderTargetImplementation target)
{
    _renderTargetImplementation = target;
    _renderTargetFallback = target < FRAME_BUFFER ? RenderTargetImplementation(target + 1) : target;
}

void Camera::setRenderTargetImplementation(RenderTargetImplementation target, RenderTargetImplementation fallback)
{
    setRenderTargetImplementation(target);
    if (fallback >= _renderTargetFallback)
        _renderTargetFallback = fallback;
    else
        OSG_NOTICE << nodes::describe(*this)
                   << " keeps the default fallback: the one given is not simpler than its render target." << std::endl;
}

void Camera::attach(BufferComponent buffer, GLenum internalFormat)
{
    _bufferAttachmentMap[buffer]._internalFormat = internalFormat;
}

void Camera::attach(BufferComponent buffer, Texture* texture, unsigned int level, unsigned int face,
                    bool mipMapGeneration, unsigned int multisampleSamples, unsigned int multisampleColorSamples)
{
    Attachment& attachment = _bufferAttachmentMap[buffer];
    attachment._texture = texture;
    attachment._level = level;
    attachment._face = face;
    attachment._mipMapGeneration = mipMapGeneration;
    attachment._multisampleSamples = multisampleSamples;
    attachment._multisampleColorSamples = multisampleColorSamples;
}

void Camera::attach(BufferComponent buffer, Image* image, unsigned int multisampleSamples,
                    unsigned int multisampleColorSamples)
{
    Attachment& attachment = _bufferAttachmentMap[buffer];
    attachment._image = image;
    attachment._multisampleSamples = multisampleSamples;
    attachment._multisampleColorSamples = multisampleColorSamples;
}

void Camera::detach(BufferComponent buffer) { _bufferAttachmentMap.erase(buffer); }

void Camera::resizeAttachments(int width, int height)
{
    bool changed = false;
    for (auto& [buffer, attachment] : _bufferAttachmentMap)
    {
        if (attachment._texture) changed |= resizeAttachedTexture(*attachment._texture, width, height);
        if (attachment._image) changed |= resizeAttachedImage(*attachment._image, width, height);
    }
    if (changed) dirtyAttachmentMap();
}

void Camera::resize(int width, int height, int resizeMask)
{
    // A minimised window reports no size, and the projection could never recover from that.
    if (width <= 0 || height <= 0) return;

    if (_viewport && (resizeMask & RESIZE_PROJECTIONMATRIX) && _viewport->valid())
    {
        const double widening = (width * _viewport->height()) / (height * _viewport->width());
        if (_projectionResizePolicy == HORIZONTAL) _projectionMatrix.postMultScale(Vec3d(1 / widening, 1, 1));
        if (_projectionResizePolicy == VERTICAL) _projectionMatrix.postMultScale(Vec3d(1, widening, 1));
    }
    if (_viewport && (resizeMask & RESIZE_VIEWPORT)) setViewport(0, 0, width, height);
    if (resizeMask & RESIZE_ATTACHMENTS) resizeAttachments(width, height);
}

void Camera::setImplicitBufferAttachmentMask(ImplicitBufferAttachmentMask renderMask,
                                             ImplicitBufferAttachmentMask resolveMask)
{
    setImplicitBufferAttachmentRenderMask(renderMask);
    setImplicitBufferAttachmentResolveMask(resolveMask);
}

Camera::ImplicitBufferAttachmentMask Camera::getImplicitBufferAttachmentRenderMask(bool effectiveMask) const
{
    const ImplicitBufferAttachmentMask own = _implicitBufferAttachmentRenderMask;
    if (!effectiveMask || own != USE_DISPLAY_SETTINGS_MASK) return own;
    return displaySettingsOf(*this).getImplicitBufferAttachmentRenderMask();
}

Camera::ImplicitBufferAttachmentMask Camera::getImplicitBufferAttachmentResolveMask(bool effectiveMask) const
{
    const ImplicitBufferAttachmentMask own = _implicitBufferAttachmentResolveMask;
    if (!effectiveMask || own != USE_DISPLAY_SETTINGS_MASK) return own;
    return displaySettingsOf(*this).getImplicitBufferAttachmentResolveMask();
}

} // namespace osg
