#include "FlatCuller.h"

#include "osg/culling/BoundTests.h"
#include "osg/culling/EyeDistances.h"
#include "osg/culling/MatrixPool.h"
#include "osg/math/MatrixAlgebra.h"

#include <osg/StateSetSwitchNode>

namespace osgUtil
{
bool CullVisitor::FlatCuller::suits(const CullVisitor& visitor)
{
    return visitor.hasPlainFrustum() && visitor._traversalMode == TRAVERSE_ACTIVE_CHILDREN &&
           visitor._computeNearFar < COMPUTE_NEAR_FAR_USING_PRIMITIVES;
}

CullVisitor::FlatCuller::FlatCuller(CullVisitor& visitor, const osg::FlatGroup& flat)
    : _visitor(visitor), _flat(flat), _eyePlanes(visitor._projectionCullingStack.back().getFrustum().getPlaneList()),
      _leastSize(visitor.getLeastFeatureSize())
{}

void CullVisitor::FlatCuller::cull(const osg::FlatGroup::Run& run)
{
    Frame frame{_visitor.peekModelView()};
    _outermost = &frame;
    for (unsigned i = 0; i < _outermostPlanes.size(); ++i)
        if (_visitor.getActivePlanes() >> i & 1) _outermostPlanes[i] = frame.modelView.postMult(_eyePlanes[i].asVec4());
    _end = _flat.items() + run.endItem;
    cullItems(_flat.items() + run.firstItem, _end, frame, _visitor.getActivePlanes());
}

template<class Bound>
inline bool CullVisitor::FlatCuller::isOutside(const Bound& bound, const Frame& frame, unsigned& planes) const
{
    if (planes == 0) return false;
    if (&frame == _outermost)
        return osg::isOutsidePlanes(bound, planes, [&](unsigned index) { return _outermostPlanes[index]; });
    return osg::isOutsidePlanes(bound, planes,
                                [&](unsigned index) { return frame.modelView.postMult(_eyePlanes[index].asVec4()); });
}

inline bool CullVisitor::FlatCuller::isTooSmall(const osg::BoundingSphere& sphere, Frame& frame) const
{
    if (_leastSize == 0) return false;
    if (!frame.pixelSizeVector)
        frame.pixelSizeVector = osg::CullingSet::computePixelSizeVector(
            *_visitor.getViewport(), *_visitor.getProjectionMatrix(), frame.modelView);
    return osg::isSmallerThan(_leastSize, sphere, *frame.pixelSizeVector);
}

// Neighbours tend to have the same shape, and this many items on is the same place in one of 2, 3, 4 or 6 items.
inline const osg::FlatItem* CullVisitor::FlatCuller::laterItem(const Item& item) const
{
    constexpr std::ptrdiff_t lookAhead = 24;
    return _end - &item > lookAhead ? &item + lookAhead : nullptr;
}

const osg::StateSet* CullVisitor::FlatCuller::selectStateSet(const Item& item) const
{
    if (const Item* later = laterItem(item)) osg::prefetchPlacement<sizeof(osg::StateSetSwitchNode)>(later->node);
    return static_cast<const osg::StateSetSwitchNode*>(item.node)->selectStateSet(_visitor._traversalMask,
                                                                                  _visitor._cameraSlot);
}

inline void CullVisitor::FlatCuller::cullDrawable(const Item& item, Frame& frame, unsigned planes)
{
    // A leaf counts a reference to its drawable.
    if (const Item* later = laterItem(item)) osg::prefetch<sizeof(osg::Referenced)>(later->node);
    auto& drawable = static_cast<osg::Drawable&>(*item.node);
    float depth = 0;
    if (item.box.valid())
    {
        if (item.canBeCulled && isOutside(item.box, frame, planes)) return;
        depth = float(osg::eyeDepth(item.box.center(), frame.modelView));
        if (osg::isNaN(depth)) return reportLostDrawable(drawable);
        if (_visitor._computeNearFar != DO_NOT_COMPUTE_NEAR_FAR)
        {
            const osg::DepthRange range = osg::depthsOfBox(item.box, frame.modelView);
            if (!_visitor.widenDepthRange(range.nearest, range.farthest)) return;
        }
    }
    if (!frame.sharedMatrix)
        frame.sharedMatrix = &frame.modelView == &_visitor.peekModelView()
                                 ? _visitor.getModelViewMatrix()
                                 : osg::MatrixPool::copy(_visitor, frame.modelView);
    if (item.stateset) _visitor.pushStateSet(item.stateset);
    _visitor.addDrawableAndDepth(&drawable, frame.sharedMatrix, depth);
    if (item.stateset) _visitor.popStateSet();
}

inline bool CullVisitor::FlatCuller::continuesChain(const Item& item, bool hasTransform)
{
    if (item.size == 1 || item.kind == Item::Kind::Lod) return false;
    const Item& child = (&item)[1];
    return child.size + 1 == item.size && !(hasTransform && child.kind == Item::Kind::Transform);
}

[[gnu::noinline]] void CullVisitor::FlatCuller::cullLevels(const Item& lod, Frame& frame, unsigned planes)
{
    if (lod.size == 1) return;
    if (!frame.viewPoint) frame.viewPoint = _visitor.getReferenceViewPoint() * osg::Matrix::inverse(frame.modelView);
    const Item* level = &lod + 1;
    const float range = osg::scaleDistance((*frame.viewPoint - level->level.center).length(), _visitor, true);
    for (; level != &lod + lod.size; level += level->size)
        if (range >= level->level.nearest && range < level->level.farthest)
            cullItems(level + 1, level + level->size, frame, planes);
}

inline void CullVisitor::FlatCuller::cullChain(const Item* item, Frame& outer, unsigned planes, osg::Matrix& scratch)
{
    Frame inner{scratch};
    Frame* frame = &outer;
    unsigned pushed = 0;
    for (; _visitor._traversalMask & (_visitor._nodeMaskOverride | item->mask); ++item)
    {
        if (item->kind == Item::Kind::Drawable)
        {
            cullDrawable(*item, *frame, planes);
            break;
        }
        const osg::BoundingSphere& bound = item->sphere.bound;
        if (item->canBeCulled && (isOutside(bound, *frame, planes) || isTooSmall(bound, *frame))) break;

        const osg::StateSet* stateset = item->kind == Item::Kind::StateSwitch ? selectStateSet(*item) : item->stateset;
        if (stateset) _visitor.pushStateSet(stateset);
        pushed += stateset != nullptr;
        if (item->kind == Item::Kind::Transform)
        {
            osg::algebra::sumRows(_flat.matrixOf(*item).ptr(), outer.modelView.ptr(), scratch.ptr());
            frame = &inner;
        }
        if (continuesChain(*item, frame == &inner)) continue;

        item->kind == Item::Kind::Lod ? cullLevels(*item, *frame, planes)
                                      : cullItems(item + 1, item + item->size, *frame, planes);
        break;
    }
    for (; pushed > 0; --pushed) _visitor.popStateSet();
}

inline void CullVisitor::FlatCuller::cullChains(const Item* item, const Item* end, Frame& frame, unsigned planes)
{
    osg::Matrix scratch;
    for (; item != end; item += item->size) cullChain(item, frame, planes, scratch);
}

// These two inline the CullVisitor's steps too, which the unity build has in the same unit. That saves a sixth of a
// frame.
#if defined(__x86_64__) && defined(__GNUC__)
[[gnu::target("avx"), gnu::flatten, gnu::noinline]] void
CullVisitor::FlatCuller::cullItemsWithAvx(const Item* item, const Item* end, Frame& frame, unsigned planes)
{
    cullChains(item, end, frame, planes);
}
#endif

[[gnu::flatten, gnu::noinline]] void CullVisitor::FlatCuller::cullItems(const Item* item, const Item* end, Frame& frame,
                                                                        unsigned planes)
{
#if defined(__x86_64__) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx")) return cullItemsWithAvx(item, end, frame, planes);
#endif
    cullChains(item, end, frame, planes);
}
} // namespace osgUtil
