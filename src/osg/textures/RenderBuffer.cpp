#include <osg/FrameBufferObject>

#include "PerContext.h"
#include "osg/legacy/TextureFormats.h"

#include <algorithm>
#include <tuple>

namespace osg
{
RenderBuffer::RenderBuffer() = default;

RenderBuffer::RenderBuffer(int width, int height, GLenum internalFormat, int samples, int colorSamples)
    : _internalFormat(internalFormat), _width(width), _height(height), _samples(samples), _colorSamples(colorSamples)
{}

RenderBuffer::RenderBuffer(const RenderBuffer& copy, const CopyOp& copyop)
    : Object(copy, copyop), _internalFormat(copy._internalFormat), _width(copy._width), _height(copy._height),
      _samples(copy._samples), _colorSamples(copy._colorSamples)
{}

RenderBuffer::~RenderBuffer() { RenderBuffer::releaseGLObjects(nullptr); }

void RenderBuffer::setSize(int w, int h)
{
    _width = w;
    _height = h;
    dirtyAll();
}

void RenderBuffer::setInternalFormat(GLenum format)
{
    _internalFormat = format;
    dirtyAll();
}

void RenderBuffer::setSamples(int samples)
{
    _samples = samples;
    dirtyAll();
}

void RenderBuffer::setColorSamples(int colorSamples)
{
    _colorSamples = colorSamples;
    dirtyAll();
}

int RenderBuffer::getMaxSamples(unsigned int, const GLExtensions* ext)
{
    GLint samples = 0;
    if (ext->isRenderbufferMultisampleSupported()) glGetIntegerv(GL_MAX_SAMPLES, &samples);
    return samples;
}

GLuint RenderBuffer::getObjectID(unsigned int contextID, const GLExtensions* ext) const
{
    GLuint& name = _objectID[contextID];
    if (!std::exchange(_dirty[contextID], 0) && name) return name;
    if (!name) ext->glGenRenderbuffers(1, &name);
    ext->glBindRenderbuffer(GL_RENDERBUFFER, name);

    const GLenum format = legacy::chooseTextureFormat(*ext, _internalFormat, {}, false).internalFormat;
    const int samples = std::min(std::max(_samples, _colorSamples), getMaxSamples(contextID, ext));
    if (samples <= 0)
        ext->glRenderbufferStorage(GL_RENDERBUFFER, format, _width, _height);
    else if (_colorSamples > 0 && ext->isRenderbufferMultisampleCoverageSupported())
        ext->glRenderbufferStorageMultisampleCoverageNV(GL_RENDERBUFFER, samples, std::min(_colorSamples, samples),
                                                        format, _width, _height);
    else
        ext->glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, _width, _height);
    return name;
}

int RenderBuffer::compare(const RenderBuffer& rb) const
{
    return textures::orderOf(std::tie(_internalFormat, _width, _height, _samples, _colorSamples),
                             std::tie(rb._internalFormat, rb._width, rb._height, rb._samples, rb._colorSamples));
}

void RenderBuffer::resizeGLObjectBuffers(unsigned int maxSize)
{
    _objectID.resize(maxSize);
    _dirty.resize(maxSize);
}

void RenderBuffer::releaseGLObjects(State* state) const
{
    textures::releaseNames(state, gl::ObjectKind::Renderbuffer, _objectID);
}

GLRenderBufferManager::GLRenderBufferManager(unsigned int contextID)
    : GLObjectManager("GLRenderBufferManager", contextID)
{}

void GLRenderBufferManager::deleteGLObject(GLuint globj)
{
    GLExtensions::Get(_contextID, true)->glDeleteRenderbuffers(1, &globj);
}
} // namespace osg
