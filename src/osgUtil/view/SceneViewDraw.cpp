#include <osgUtil/SceneView>

#include "osg/pipeline/Pipeline.h"
#include "osgUtil/render/Framebuffers.h"

#include <osg/ContextData>

namespace osgUtil
{

void SceneView::setLocalAttribute(osg::StateAttribute* attribute)
{
    if (attribute && _localStateSet->getAttribute(attribute->getType()) != attribute)
        _localStateSet->setAttribute(attribute);
}

void SceneView::draw()
{
    if (!_camera.valid() || _camera->getNodeMask() == 0) return;
    makeMissingParts();

    osg::State& state = *getState();
    state.initializeExtensionProcs();
    if (_frameStamp) state.setFrameStamp(_frameStamp.get());
    if (_displaySettings) state.setDisplaySettings(_displaySettings.get());
    if (!_initCalled) init();

    if (osg::ContextData* data = osg::getContextData(state.getContextID())) data->newFrame(_frameStamp.get());
    if (_automaticFlush && _requiresFlush)
    {
        double availableTime = 0.005;
        flushDeletedGLObjects(availableTime);
    }
    _requiresFlush = true;

    if (cullsBothEyes())
        drawStereo();
    else
        drawMono();
    finishDraw(state);
}

void SceneView::drawMono()
{
    setLocalAttribute(getViewport());
    if (_resetColorMaskToAllEnabled)
    {
        setLocalAttribute(_allChannels.get());
        _renderStage->setColorMask(_allChannels.get());
    }
    else if (_localStateSet->getAttribute(osg::StateAttribute::COLORMASK) == _allChannels.get())
        _localStateSet->removeAttribute(_allChannels.get());

    RenderLeaf* previous = nullptr;
    _renderStage->drawPreRenderStages(_renderInfo, previous);
    _renderStage->draw(_renderInfo, previous);
}

void SceneView::finishDraw(osg::State& state)
{
    state.popAllStateSets();
    state.apply();
    state.getPipeline().handBackContext();

    if (state.getCheckForGLErrors() != osg::State::NEVER_CHECK_GL_ERRORS) state.checkGLErrors("after drawing a view");
}

void SceneView::clearArea(int x, int y, int width, int height, const osg::Vec4& color)
{
    glClearColor(color.r(), color.g(), color.b(), color.a());
    clearRectangle(*getState(), x, y, width, height, GL_COLOR_BUFFER_BIT, nullptr);
}

} // namespace osgUtil
