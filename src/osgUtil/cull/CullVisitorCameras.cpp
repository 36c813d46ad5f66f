#include <osgUtil/CullVisitor>

#include "osgUtil/cull/CameraStageCache.h"
#include "osgUtil/cull/DepthRangeScope.h"
#include "osgUtil/cull/SecondaryPass.h"

#include <osg/StateSetSwitchNode>

#include <algorithm>

namespace osgUtil
{
namespace
{

/// The node under another root that has the same path of StateSets.
StateGraph* copyStatePath(const StateGraph* graph, StateGraph& root)
{
    if (!graph) return &root;
    StateGraph* parent = copyStatePath(graph->_parent, root);
    return graph->getStateSet() ? parent->find_or_insert(graph->getStateSet()) : parent;
}

void inheritStageSettings(RenderStage& stage, osg::Camera& camera, RenderStage& outer)
{
    const auto inherits = [&](osg::CullSettings::VariablesMask bit) {
        return (camera.getInheritanceMask() & bit) != 0;
    };
    stage.setClearMask(inherits(osg::Camera::CLEAR_MASK) ? outer.getClearMask() : camera.getClearMask());
    stage.setClearColor(inherits(osg::Camera::CLEAR_COLOR) ? outer.getClearColor() : camera.getClearColor());
    stage.setClearStencil(camera.getClearStencil());
    stage.setClearDepth(camera.getClearDepth());
    stage.setClearAccum(camera.getClearAccum());

    if (inherits(osg::Camera::DRAW_BUFFER))
        stage.setDrawBuffer(outer.getDrawBuffer(), outer.getDrawBufferApplyMask());
    else
        stage.setDrawBuffer(camera.getDrawBuffer());
    if (inherits(osg::Camera::READ_BUFFER))
        stage.setReadBuffer(outer.getReadBuffer(), outer.getReadBufferApplyMask());
    else
        stage.setReadBuffer(camera.getReadBuffer());

    stage.setViewport(camera.getViewport() ? camera.getViewport() : outer.getViewport());
    stage.setColorMask(camera.getColorMask() ? camera.getColorMask() : outer.getColorMask());
}

} // namespace

void CullVisitor::pushCameraMatrices(const osg::Camera& camera)
{
    const auto combine = [&](const osg::Matrix& own, const osg::Matrix& outer) {
        if (camera.getReferenceFrame() != osg::Transform::RELATIVE_RF) return createOrReuseMatrix(own);
        return createOrReuseMatrix(camera.getTransformOrder() == osg::Camera::PRE_MULTIPLY ? own * outer : outer * own);
    };
    pushProjectionMatrix(combine(camera.getProjectionMatrix(), *getProjectionMatrix()));
    pushModelViewMatrix(combine(camera.getViewMatrix(), peekModelView()), camera.getReferenceFrame());
}

RenderStage& CullVisitor::startCameraStage(osg::Camera& camera)
{
    RenderStage& stage = stageOfCamera(camera, *this);
    _cameraStages.emplace_back(&stage);
    stage.reset();
    stage.setCamera(&camera);
    // A node of a state graph belongs to one bin, so each stage needs a graph of its own.
    if (!stage.getStateGraph())
        stage.setStateGraph(_rootStateGraph ? _rootStateGraph->cloneStateGraph() : new StateGraph);
    stage.getStateGraph()->clean();
    return stage;
}

void CullVisitor::cullIntoStage(osg::Camera& camera, const osg::Matrix& outerModelView)
{
    RenderStage& outer = *getCurrentRenderStage();
    RenderStage& stage = startCameraStage(camera);
    inheritStageSettings(stage, camera, outer);
    stage.setInheritedPositionalStateContainer(outer.getPositionalStateContainer());
    stage.setInheritedPositionalStateContainerMatrix(osg::Matrix::inverse(outerModelView) * peekModelView());
    // A copy, because State holds on to it, which would take the leaves' matrix out of the pool.
    stage.setInitialViewMatrix(createOrReuseMatrix(peekModelView()));

    osg::ref_ptr<StateGraph> outerRoot = std::exchange(_rootStateGraph, stage.getStateGraph());
    StateGraph* outerGraph = std::exchange(_currentStateGraph, copyStatePath(_currentStateGraph, *_rootStateGraph));
    RenderBin* outerBin = std::exchange(_currentRenderBin, &stage);
    handle_cull_callbacks_and_traverse(camera);
    _rootStateGraph->prune();
    _rootStateGraph = std::move(outerRoot);
    _currentStateGraph = outerGraph;
    _currentRenderBin = outerBin;

    if (camera.getRenderOrder() == osg::Camera::PRE_RENDER)
        outer.addPreRenderStage(&stage, camera.getRenderOrderNum());
    else
        outer.addPostRenderStage(&stage, camera.getRenderOrderNum());
}

void CullVisitor::apply(osg::Camera& camera)
{
    const auto isOwn = [&](const osg::ref_ptr<RenderStage>& stage) { return stage->getCamera() == &camera; };
    if (const osg::Camera* pass = SecondaryPass::currentCamera();
        pass && pass != &camera && std::ranges::any_of(_cameraStages, isOwn))
        return;

    const osg::CullSettings outerSettings(*this);
    const osg::Node::NodeMask outerMask = _traversalMask;
    const int outerSlot = _cameraSlot;
    setCullSettings(camera);
    inheritCullSettings(outerSettings, camera.getInheritanceMask());
    if (!(camera.getInheritanceMask() & CULL_MASK)) _traversalMask = camera.getCullMask();
    if (const int slot = osg::StateSetSwitchNode::getCameraSlot(camera); slot >= 0) _cameraSlot = slot;

    const bool hasStateSet = camera.getStateSet(), hasViewport = camera.getViewport();
    if (hasStateSet) pushStateSet(camera.getStateSet());
    if (hasViewport) pushViewport(camera.getViewport());
    {
        const DepthRangeScope ownRange(*this);
        const osg::Matrix& outerModelView = peekModelView();
        pushCameraMatrices(camera);
        if (camera.getRenderOrder() == osg::Camera::NESTED_RENDER)
            handle_cull_callbacks_and_traverse(camera);
        else
            cullIntoStage(camera, outerModelView);
        popModelViewMatrix();
        popProjectionMatrix();
    }
    if (hasViewport) popViewport();
    if (hasStateSet) popStateSet();

    _cameraSlot = outerSlot;
    _traversalMask = outerMask;
    setCullSettings(outerSettings);
}

} // namespace osgUtil
