#include "osgUtil/render/Framebuffers.h"

#include "osg/pipeline/FixedFunctionState.h"

#include <osg/GLExtensions>
#include <osg/State>

#include <array>

namespace osgUtil
{
namespace
{

using osg::Camera;

GLuint windowFramebufferName(const osg::State& state)
{
    return state.getGraphicsContext() ? state.getGraphicsContext()->getDefaultFboId() : 0;
}

bool isAttachmentName(GLenum buffer) { return buffer >= GL_COLOR_ATTACHMENT0 && buffer <= GL_COLOR_ATTACHMENT15; }

bool canSelect(osg::State& state, GLenum buffer, bool fboIsBound)
{
    if (buffer == GL_NONE) return true;
    if (fboIsBound || windowFramebufferName(state) != 0) return isAttachmentName(buffer);
    if (state.get<osg::GLExtensions>()->isEsProfile) return buffer == GL_BACK;

    const osg::GraphicsContext* context = state.getGraphicsContext();
    const bool singleBuffered = context && context->getTraits() && !context->getTraits()->doubleBuffer;
    const bool isBack = buffer == GL_BACK || buffer == GL_BACK_LEFT || buffer == GL_BACK_RIGHT;
    return !isAttachmentName(buffer) && !(singleBuffered && isBack);
}

/// ES has no glDrawBuffer, and accepts attachment i only in place i of the list.
void drawOnlyTo(const osg::GLExtensions& gl, GLenum buffer)
{
    if (!gl.isEsProfile) return glDrawBuffer(buffer);
    std::array<GLenum, 16> buffers{};
    const unsigned int place = isAttachmentName(buffer) ? buffer - GL_COLOR_ATTACHMENT0 : 0;
    buffers[place] = buffer;
    gl.glDrawBuffers(place + 1, buffers.data());
}

GLbitfield bitsOf(Camera::BufferComponent component)
{
    switch (component)
    {
    case Camera::DEPTH_BUFFER: return GL_DEPTH_BUFFER_BIT;
    case Camera::STENCIL_BUFFER: return GL_STENCIL_BUFFER_BIT;
    case Camera::PACKED_DEPTH_STENCIL_BUFFER: return GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    default: return GL_COLOR_BUFFER_BIT;
    }
}

GLbitfield bitsOf(const osg::FrameBufferObject& fbo)
{
    GLbitfield bits = 0;
    for (const auto& attachment : fbo.getAttachmentMap()) bits |= bitsOf(attachment.first);
    return bits;
}

bool hasColorIndex(const osg::FrameBufferObject& fbo, unsigned int index)
{
    return fbo.hasAttachment(Camera::BufferComponent(Camera::COLOR_BUFFER0 + index)) ||
           (index == 0 && fbo.hasAttachment(Camera::COLOR_BUFFER));
}

} // namespace

void bindFramebuffer(osg::State& state, const osg::FrameBufferObject& fbo)
{
    fbo.apply(state);
    if (fbo.getAttachmentMap().empty()) return;

    // Before OpenGL 4.1, a draw or read buffer that names a missing attachment makes the object incomplete.
    const auto color = fbo.getAttachmentMap().lower_bound(Camera::COLOR_BUFFER);
    const GLenum first =
        color == fbo.getAttachmentMap().end() ? GL_NONE : GL_COLOR_ATTACHMENT0 + colorIndexOf(color->first);
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    const osg::FrameBufferObject::MultipleRenderingTargets& targets = fbo.getMultipleRenderingTargets();
    if (targets.size() <= 1) drawOnlyTo(gl, first);
    glReadBuffer(first);
}

void bindWindowFramebuffer(osg::State& state)
{
    state.get<osg::GLExtensions>()->glBindFramebuffer(GL_FRAMEBUFFER, windowFramebufferName(state));
    state.getFixedFunctionState().setFloatTarget(false);
}

void resolveFramebuffer(osg::State& state, const osg::FrameBufferObject& source, const osg::FrameBufferObject& target,
                        const osg::Viewport& viewport)
{
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    const GLint left = viewport.x(), bottom = viewport.y();
    const GLint right = left + GLint(viewport.width()), top = bottom + GLint(viewport.height());
    const auto blit = [&](GLbitfield bits) {
        gl.glBlitFramebuffer(left, bottom, right, top, left, bottom, right, top, bits, GL_NEAREST);
    };

    state.applyMode(GL_SCISSOR_TEST, false);
    bindFramebuffer(state, target);
    source.apply(state, osg::FrameBufferObject::READ_FRAMEBUFFER);
    if (const GLbitfield bits = bitsOf(source) & bitsOf(target) & ~GL_COLOR_BUFFER_BIT) blit(bits);
    for (unsigned int index = 0; index < 16; ++index)
    {
        if (!hasColorIndex(source, index) || !hasColorIndex(target, index)) continue;
        glReadBuffer(GL_COLOR_ATTACHMENT0 + index);
        drawOnlyTo(gl, GL_COLOR_ATTACHMENT0 + index);
        blit(GL_COLOR_BUFFER_BIT);
    }
    bindFramebuffer(state, target);
}

void selectDrawBuffer(osg::State& state, GLenum buffer, bool fboIsBound)
{
    if (canSelect(state, buffer, fboIsBound)) drawOnlyTo(*state.get<osg::GLExtensions>(), buffer);
}

void selectReadBuffer(osg::State& state, GLenum buffer, bool fboIsBound)
{
    if (buffer != GL_FRONT_AND_BACK && canSelect(state, buffer, fboIsBound)) glReadBuffer(buffer);
}

void clearRectangle(osg::State& state, int x, int y, int width, int height, GLbitfield buffers,
                    const osg::ColorMask* colorMask)
{
    if (!buffers || width <= 0 || height <= 0) return;

    // The write masks hold for a clear. State is told of each change, so it restores what the next leaf needs.
    if (colorMask)
        colorMask->apply(state);
    else
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    state.haveAppliedAttribute(osg::StateAttribute::COLORMASK);
    if (buffers & GL_DEPTH_BUFFER_BIT)
    {
        glDepthMask(GL_TRUE);
        state.haveAppliedAttribute(osg::StateAttribute::DEPTH);
    }
    if (buffers & GL_STENCIL_BUFFER_BIT)
    {
        glStencilMask(~0u);
        state.haveAppliedAttribute(osg::StateAttribute::STENCIL);
    }
    glScissor(x, y, width, height);
    state.haveAppliedAttribute(osg::StateAttribute::SCISSOR);
    state.applyMode(GL_SCISSOR_TEST, true);
    glClear(buffers);
    state.applyMode(GL_SCISSOR_TEST, false);
}

} // namespace osgUtil
