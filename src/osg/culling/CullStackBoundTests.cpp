#include <osg/CullStack>

#include <bit>
#include <cmath>

namespace osg
{

// Only the planes that are still in doubt are brought into local coordinates, and they are left unnormalised.
// The classifier returns -1 for outside, 1 for inside and 0 for both.
template<class Classify> bool CullStack::isOutsideFrustum(Classify classify)
{
    _straddledPlanes = _activePlanes;
    if (!_activePlanes) return false;

    const Polytope::PlaneList& planes = _projectionCullingStack.back().getFrustum().getPlaneList();
    for (unsigned int pending = _activePlanes; pending; pending &= pending - 1)
    {
        const unsigned int index = std::countr_zero(pending);
        if (index >= planes.size()) break;
        const int side = classify(_frame->modelView->postMult(planes[index].asVec4()));
        if (side < 0) return true;
        _straddledPlanes ^= unsigned(side) << index;
    }
    return false;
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

    const Vec4d center(sphere.center(), 1);
    const double squaredRadius = square(double(sphere.radius()));
    const auto classify = [&](const Vec4d& plane) {
        const double height = plane * center;
        if (!(square(height) > squaredRadius * (square(plane.x()) + square(plane.y()) + square(plane.z())))) return 0;
        return height < 0 ? -1 : 1;
    };
    if (isOutsideFrustum(classify)) return true;

    const float leastSize = _frame->smallFeatureSize;
    return leastSize != 0 && sphere.radius() < leastSize * (sphere.center() * getLocalPixelSizeVector());
}

bool CullStack::testBox(const BoundingBox& box)
{
    if (!box.valid()) return false;
    if (_back_modelviewCullingStack) return _back_modelviewCullingStack->isCulled(box);

    const auto classify = [&](const Vec4d& plane) {
        double lowest = plane.w(), highest = plane.w();
        for (int axis = 0; axis < 3; ++axis)
        {
            const double a = plane[axis] * box._min[axis], b = plane[axis] * box._max[axis];
            lowest += minimum(a, b);
            highest += maximum(a, b);
        }
        return highest < 0 ? -1 : int(lowest > 0);
    };
    return isOutsideFrustum(classify);
}

} // namespace osg
