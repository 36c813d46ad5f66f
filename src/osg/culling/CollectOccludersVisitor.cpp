#include <osg/CollectOccludersVisitor>

#include "osg/culling/EyeDistances.h"

#include <osg/LOD>
#include <osg/OccluderNode>
#include <osg/Projection>
#include <osg/Switch>

#include <algorithm>

namespace osg
{

CollectOccludersVisitor::CollectOccludersVisitor() : NodeVisitor(COLLECT_OCCLUDER_VISITOR, TRAVERSE_ACTIVE_CHILDREN)
{
    setCullingMode(VIEW_FRUSTUM_CULLING | SMALL_FEATURE_CULLING);
}

CollectOccludersVisitor::~CollectOccludersVisitor() = default;

void CollectOccludersVisitor::reset()
{
    _occluderSet.clear();
    CullStack::reset();
}

float CollectOccludersVisitor::getDistanceToEyePoint(const Vec3& position, bool withLODScale) const
{
    return scaleDistance((getEyeLocal() - position).length(), *this, withLODScale);
}

float CollectOccludersVisitor::getDistanceToViewPoint(const Vec3& position, bool withLODScale) const
{
    return scaleDistance((getViewPointLocal() - position).length(), *this, withLODScale);
}

float CollectOccludersVisitor::getDistanceFromEyePoint(const Vec3& position, bool withLODScale) const
{
    return scaleDistance(eyeDepth(position, peekModelView()), *this, withLODScale);
}

// Cull callbacks expect a CullVisitor, so they are not run.
void CollectOccludersVisitor::handle_cull_callbacks_and_traverse(Node& node)
{
    if (node.getNumChildrenWithOccluderNodes() > 0) traverse(node);
}

void CollectOccludersVisitor::handle_cull_callbacks_and_accept(Node& node, Node* acceptNode)
{
    if (node.getNumChildrenWithOccluderNodes() > 0) acceptNode->accept(*this);
}

void CollectOccludersVisitor::apply(Node& node)
{
    if (node.getNumChildrenWithOccluderNodes() == 0 || isCulled(node)) return;
    pushCurrentMask();
    traverse(node);
    popCurrentMask();
}

void CollectOccludersVisitor::apply(Transform& node)
{
    if (node.getNumChildrenWithOccluderNodes() == 0 || isCulled(node)) return;
    pushTransform(node, this);
    traverse(node);
    popModelViewMatrix();
}

void CollectOccludersVisitor::apply(Projection& node)
{
    pushProjectionMatrix(createOrReuseMatrix(node.getMatrix()));
    handle_cull_callbacks_and_traverse(node);
    popProjectionMatrix();
}

void CollectOccludersVisitor::apply(Switch& node) { apply(static_cast<Group&>(node)); }

void CollectOccludersVisitor::apply(LOD& node) { apply(static_cast<Group&>(node)); }

void CollectOccludersVisitor::apply(OccluderNode& node)
{
    if (isCulled(node)) return;
    pushCurrentMask();
    ShadowVolumeOccluder shadow;
    if (node.getOccluder() && shadow.computeOccluder(_nodePath, *node.getOccluder(), *this, _createDrawables) &&
        shadow.getVolume() > _minimumShadowOccluderVolume)
        _occluderSet.insert(std::move(shadow));
    handle_cull_callbacks_and_traverse(node);
    popCurrentMask();
}

void CollectOccludersVisitor::removeOccludedOccluders()
{
    std::vector<ShadowVolumeOccluder> kept;
    const auto isHidden = [&](const Polytope& shadow) {
        const Polytope::VertexList& outline = shadow.getReferenceVertexList();
        return std::ranges::any_of(kept, [&](ShadowVolumeOccluder& larger) { return larger.contains(outline); });
    };
    for (ShadowVolumeOccluder occluder : _occluderSet)
    {
        if (kept.size() == _maximumNumberOfActiveOccluders) break;
        if (isHidden(occluder.getOccluder())) continue;
        std::erase_if(occluder.getHoleList(), isHidden);
        kept.push_back(std::move(occluder));
    }
    _occluderSet = ShadowVolumeOccluderSet(kept.begin(), kept.end());
}

} // namespace osg
