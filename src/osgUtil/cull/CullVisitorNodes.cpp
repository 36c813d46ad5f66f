#include <osgUtil/CullVisitor>

#include "osg/culling/EyeDistances.h"
#include "osg/util/WarnOnce.h"
#include "osgUtil/cull/DepthRangeScope.h"

#include <osg/Billboard>
#include <osg/ClipNode>
#include <osg/LOD>
#include <osg/LightSource>
#include <osg/OccluderNode>
#include <osg/OcclusionQueryNode>
#include <osg/Projection>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>
#include <osg/TexGenNode>

namespace osgUtil
{
namespace
{

/// The matrix that places a node's positional state; null stands for eye coordinates.
template<class Node> osg::RefMatrix* placementOf(const Node& node, CullVisitor& visitor)
{
    return node.getReferenceFrame() == Node::RELATIVE_RF ? visitor.getModelViewMatrix() : nullptr;
}

} // namespace

void CullVisitor::apply(osg::Node& node) { traverseVisible(node, node.getStateSet()); }

void CullVisitor::apply(osg::Group& node) { traverseVisible(node, node.getStateSet()); }

void CullVisitor::apply(osg::Geode& node) { traverseVisible(node, node.getStateSet()); }

void CullVisitor::apply(osg::LOD& node) { traverseVisible(node, node.getStateSet()); }

void CullVisitor::apply(osg::Switch& node) { apply(static_cast<osg::Group&>(node)); }

void CullVisitor::apply(osg::StateSetSwitchNode& node)
{
    traverseVisible(node, node.selectStateSet(_traversalMask, _cameraSlot));
}

void CullVisitor::apply(osg::Transform& node)
{
    if (isCulled(node)) return;
    pushTransform(node, this);
    traverseInState(node, node.getStateSet());
    popModelViewMatrix();
}

void CullVisitor::apply(osg::Projection& node)
{
    const DepthRangeScope ownRange(*this);
    pushProjectionMatrix(createOrReuseMatrix(node.getMatrix()));
    traverseInState(node, node.getStateSet());
    popProjectionMatrix();
}

void CullVisitor::apply(osg::OccluderNode& node)
{
    disableAndPushOccludersCurrentMask(_nodePath);
    traverseVisible(node, node.getStateSet());
    popOccludersCurrentMask(_nodePath);
}

void CullVisitor::apply(osg::OcclusionQueryNode& node)
{
    if (isCulled(node)) return;
    pushCurrentMask();
    if (node.getStateSet()) pushStateSet(node.getStateSet());
    const osg::Camera* camera = getCurrentCamera();
    if (node.getPassed(camera, *this)) handle_cull_callbacks_and_traverse(node);
    node.traverseQuery(camera, *this);
    node.traverseDebug(*this);
    if (node.getStateSet()) popStateSet();
    popCurrentMask();
}

void CullVisitor::apply(osg::ClearNode& node)
{
    RenderStage& stage = *getCurrentRenderStage();
    stage.setClearMask(node.getRequiresClear() ? node.getClearMask() : 0);
    if (node.getRequiresClear()) stage.setClearColor(node.getClearColor());
    traverseInState(node, node.getStateSet());
}

void CullVisitor::apply(osg::LightSource& node)
{
    addPositionedAttribute(placementOf(node, *this), node.getLight());
    traverseInState(node, node.getStateSet());
}

void CullVisitor::apply(osg::ClipNode& node)
{
    for (const auto& plane : node.getClipPlaneList()) addPositionedAttribute(placementOf(node, *this), plane.get());
    traverseInState(node, node.getStateSet());
}

void CullVisitor::apply(osg::TexGenNode& node)
{
    addPositionedTextureAttribute(node.getTextureUnit(), placementOf(node, *this), node.getTexGen());
    traverseInState(node, node.getStateSet());
}

/// Returns true if the callback drops the drawable.
bool CullVisitor::runDrawableCullCallback(osg::Drawable& drawable)
{
    osg::Callback& callback = *drawable.getCullCallback();
    if (const osg::DrawableCullCallback* test = callback.asDrawableCullCallback())
        return test->cull(this, &drawable, &_renderInfo);
    callback.run(&drawable, this);
    return false;
}

void CullVisitor::reportLostDrawable(const osg::Drawable& drawable)
{
    osg::warnOnce("Drawable \"" + drawable.getName() +
                  "\" is not drawn: its bound or a matrix above it is not a number.");
}

void CullVisitor::apply(osg::Drawable& drawable)
{
    if (drawable.getCullCallback() && runDrawableCullCallback(drawable)) return;
    const osg::BoundingBox& box = drawable.getBoundingBox();
    if (isCulled(box) && drawable.isCullingActive()) return;

    const osg::Matrix& modelView = peekModelView();
    const float depth = box.valid() ? osg::eyeDepth(box.center(), modelView) : 0;
    if (osg::isNaN(depth)) return reportLostDrawable(drawable);
    if (_computeNearFar != DO_NOT_COMPUTE_NEAR_FAR && !updateCalculatedNearFar(modelView, drawable)) return;

    if (_back_modelviewCullingStack)
        addLeafInStateFrustums(drawable, depth);
    else
        addLeafWithOwnState(drawable, getModelViewMatrix(), depth);
}

void CullVisitor::addLeafWithOwnState(osg::Drawable& drawable, osg::RefMatrix* matrix, float depth)
{
    const osg::StateSet* stateset = drawable.getStateSet();
    if (stateset) pushStateSet(stateset);
    addDrawableAndDepth(&drawable, matrix, depth);
    if (stateset) popStateSet();
}

void CullVisitor::addLeafInStateFrustums(osg::Drawable& drawable, float depth)
{
    const StateGraph* outer = _currentStateGraph;
    if (drawable.getStateSet()) pushStateSet(drawable.getStateSet());
    for (auto& [stateset, volume] : getCurrentCullingSet().getStateFrustumList())
        if (volume.contains(drawable.getBoundingBox())) pushStateSet(stateset.get());
    addDrawableAndDepth(&drawable, getModelViewMatrix(), depth);
    while (_currentStateGraph != outer) popStateSet();
}

void CullVisitor::apply(osg::Billboard& node)
{
    if (isCulled(node)) return;
    const osg::StateSet* stateset = node.getStateSet();
    if (stateset) pushStateSet(stateset);

    for (unsigned int i = 0; i < node.getNumDrawables(); ++i)
    {
        osg::Drawable* drawable = node.getDrawable(i);
        if (!drawable || !validNodeMask(*drawable)) continue;
        if (drawable->getCullCallback() && runDrawableCullCallback(*drawable)) continue;

        const osg::Vec3 position = i < node.getPositionList().size() ? node.getPosition(i) : osg::Vec3();
        const float depth = osg::eyeDepth(position, peekModelView());
        if (osg::isNaN(depth)) continue;
        osg::RefMatrix* turned = createOrReuseMatrix(peekModelView());
        node.computeMatrix(*turned, getEyeLocal(), position);
        if (_computeNearFar != DO_NOT_COMPUTE_NEAR_FAR) updateCalculatedNearFar(*turned, *drawable, true);
        addLeafWithOwnState(*drawable, turned, depth);
    }
    if (stateset) popStateSet();
}

} // namespace osgUtil
