#include <osg/FrameBufferObject>

#include "PerContext.h"
#include "StoragePlan.h"
#include "TextureLoader.h"
#include "osg/util/WarnOnce.h"

#include <osg/Texture1D>
#include <osg/Texture2D>
#include <osg/Texture2DArray>
#include <osg/Texture2DMultisample>
#include <osg/Texture3D>
#include <osg/TextureCubeMap>
#include <osg/TextureRectangle>

#include <tuple>

namespace osg
{
FrameBufferAttachment::FrameBufferAttachment() = default;
FrameBufferAttachment::FrameBufferAttachment(RenderBuffer* target) : _renderBuffer(target) {}
FrameBufferAttachment::FrameBufferAttachment(Texture1D* target, unsigned int level) : _texture(target), _level(level) {}
FrameBufferAttachment::FrameBufferAttachment(Texture2D* target, unsigned int level) : _texture(target), _level(level) {}
FrameBufferAttachment::FrameBufferAttachment(Texture2DMultisample* target, unsigned int) : _texture(target) {}
FrameBufferAttachment::FrameBufferAttachment(TextureRectangle* target) : _texture(target) {}

FrameBufferAttachment::FrameBufferAttachment(Texture3D* target, unsigned int zoffset, unsigned int level)
    : _texture(target), _level(level), _layer(zoffset)
{}

FrameBufferAttachment::FrameBufferAttachment(Texture2DArray* target, unsigned int layer, unsigned int level)
    : _texture(target), _level(level), _layer(layer)
{}

FrameBufferAttachment::FrameBufferAttachment(TextureCubeMap* target, unsigned int face, unsigned int level)
    : _texture(target), _level(level), _face(face)
{}

FrameBufferAttachment::FrameBufferAttachment(Camera::Attachment& attachment)
    : _texture(attachment._texture), _level(attachment._level)
{
    if (_texture)
    {
        (_texture->getTextureTarget() == GL_TEXTURE_CUBE_MAP ? _face : _layer) = attachment._face;
        return;
    }
    const Image* image = attachment._image.get();
    if (!image) return;
    if (image->s() <= 0 || image->t() <= 0)
    {
        warnOnce("Cannot draw into image \"" + image->getName() + "\": it has no size. Call allocateImage first.");
        return;
    }
    const GLenum format =
        image->getInternalTextureFormat() ? image->getInternalTextureFormat() : attachment._internalFormat;
    _renderBuffer = new RenderBuffer(image->s(), image->t(), format ? format : GL_RGBA);
}

bool FrameBufferAttachment::isMultisample() const
{
    if (_texture) return _texture->getTextureTarget() == GL_TEXTURE_2D_MULTISAMPLE;
    return _renderBuffer && _renderBuffer->getSamples() > 0;
}

void FrameBufferAttachment::createRequiredTexturesAndApplyGenerateMipMap(State& state, const GLExtensions*) const
{
    if (!_texture) return;
    TextureLoader loader(*_texture, state);
    _texture->compileGLObjects(state);
    if (!textures::wantsMipmaps(*_texture) && _level == 0) return;

    // Levels that exist may have been drawn into, and are kept.
    loader.allocateMipmaps();
    loader.report();
}

void FrameBufferAttachment::attach(State& state, GLenum target, GLenum point, const GLExtensions* ext) const
{
    const Texture::TextureObject* object = _texture ? TextureLoader(*_texture, state).object() : nullptr;
    if (!object)
    {
        const GLuint name = _renderBuffer ? _renderBuffer->getObjectID(state.getContextID(), ext) : 0;
        return ext->glFramebufferRenderbuffer(target, point, GL_RENDERBUFFER, name);
    }

    const GLenum kind = textures::contextTarget(*ext, _texture->getTextureTarget());
    const bool layered = kind == GL_TEXTURE_3D || kind == GL_TEXTURE_2D_ARRAY, cube = kind == GL_TEXTURE_CUBE_MAP;
    if ((layered || cube) && (cube ? _face : _layer) == Camera::FACE_CONTROLLED_BY_GEOMETRY_SHADER)
    {
        if (ext->glFramebufferTexture)
            ext->glFramebufferTexture(target, point, object->id(), _level);
        else
            warnOnce("Cannot draw into all layers of texture \"" + _texture->getName() +
                     "\": the context has no geometry shaders.");
    }
    else if (layered)
        ext->glFramebufferTextureLayer(target, point, object->id(), _level, _layer);
    else if (kind == GL_TEXTURE_1D)
        ext->glFramebufferTexture1D(target, point, kind, object->id(), _level);
    else
        ext->glFramebufferTexture2D(target, point, cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + _face : kind, object->id(),
                                    _level);
}

int FrameBufferAttachment::compare(const FrameBufferAttachment& fa) const
{
    const auto key = [](const FrameBufferAttachment& a) {
        return std::tuple(a._renderBuffer.get(), a._texture.get(), a._level, a._face, a._layer);
    };
    return textures::orderOf(key(*this), key(fa));
}

void FrameBufferAttachment::resizeGLObjectBuffers(unsigned int maxSize)
{
    if (_renderBuffer) _renderBuffer->resizeGLObjectBuffers(maxSize);
    if (_texture) _texture->resizeGLObjectBuffers(maxSize);
}

void FrameBufferAttachment::releaseGLObjects(State* state) const
{
    if (_renderBuffer) _renderBuffer->releaseGLObjects(state);
    if (_texture) _texture->releaseGLObjects(state);
}
} // namespace osg
