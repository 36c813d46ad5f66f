#include <osgUtil/RenderStage>

#include "osg/geometry/ApplicationScope.h"
#include "osg/util/WarnOnce.h"
#include "osgUtil/render/Framebuffers.h"
#include "osgUtil/render/LeafState.h"

#include <osg/GLExtensions>

namespace osgUtil
{
namespace
{

void runCameraCallback(const osg::Camera::DrawCallback* callback, osg::RenderInfo& renderInfo)
{
    if (!callback) return;
    const osg::geometry::ApplicationScope scope(*renderInfo.getState());
    callback->run(renderInfo);
}

void rebuildMipmaps(osg::State& state, const osg::Camera& camera)
{
    for (const auto& entry : camera.getBufferAttachmentMap())
    {
        const osg::Texture* texture = entry.second._texture.get();
        if (!texture || !entry.second._mipMapGeneration) continue;
        const GLenum target = texture->getTextureTarget();
        if (target == GL_TEXTURE_RECTANGLE || target == GL_TEXTURE_2D_MULTISAMPLE) continue;
        state.applyTextureAttribute(0, texture);
        state.setActiveTextureUnit(0);
        state.get<osg::GLExtensions>()->glGenerateMipmap(target);
    }
}

/// The thread that waits for dynamic leaves must not wait for those that will never be drawn.
void skipDynamicLeaves(osg::State& state, unsigned int count)
{
    while (count-- > 0) state.decrementDynamicObjectCount();
}

} // namespace

void RenderStage::drawPreRenderStages(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    for (const RenderStageOrderPair& entry : _preRenderList) entry.second->draw(renderInfo, previous);
}

void RenderStage::drawPostRenderStages(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    for (const RenderStageOrderPair& entry : _postRenderList) entry.second->draw(renderInfo, previous);
}

void RenderStage::draw(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    if (_stageDrawnThisFrame) return;
    _stageDrawnThisFrame = true;

    osg::State& state = *renderInfo.getState();
    const osg::ref_ptr<osg::Camera> camera(_camera);
    const auto showViewMatrix = [&] {
        if (_initialViewMatrix) state.setInitialViewMatrix(_initialViewMatrix.get());
    };
    showViewMatrix();
    // On a draw thread, the application may be setting the next frame's callbacks by the time that these are due.
    using HeldCallback = osg::ref_ptr<const osg::Camera::DrawCallback>;
    const HeldCallback postDraw = camera ? camera->getPostDrawCallback() : nullptr;
    const HeldCallback finalDraw = camera ? camera->getFinalDrawCallback() : nullptr;
    if (camera)
    {
        renderInfo.pushCamera(camera.get());
        runCameraCallback(camera->getInitialDrawCallback(), renderInfo);
    }
    drawPreRenderStages(renderInfo, previous);
    if (!_preRenderList.empty()) showViewMatrix();

    if (camera && camera->getAttachmentMapModifiedCount() != _cameraAttachmentMapModifiedCount)
        _cameraRequiresSetUp = true;
    if (_cameraRequiresSetUp) runCameraSetUp(renderInfo);
    if (camera) runCameraCallback(camera->getPreDrawCallback(), renderInfo);

    if (_graphicsContext && _graphicsContext.get() != state.getGraphicsContext())
        drawInOwnContext(renderInfo);
    else
    {
        bool doCopyTexture = _texture.valid();
        drawInner(renderInfo, previous, doCopyTexture);
    }

    runCameraCallback(postDraw.get(), renderInfo);
    drawPostRenderStages(renderInfo, previous);
    if (!camera) return;
    runCameraCallback(finalDraw.get(), renderInfo);
    renderInfo.popCamera();
}

void RenderStage::drawInOwnContext(osg::RenderInfo& renderInfo)
{
    osg::State& outerState = *renderInfo.getState();
    osg::GraphicsContext* outerContext = outerState.getGraphicsContext();
    if (outerContext) outerContext->releaseContext();

    if (_graphicsContext->makeCurrent())
    {
        osg::State& state = *_graphicsContext->getState();
        state.setFrameStamp(outerState.getFrameStamp());
        state.setInitialViewMatrix(_initialViewMatrix.get());
        osg::RenderInfo ownInfo(renderInfo);
        ownInfo.setState(&state);

        RenderLeaf* previous = nullptr;
        bool doCopyTexture = _texture.valid();
        drawInner(ownInfo, previous, doCopyTexture);
        popLeafState(state, previous);
        // Another context may only rely on what has been finished.
        glFinish();
        _graphicsContext->releaseContext();
    }
    else
        osg::warnOnce("A render stage is not drawn, because its graphics context cannot be made current.");

    if (outerContext) outerContext->makeCurrent();
    skipDynamicLeaves(outerState, RenderBin::computeNumberOfDynamicRenderLeaves());
}

void RenderStage::selectBuffers(osg::State& state)
{
    if (_fbo && _fbo->hasMultipleRenderingTargets()) return;
    if (_drawBufferApplyMask) selectDrawBuffer(state, _drawBuffer, _fbo.valid());
    if (_readBufferApplyMask) selectReadBuffer(state, _readBuffer, _fbo.valid());
}

void RenderStage::drawInner(osg::RenderInfo& renderInfo, RenderLeaf*& previous, bool& doCopyTexture)
{
    osg::State& state = *renderInfo.getState();
    if (_fbo) bindFramebuffer(state, *_fbo);
    selectBuffers(state);

    RenderBin::draw(renderInfo, previous);
    if (state.getCheckForGLErrors() != osg::State::NEVER_CHECK_GL_ERRORS)
        state.checkGLErrors("after drawing a render stage");

    const osg::FrameBufferObject* result = _fbo.get();
    if (_fbo && _resolveFbo && _viewport)
    {
        resolveFramebuffer(state, *_fbo, *_resolveFbo, *_viewport);
        result = _resolveFbo.get();
    }
    if (doCopyTexture) copyTexture(renderInfo);
    readImages(state, result);

    if (!_fbo) return;
    if (_disableFboAfterRender)
        bindWindowFramebuffer(state);
    else if (result != _fbo.get())
        bindFramebuffer(state, *_fbo);
    if (const osg::Camera* camera = getCamera()) rebuildMipmaps(state, *camera);
}

void RenderStage::clearBuffers(osg::State& state)
{
    const osg::GLExtensions& gl = *state.get<osg::GLExtensions>();
    GLbitfield buffers = _clearMask & (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (buffers & GL_COLOR_BUFFER_BIT) glClearColor(_clearColor.r(), _clearColor.g(), _clearColor.b(), _clearColor.a());
    if (buffers & GL_DEPTH_BUFFER_BIT) gl.isEsProfile ? gl.glClearDepthf(_clearDepth) : glClearDepth(_clearDepth);
    if (buffers & GL_STENCIL_BUFFER_BIT) glClearStencil(_clearStencil);
    if ((_clearMask & GL_ACCUM_BUFFER_BIT) && gl.isCompatibilityProfile)
    {
        glClearAccum(_clearAccum.r(), _clearAccum.g(), _clearAccum.b(), _clearAccum.a());
        buffers |= GL_ACCUM_BUFFER_BIT;
    }
    clearRectangle(state, _viewport->x(), _viewport->y(), _viewport->width(), _viewport->height(), buffers,
                   _colorMask.get());
}

void RenderStage::drawImplementation(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    osg::State& state = *renderInfo.getState();
    if (!_viewport)
    {
        osg::warnOnce("A camera is not drawn, because it has no viewport.");
        return skipDynamicLeaves(state, RenderBin::computeNumberOfDynamicRenderLeaves());
    }

    // The same Viewport may hold other numbers than when State last applied it.
    state.haveAppliedAttribute(osg::StateAttribute::VIEWPORT);
    state.setGlobalDefaultAttribute(_viewport.get());
    if (previous)
    {
        popLeafState(state, previous);
        state.apply();
    }
    state.applyAttribute(_viewport.get());
    clearBuffers(state);

    if (_inheritedPositionalStateContainer)
        _inheritedPositionalStateContainer->draw(state, previous, &_inheritedPositionalStateContainerMatrix);
    if (_renderStageLighting) _renderStageLighting->draw(state, previous);

    RenderBin::drawImplementation(renderInfo, previous);
    state.apply();
}

} // namespace osgUtil
