#pragma once

#include <osg/FrameBufferObject>

namespace osgUtil
{

inline bool isColorComponent(osg::Camera::BufferComponent component) { return component >= osg::Camera::COLOR_BUFFER; }

/// COLOR_BUFFER and COLOR_BUFFER0 are the same attachment.
inline unsigned int colorIndexOf(osg::Camera::BufferComponent component)
{
    return component > osg::Camera::COLOR_BUFFER0 ? component - osg::Camera::COLOR_BUFFER0 : 0;
}

/// Binds the object for drawing and reading, with draw and read buffers that it has.
void bindFramebuffer(osg::State& state, const osg::FrameBufferObject& fbo);

/// Binds what the context treats as its window.
void bindWindowFramebuffer(osg::State& state);

/// Copies the viewport of every buffer that both have, and leaves the target bound.
void resolveFramebuffer(osg::State& state, const osg::FrameBufferObject& source, const osg::FrameBufferObject& target,
                        const osg::Viewport& viewport);

/// The two do nothing for a buffer that the bound framebuffer cannot have.
void selectDrawBuffer(osg::State& state, GLenum buffer, bool fboIsBound);
void selectReadBuffer(osg::State& state, GLenum buffer, bool fboIsBound);

/// Clears within a rectangle of the bound framebuffer, to the clear values that OpenGL holds. A null colour mask
/// means all channels.
void clearRectangle(osg::State& state, int x, int y, int width, int height, GLbitfield buffers,
                    const osg::ColorMask* colorMask);

} // namespace osgUtil
