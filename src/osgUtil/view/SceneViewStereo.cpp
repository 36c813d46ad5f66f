#include <osgUtil/SceneView>

#include "osg/util/WarnOnce.h"
#include "osgUtil/render/LeafState.h"
#include "osgUtil/view/Interlacer.h"

#include <osg/GLExtensions>

namespace osgUtil
{
namespace
{

using osg::DisplaySettings;

/// Which way an eye is from the middle, along x.
enum Eye
{
    leftEye = -1,
    rightEye = 1
};

const DisplaySettings& settingsOf(const SceneView& view)
{
    return view.getDisplaySettings() ? *view.getDisplaySettings() : *DisplaySettings::instance();
}

osg::Matrixd eyeProjection(const DisplaySettings& settings, const osg::Matrixd& projection, Eye eye)
{
    osg::Matrixd adjustment;
    // Both eyes look at one screen, unless each has its own.
    if (settings.getDisplayType() != DisplaySettings::HEAD_MOUNTED_DISPLAY)
        adjustment(2, 0) = -eye * 0.5 * settings.getEyeSeparation() / settings.getScreenDistance();
    if (settings.getSplitStereoAutoAdjustAspectRatio())
        adjustment.postMultScale(osg::Vec3d(settings.getStereoMode() == DisplaySettings::HORIZONTAL_SPLIT ? 2 : 1,
                                            settings.getStereoMode() == DisplaySettings::VERTICAL_SPLIT ? 2 : 1, 1));
    return adjustment * projection;
}

void fitEyeViewport(osg::ref_ptr<osg::Viewport>& result, const osg::Viewport& whole, const DisplaySettings& settings,
                    Eye eye)
{
    osg::Vec2d origin(whole.x(), whole.y()), size(whole.width(), whole.height());
    const auto split = [&](int axis, int gap, bool leftEyeFirst) {
        const double half = std::floor(std::max(0.0, size[axis] - gap) / 2);
        if ((eye == leftEye) != leftEyeFirst) origin[axis] += size[axis] - half;
        size[axis] = half;
    };
    if (settings.getStereoMode() == DisplaySettings::HORIZONTAL_SPLIT)
        split(0, settings.getSplitStereoHorizontalSeparation(),
              settings.getSplitStereoHorizontalEyeMapping() == DisplaySettings::LEFT_EYE_LEFT_VIEWPORT);
    if (settings.getStereoMode() == DisplaySettings::VERTICAL_SPLIT)
        split(1, settings.getSplitStereoVerticalSeparation(),
              settings.getSplitStereoVerticalEyeMapping() == DisplaySettings::LEFT_EYE_BOTTOM_VIEWPORT);

    if (!result) result = new osg::Viewport;
    result->setViewport(origin.x(), origin.y(), size.x(), size.y());
}

} // namespace

void SceneView::setFusionDistance(FusionDistanceMode mode, float value)
{
    _fusionDistanceValue = value;
    _fusionDistanceMode = mode;
}

/// Half the distance between the eyes, in the units of the scene.
double SceneView::getEyeScale() const
{
    const DisplaySettings& settings = settingsOf(*this);
    const double unitsPerMetre = _fusionDistanceMode == USE_FUSION_DISTANCE_VALUE
                                     ? _fusionDistanceValue / settings.getScreenDistance()
                                     : _fusionDistanceValue;
    return 0.5 * settings.getEyeSeparation() * unitsPerMetre;
}

osg::Matrixd SceneView::computeLeftEyeProjectionImplementation(const osg::Matrixd& projection) const
{
    return eyeProjection(settingsOf(*this), projection, leftEye);
}

osg::Matrixd SceneView::computeRightEyeProjectionImplementation(const osg::Matrixd& projection) const
{
    return eyeProjection(settingsOf(*this), projection, rightEye);
}

osg::Matrixd SceneView::computeLeftEyeViewImplementation(const osg::Matrixd& view) const
{
    return view * osg::Matrixd::translate(getEyeScale(), 0, 0);
}

osg::Matrixd SceneView::computeRightEyeViewImplementation(const osg::Matrixd& view) const
{
    return view * osg::Matrixd::translate(-getEyeScale(), 0, 0);
}

osg::Matrixd SceneView::computeLeftEyeProjection(const osg::Matrixd& projection) const
{
    const auto* callback = getComputeStereoMatricesCallback();
    return callback ? callback->computeLeftEyeProjection(projection)
                    : computeLeftEyeProjectionImplementation(projection);
}

osg::Matrixd SceneView::computeRightEyeProjection(const osg::Matrixd& projection) const
{
    const auto* callback = getComputeStereoMatricesCallback();
    return callback ? callback->computeRightEyeProjection(projection)
                    : computeRightEyeProjectionImplementation(projection);
}

osg::Matrixd SceneView::computeLeftEyeView(const osg::Matrixd& view) const
{
    const auto* callback = getComputeStereoMatricesCallback();
    return callback ? callback->computeLeftEyeView(view) : computeLeftEyeViewImplementation(view);
}

osg::Matrixd SceneView::computeRightEyeView(const osg::Matrixd& view) const
{
    const auto* callback = getComputeStereoMatricesCallback();
    return callback ? callback->computeRightEyeView(view) : computeRightEyeViewImplementation(view);
}

void SceneView::computeLeftEyeViewport(const osg::Viewport* viewport)
{
    if (viewport) fitEyeViewport(_viewportLeft, *viewport, settingsOf(*this), leftEye);
}

void SceneView::computeRightEyeViewport(const osg::Viewport* viewport)
{
    if (viewport) fitEyeViewport(_viewportRight, *viewport, settingsOf(*this), rightEye);
}

bool SceneView::cullsBothEyes() const
{
    return isStereo() && _displaySettings->getStereoMode() != DisplaySettings::LEFT_EYE &&
           _displaySettings->getStereoMode() != DisplaySettings::RIGHT_EYE;
}

void SceneView::cullStereo()
{
    const osg::Matrixd projection = getProjectionMatrix(), view = getViewMatrix();
    if (_displaySettings->getStereoMode() == DisplaySettings::LEFT_EYE)
        return cullOnce(_cullMaskLeft, computeLeftEyeProjection(projection), computeLeftEyeView(view));
    if (_displaySettings->getStereoMode() == DisplaySettings::RIGHT_EYE)
        return cullOnce(_cullMaskRight, computeRightEyeProjection(projection), computeRightEyeView(view));

    double nearest = FLT_MAX, farthest = -FLT_MAX;
    const auto cullEye = [&](osg::ref_ptr<CullVisitor>& visitor, osg::ref_ptr<StateGraph>& graph,
                             osg::ref_ptr<RenderStage>& stage, osg::Viewport* viewport, osg::Node::NodeMask mask,
                             const osg::Matrixd& eyeProjection, const osg::Matrixd& eyeView) {
        if (!visitor) visitor = _cullVisitor->clone();
        if (!graph) graph = _stateGraph->cloneStateGraph();
        if (!stage) stage = static_cast<RenderStage*>(_renderStage->clone(osg::CopyOp::SHALLOW_COPY));
        visitor->setDatabaseRequestHandler(_cullVisitor->getDatabaseRequestHandler());
        visitor->setImageRequestHandler(_cullVisitor->getImageRequestHandler());
        visitor->setTraversalMask(mask);
        if (!cullStage(eyeProjection, eyeView, visitor.get(), graph.get(), stage.get(), viewport)) return;
        nearest = std::min(nearest, visitor->getCalculatedNearPlane());
        farthest = std::max(farthest, visitor->getCalculatedFarPlane());
    };
    computeLeftEyeViewport(getViewport());
    computeRightEyeViewport(getViewport());
    cullEye(_cullVisitorLeft, _stateGraphLeft, _renderStageLeft, _viewportLeft.get(), _cullMaskLeft,
            computeLeftEyeProjection(projection), computeLeftEyeView(view));
    cullEye(_cullVisitorRight, _stateGraphRight, _renderStageRight, _viewportRight.get(), _cullMaskRight,
            computeRightEyeProjection(projection), computeRightEyeView(view));
    if (nearest <= farthest) _cullVisitorLeft->clampProjectionMatrix(getProjectionMatrix(), nearest, farthest);
}

// The local StateSet lies above the whole scene, so it is edited only while State's stack does not hold it.
void SceneView::drawEye(RenderStage& stage, osg::Viewport* viewport, osg::ColorMask* channels,
                        osg::StateAttribute* stencil)
{
    // Textures that are drawn first get every channel and pixel.
    RenderLeaf* previous = nullptr;
    setLocalAttribute(viewport);
    setLocalAttribute(_allChannels.get());
    stage.drawPreRenderStages(_renderInfo, previous);
    popLeafState(*getState(), previous);

    stage.setColorMask(channels);
    setLocalAttribute(channels);
    if (stencil) _localStateSet->setAttributeAndModes(stencil);
    stage.draw(_renderInfo, previous);
    popLeafState(*getState(), previous);
    getState()->apply();
    if (stencil) _localStateSet->removeAttribute(stencil);
    setLocalAttribute(_allChannels.get());
}

void SceneView::drawStereo()
{
    if (!_renderStageLeft || !_renderStageRight || !getViewport()) return;
    switch (_displaySettings->getStereoMode())
    {
    case DisplaySettings::QUAD_BUFFER: return drawQuadBuffered();
    case DisplaySettings::ANAGLYPHIC: return drawAnaglyph();
    case DisplaySettings::HORIZONTAL_SPLIT:
    case DisplaySettings::VERTICAL_SPLIT: return drawSplit();
    default: return drawInterlaced();
    }
}

void SceneView::drawQuadBuffered()
{
    GLboolean hasRightBuffers = GL_FALSE;
    if (!getState()->get<osg::GLExtensions>()->isEsProfile) glGetBooleanv(GL_STEREO, &hasRightBuffers);
    const auto drawInto = [&](RenderStage& stage, GLenum buffer) {
        stage.setDrawBuffer(buffer, hasRightBuffers);
        stage.setReadBuffer(buffer, hasRightBuffers);
        drawEye(stage, stage.getViewport(), _allChannels.get(), nullptr);
    };
    drawInto(*_renderStageLeft, GL_BACK_LEFT);
    drawInto(*_renderStageRight, GL_BACK_RIGHT);
    if (!hasRightBuffers) osg::warnOnce("Only the right eye is shown, because the context has no quad buffers.");
}

void SceneView::drawAnaglyph()
{
    const osg::ref_ptr<osg::ColorMask> red = new osg::ColorMask(true, false, false, true);
    const osg::ref_ptr<osg::ColorMask> cyan = new osg::ColorMask(false, true, true, true);
    drawEye(*_renderStageLeft, _viewportLeft.get(), red.get(), nullptr);
    drawEye(*_renderStageRight, _viewportRight.get(), cyan.get(), nullptr);
}

void SceneView::drawSplit()
{
    // Each eye clears only its own half, which leaves the gap between them.
    const osg::Viewport& whole = *getViewport();
    const bool hasGap = _viewportLeft->width() * _viewportLeft->height() * 2 < whole.width() * whole.height();
    if (hasGap && (_camera->getClearMask() & GL_COLOR_BUFFER_BIT))
        clearArea(whole.x(), whole.y(), whole.width(), whole.height(), _camera->getClearColor());
    drawEye(*_renderStageLeft, _viewportLeft.get(), _allChannels.get(), nullptr);
    drawEye(*_renderStageRight, _viewportRight.get(), _allChannels.get(), nullptr);
}

void SceneView::drawInterlaced()
{
    if (!_interlacer) _interlacer = new Interlacer;
    Interlacer& interlacer = static_cast<Interlacer&>(*_interlacer);

    const int width = getViewport()->width(), height = getViewport()->height();
    if (_redrawInterlacedStereoStencilMask || width != _interlacedStereoStencilWidth ||
        height != _interlacedStereoStencilHeight)
        interlacer.drawPattern(_renderInfo, *getViewport(), _displaySettings->getStereoMode());
    _interlacedStereoStencilWidth = width;
    _interlacedStereoStencilHeight = height;

    // A clear ignores the stencil test, so the second eye must leave the colours alone.
    _renderStageLeft->setClearMask(_renderStageLeft->getClearMask() & ~GL_STENCIL_BUFFER_BIT);
    _renderStageRight->setClearMask(_renderStageRight->getClearMask() & GL_DEPTH_BUFFER_BIT);
    drawEye(*_renderStageLeft, _viewportLeft.get(), _allChannels.get(), interlacer.leftEye.get());
    drawEye(*_renderStageRight, _viewportRight.get(), _allChannels.get(), interlacer.rightEye.get());
}

} // namespace osgUtil
