#include <osg/CullingSet>

#include <algorithm>
#include <cmath>

namespace osg
{

CullingSet::CullingSet() = default;
CullingSet::CullingSet(const CullingSet&) = default;
CullingSet& CullingSet::operator=(const CullingSet&) = default;
CullingSet::~CullingSet() = default;

CullingSet::CullingSet(const CullingSet& other, const Matrix& matrix, const Vec4& pixelSizeVector)
{
    set(other, matrix, pixelSizeVector);
}

void CullingSet::set(const CullingSet& other) { *this = other; }

void CullingSet::set(const CullingSet& other, const Matrix& matrix, const Vec4& pixelSizeVector)
{
    set(other);
    setPixelSizeVector(pixelSizeVector);
    _frustum.transformProvidingInverse(matrix);
    for (StateFrustumPair& pair : _stateFrustumList) pair.second.transformProvidingInverse(matrix);
    for (ShadowVolumeOccluder& occluder : _occluderList) occluder.transformProvidingInverse(matrix);
    resetCullingMask();
}

template<class Bound> bool CullingSet::isHidden(const Bound& bound)
{
    if ((_mask & VIEW_FRUSTUM_CULLING) && !_frustum.contains(bound)) return true;
    return (_mask & SHADOW_OCCLUSION_CULLING) &&
           std::ranges::any_of(_occluderList, [&](ShadowVolumeOccluder& occluder) { return occluder.contains(bound); });
}

bool CullingSet::isCulled(const std::vector<Vec3>& vertices) { return isHidden(vertices); }

bool CullingSet::isCulled(const BoundingBox& box) { return isHidden(box); }

bool CullingSet::isCulled(const BoundingSphere& sphere)
{
    const float leastRadius = _smallFeatureCullingPixelSize * (sphere.center() * _pixelSizeVector);
    return ((_mask & SMALL_FEATURE_CULLING) && sphere.radius() < leastRadius) || isHidden(sphere);
}

// State frustums are tested at drawables only, so their masks never narrow and need no stack.
void CullingSet::pushCurrentMask()
{
    _frustum.pushCurrentMask();
    std::ranges::for_each(_occluderList, &ShadowVolumeOccluder::pushCurrentMask);
}

void CullingSet::popCurrentMask()
{
    _frustum.popCurrentMask();
    std::ranges::for_each(_occluderList, &ShadowVolumeOccluder::popCurrentMask);
    resetCullingMask();
}

void CullingSet::resetCullingMask()
{
    const auto forget = [](Polytope& volume) { volume.setResultMask(volume.getCurrentMask()); };
    forget(_frustum);
    for (ShadowVolumeOccluder& occluder : _occluderList) forget(occluder.getOccluder());
}

void CullingSet::disableAndPushOccludersCurrentMask(NodePath& nodePath)
{
    for (ShadowVolumeOccluder& occluder : _occluderList)
    {
        if (occluder.getNodePath() != nodePath) continue;
        occluder.disableResultMasks();
        occluder.pushCurrentMask();
    }
}

void CullingSet::popOccludersCurrentMask(NodePath& nodePath)
{
    for (ShadowVolumeOccluder& occluder : _occluderList)
        if (occluder.getNodePath() == nodePath) occluder.popCurrentMask();
    resetCullingMask();
}

Vec4 CullingSet::computePixelSizeVector(const Viewport& viewport, const Matrix& projection, const Matrix& modelView)
{
    // How far a local unit along each axis moves a point across the window, before the division by w.
    const double halfSize[] = {viewport.width() / 2, viewport.height() / 2};
    double squaredScale = 0;
#pragma GCC unroll 2
    for (int axis = 0; axis < 2; ++axis)
    {
        const double across = halfSize[axis] * projection(axis, axis);
        const double along = halfSize[axis] * (projection(2, axis) + projection(2, 3));
#pragma GCC unroll 3
        for (int row = 0; row < 3; ++row)
            squaredScale += square(modelView(row, axis) * across + modelView(row, 2) * along);
    }

    const double perPixel = 1 / std::sqrt(2 * squaredScale);
    const double perDepth = projection(2, 3) * perPixel;
    return Vec4(modelView(0, 2) * perDepth, modelView(1, 2) * perDepth, modelView(2, 2) * perDepth,
                modelView(3, 2) * perDepth + modelView(3, 3) * projection(3, 3) * perPixel);
}

} // namespace osg
