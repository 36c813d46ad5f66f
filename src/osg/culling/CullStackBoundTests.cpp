#include <osg/CullStack>

#include "osg/culling/BoundTests.h"

namespace osg
{

// Only the planes that are still in doubt are brought into local coordinates.
template<class Bound> bool CullStack::isOutsideFrustum(const Bound& bound)
{
    _straddledPlanes = _activePlanes;
    if (!_activePlanes) return false;

    const Polytope::PlaneList& planes = _projectionCullingStack.back().getFrustum().getPlaneList();
    // An application may have taken planes away.
    if (planes.size() < 32) _straddledPlanes &= (1u << planes.size()) - 1;
    return isOutsidePlanes(bound, _straddledPlanes,
                           [&](unsigned index) { return _frame->modelView->postMult(planes[index].asVec4()); });
}

bool CullStack::testNode(const Node& node)
{
    if (node.isCullingActive()) return testSphere(node.getBound());

    _straddledPlanes = _activePlanes;
    if (_back_modelviewCullingStack) _back_modelviewCullingStack->resetCullingMask();
    return false;
}

bool CullStack::testSphere(const BoundingSphere& sphere)
{
    if (_back_modelviewCullingStack) return _back_modelviewCullingStack->isCulled(sphere);
    if (isOutsideFrustum(sphere)) return true;
    return _frame->smallFeatureSize != 0 && isSmallerThan(_frame->smallFeatureSize, sphere, getLocalPixelSizeVector());
}

bool CullStack::testBox(const BoundingBox& box)
{
    if (!box.valid()) return false;
    return _back_modelviewCullingStack ? _back_modelviewCullingStack->isCulled(box) : isOutsideFrustum(box);
}

} // namespace osg
