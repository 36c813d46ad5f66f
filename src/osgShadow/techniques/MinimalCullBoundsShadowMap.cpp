#include <osgShadow/MinimalCullBoundsShadowMap>

#include "osgShadow/core/Bounds.h"

#include <algorithm>
#include <cstring>

namespace osgShadow
{
namespace
{
template<class Test> unsigned dropLeaves(std::vector<osgUtil::RenderLeaf*>& leaves, Test isDropped)
{
    std::ranges::replace_if(
        leaves, [&](osgUtil::RenderLeaf* leaf) { return leaf && isDropped(leaf); }, nullptr);
    return leaves.size() - std::ranges::count(leaves, nullptr);
}

osg::BoundingBox boundsOfLeaf(const osgUtil::RenderLeaf& leaf, const osg::Matrix& fromClip)
{
    osg::Matrix matrix = leaf._projection ? *leaf._projection * fromClip : fromClip;
    if (leaf._modelview) matrix.preMult(*leaf._modelview);
    osg::BoundingBox own = leaf._drawable->getBoundingBox(), result;
    if (core::movesVertices(leaf._parent)) own = core::withRoomToMove(own);
    for (unsigned corner = 0; own.valid() && corner < 8; ++corner)
        result.expandBy(osg::Vec3d(own.corner(corner)) * matrix);
    return result;
}
} // namespace

MinimalCullBoundsShadowMap::MinimalCullBoundsShadowMap() = default;

MinimalCullBoundsShadowMap::MinimalCullBoundsShadowMap(const MinimalCullBoundsShadowMap& other,
                                                       const osg::CopyOp& copyop)
    : BaseClass(other, copyop)
{}

MinimalCullBoundsShadowMap::~MinimalCullBoundsShadowMap() = default;

void MinimalCullBoundsShadowMap::ViewData::init(ThisClass* technique, osgUtil::CullVisitor* visitor)
{
    BaseClass::ViewData::init(technique, visitor);
}

void MinimalCullBoundsShadowMap::ViewData::cullShadowReceivingScene()
{
    _earlierLeaves.clear();
    _leaves.clear();
    GetRenderLeaves(_cv->getCurrentRenderStage(), _earlierLeaves);
    BaseClass::ViewData::cullShadowReceivingScene();
    GetRenderLeaves(_cv->getCurrentRenderStage(), _leaves);
    RemoveOldRenderLeaves(_leaves, _earlierLeaves);
    RemoveIgnoredRenderLeaves(_leaves);
}

void MinimalCullBoundsShadowMap::ViewData::aimShadowCastingCamera(const osg::Light* light, const osg::Vec4& position,
                                                                  const osg::Vec3& direction, const osg::Vec3& up)
{
    const osg::Matrix& toScene = *_modellingSpaceToWorldPtr;
    osg::Matrix clipToModelling =
        osg::Matrix::inverse(*_cv->getProjectionMatrix()) * osg::Matrix::inverse(toScene * *_cv->getModelViewMatrix());
    osg::Polytope receivers;
    _sceneReceivingShadowPolytope.getPolytope(receivers);
    receivers.transformProvidingInverse(toScene);
    cutScenePolytope(toScene, osg::Matrix::inverse(toScene),
                     core::thickened(ComputeRenderLeavesBounds(_leaves, clipToModelling, receivers)));
    BaseClass::ViewData::aimShadowCastingCamera(light, position, direction, up);
}

void MinimalCullBoundsShadowMap::ViewData::GetRenderLeaves(osgUtil::RenderBin* bin, RenderLeafList& leaves)
{
    for (const auto& [number, inner] : bin->getRenderBinList()) GetRenderLeaves(inner.get(), leaves);
    leaves.insert(leaves.end(), bin->getRenderLeafList().begin(), bin->getRenderLeafList().end());
    for (const osgUtil::StateGraph* graph : bin->getStateGraphList())
        for (const osg::ref_ptr<osgUtil::RenderLeaf>& leaf : graph->_leaves) leaves.push_back(leaf.get());
}

unsigned MinimalCullBoundsShadowMap::ViewData::RemoveOldRenderLeaves(RenderLeafList& leaves, RenderLeafList& old)
{
    std::ranges::sort(old);
    return dropLeaves(leaves, [&](osgUtil::RenderLeaf* leaf) { return std::ranges::binary_search(old, leaf); });
}

unsigned MinimalCullBoundsShadowMap::ViewData::RemoveIgnoredRenderLeaves(RenderLeafList& leaves)
{
    return dropLeaves(leaves, [](const osgUtil::RenderLeaf* leaf) {
        const osg::Drawable* drawable = leaf->getDrawable();
        return !drawable || !drawable->getBoundingBox().valid() || std::strstr(drawable->className(), "LightPoint");
    });
}

osg::BoundingBox MinimalCullBoundsShadowMap::ViewData::ComputeRenderLeavesBounds(RenderLeafList& leaves,
                                                                                 osg::Matrix& projectionToWorld)
{
    osg::Polytope everywhere;
    return ComputeRenderLeavesBounds(leaves, projectionToWorld, everywhere);
}

osg::BoundingBox MinimalCullBoundsShadowMap::ViewData::ComputeRenderLeavesBounds(RenderLeafList& leaves,
                                                                                 osg::Matrix& projectionToWorld,
                                                                                 osg::Polytope& polytope)
{
    osg::BoundingBox all;
    for (const osgUtil::RenderLeaf* leaf : leaves)
    {
        if (!leaf || !leaf->_drawable) continue;
        const osg::BoundingBox box = boundsOfLeaf(*leaf, projectionToWorld);
        if (box.valid() && polytope.contains(box)) all.expandBy(box);
    }
    return all;
}
} // namespace osgShadow
