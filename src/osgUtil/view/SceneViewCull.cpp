#include <osgUtil/SceneView>

#include <osg/StateSetSwitchNode>
#include <osgUtil/GLObjectsVisitor>
#include <osgUtil/Statistics>

#include <utility>

namespace osgUtil
{
namespace
{

void stampVisitor(osg::NodeVisitor& visitor, osg::FrameStamp* stamp)
{
    visitor.setFrameStamp(stamp);
    if (stamp) visitor.setTraversalNumber(stamp->getFrameNumber());
}

void copyCameraToStage(osg::Camera& camera, RenderStage& stage)
{
    stage.setCamera(&camera);
    stage.setColorMask(camera.getColorMask());
    stage.setClearMask(camera.getClearMask());
    stage.setClearStencil(camera.getClearStencil());
    stage.setClearDepth(camera.getClearDepth());
    stage.setClearAccum(camera.getClearAccum());
    stage.setClearColor(camera.getClearColor());

    // Buffers that the camera never set are left as the context has them.
    const bool setsDraw = !(camera.getInheritanceMask() & osg::Camera::DRAW_BUFFER);
    const bool setsRead = !(camera.getInheritanceMask() & osg::Camera::READ_BUFFER);
    if (setsDraw) stage.setDrawBuffer(camera.getDrawBuffer());
    if (setsDraw || setsRead) stage.setReadBuffer(setsRead ? camera.getReadBuffer() : camera.getDrawBuffer());
}

/// The time since the last call, or 0 on the first.
double advanceClock(double& previous, double now)
{
    const double last = std::exchange(previous, now);
    return last == 0 ? 0 : now - last;
}

} // namespace

void SceneView::init()
{
    _initCalled = true;
    if (!_initVisitor || !_camera.valid()) return;
    _initVisitor->reset();
    stampVisitor(*_initVisitor, _frameStamp.get());
    if (auto* compiler = dynamic_cast<GLObjectsVisitor*>(_initVisitor.get())) compiler->setRenderInfo(_renderInfo);
    _camera->accept(*_initVisitor);
}

void SceneView::update()
{
    if (!_updateVisitor || !_camera.valid()) return;
    _updateVisitor->reset();
    stampVisitor(*_updateVisitor, _frameStamp.get());
    _camera->accept(*_updateVisitor);
    // Bounds are computed lazily, which several cull threads must not do at once.
    _camera->getBound();
}

void SceneView::updateUniforms()
{
    using osg::Uniform;
    if (!_localStateSet) _localStateSet = new osg::StateSet;
    const auto write = [&](ActiveUniforms bit, const std::string& name, Uniform::Type type, const auto& value) {
        if (_activeUniforms & bit) _localStateSet->getOrCreateUniform(name, type)->set(value);
    };
    static const std::string frameNumber = "osg_FrameNumber", frameTime = "osg_FrameTime",
                             deltaFrameTime = "osg_DeltaFrameTime", simulationTime = "osg_SimulationTime",
                             deltaSimulationTime = "osg_DeltaSimulationTime", viewMatrix = "osg_ViewMatrix",
                             viewMatrixInverse = "osg_ViewMatrixInverse";

    write(VIEW_MATRIX_UNIFORM, viewMatrix, Uniform::FLOAT_MAT4, osg::Matrixf(getViewMatrix()));
    write(VIEW_MATRIX_INVERSE_UNIFORM, viewMatrixInverse, Uniform::FLOAT_MAT4,
          osg::Matrixf(osg::Matrix::inverse(getViewMatrix())));
    if (!_frameStamp) return;

    const double real = _frameStamp->getReferenceTime(), simulated = _frameStamp->getSimulationTime();
    write(FRAME_NUMBER_UNIFORM, frameNumber, Uniform::UNSIGNED_INT, _frameStamp->getFrameNumber());
    write(FRAME_TIME_UNIFORM, frameTime, Uniform::FLOAT, float(real));
    write(DELTA_FRAME_TIME_UNIFORM, deltaFrameTime, Uniform::FLOAT, float(advanceClock(_previousFrameTime, real)));
    write(SIMULATION_TIME_UNIFORM, simulationTime, Uniform::FLOAT, float(simulated));
    write(DELTA_SIMULATION_TIME_UNIFORM, deltaSimulationTime, Uniform::FLOAT,
          float(advanceClock(_previousSimulationTime, simulated)));
}

void SceneView::cull()
{
    _dynamicObjectCount = 0;
    if (!_camera.valid() || _camera->getNodeMask() == 0) return;

    makeMissingParts();
    _renderInfo.setView(getView());
    updateUniforms();
    if (isStereo())
        cullStereo();
    else
        cullOnce(_cullMask, getProjectionMatrix(), getViewMatrix());
}

void SceneView::cullOnce(osg::Node::NodeMask mask, const osg::Matrixd& projection, const osg::Matrixd& view)
{
    _cullVisitor->setTraversalMask(mask);
    if (!cullStage(projection, view, _cullVisitor.get(), _stateGraph.get(), _renderStage.get(), getViewport())) return;
    double nearest = _cullVisitor->getCalculatedNearPlane(), farthest = _cullVisitor->getCalculatedFarPlane();
    _cullVisitor->clampProjectionMatrix(getProjectionMatrix(), nearest, farthest);
}

void SceneView::collectOccluders(const osg::Matrixd& projection, const osg::Matrixd& modelview,
                                 CullVisitor& cullVisitor, osg::Viewport* viewport)
{
    cullVisitor.getOccluderList().clear();
    if (!(_cullingMode & SHADOW_OCCLUSION_CULLING) || !_camera->containsOccluderNodes()) return;

    if (!_collectOccludersVisitor) _collectOccludersVisitor = new osg::CollectOccludersVisitor;
    osg::CollectOccludersVisitor& collector = *_collectOccludersVisitor;
    collector.reset();
    collector.inheritCullSettings(*this);
    collector.setTraversalMask(cullVisitor.getTraversalMask());
    stampVisitor(collector, _frameStamp.get());

    collector.pushViewport(viewport);
    collector.pushProjectionMatrix(collector.createOrReuseMatrix(projection));
    collector.pushModelViewMatrix(collector.createOrReuseMatrix(modelview), osg::Transform::ABSOLUTE_RF);
    collector.traverse(*_camera);
    collector.popModelViewMatrix();
    collector.popProjectionMatrix();
    collector.popViewport();

    collector.removeOccludedOccluders();
    cullVisitor.getOccluderList().assign(collector.getCollectedOccluderSet().begin(),
                                         collector.getCollectedOccluderSet().end());
}

bool SceneView::cullStage(const osg::Matrixd& projection, const osg::Matrixd& modelview, CullVisitor* cullVisitor,
                          StateGraph* stateGraph, RenderStage* renderStage, osg::Viewport* viewport)
{
    if (!_camera.valid() || !viewport) return false;
    CullVisitor& visitor = *cullVisitor;
    collectOccluders(projection, modelview, visitor, viewport);

    renderStage->reset();
    stateGraph->clean();
    visitor.reset();
    stampVisitor(visitor, _frameStamp.get());
    visitor.inheritCullSettings(*this);
    visitor.setCameraSlot(osg::StateSetSwitchNode::getCameraSlot(*_camera));
    visitor.setUseFlatGroups((_displaySettings ? _displaySettings : osg::DisplaySettings::instance())->getBatching());
    visitor.setRenderInfo(_renderInfo);
    visitor.setStateGraph(stateGraph);
    visitor.setRenderStage(renderStage);

    copyCameraToStage(*_camera, *renderStage);
    renderStage->setViewport(viewport);
    // A copy of its own, because State holds on to it, which would take the leaves' matrix out of the pool.
    renderStage->setInitialViewMatrix(visitor.createOrReuseMatrix(modelview));

    for (const osg::StateSet* stateset : {_globalStateSet.get(), _secondaryStateSet.get(), _localStateSet.get()})
        if (stateset) visitor.pushStateSet(stateset);
    visitor.pushViewport(viewport);
    visitor.pushProjectionMatrix(visitor.createOrReuseMatrix(projection));
    visitor.pushModelViewMatrix(visitor.createOrReuseMatrix(modelview), osg::Transform::ABSOLUTE_RF);
    if (_light && _lightingMode != NO_SCENEVIEW_LIGHT)
        renderStage->addPositionedAttribute(_lightingMode == SKY_LIGHT ? visitor.getModelViewMatrix() : nullptr,
                                            _light.get());

    if (osg::Callback* callback = _camera->getCullCallback())
        callback->run(_camera.get(), &visitor);
    else
        visitor.traverse(*_camera);

    visitor.popModelViewMatrix();
    visitor.popProjectionMatrix();
    visitor.popViewport();
    while (visitor.getCurrentStateGraph()->_parent) visitor.popStateSet();

    renderStage->sort();
    stateGraph->prune();
    _dynamicObjectCount += renderStage->computeNumberOfDynamicRenderLeaves();
    return visitor.getComputeNearFarMode() != DO_NOT_COMPUTE_NEAR_FAR &&
           visitor.getCalculatedNearPlane() <= visitor.getCalculatedFarPlane();
}

void SceneView::collateReferencesToDependentCameras()
{
    for (RenderStage* stage : {_renderStage.get(), _renderStageLeft.get(), _renderStageRight.get()})
        if (stage) stage->collateReferencesToDependentCameras();
}

void SceneView::clearReferencesToDependentCameras()
{
    for (RenderStage* stage : {_renderStage.get(), _renderStageLeft.get(), _renderStageRight.get()})
        if (stage) stage->clearReferencesToDependentCameras();
}

bool SceneView::getStats(Statistics& stats)
{
    const auto add = [&](const RenderStage* stage) { return stage && stage->getStats(stats); };
    if (!cullsBothEyes()) return add(_renderStage.get());
    const bool foundLeft = add(_renderStageLeft.get());
    return add(_renderStageRight.get()) || foundLeft;
}

} // namespace osgUtil
