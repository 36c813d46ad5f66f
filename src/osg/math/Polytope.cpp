#include <osg/Polytope>

#include <algorithm>
#include <array>
#include <bit>

namespace osg
{

namespace
{

constexpr std::size_t maxMaskedPlanes = 32;

Polytope::ClippingMask maskOfFirst(std::size_t count) { return count >= maxMaskedPlanes ? ~0u : (1u << count) - 1; }

/// Calls the function for each plane that the mask selects, for as long as it returns true.
template<class Planes, class Function> bool allSelected(Planes& planes, Polytope::ClippingMask mask, Function function)
{
    for (mask &= maskOfFirst(planes.size()); mask; mask &= mask - 1)
        if (!function(planes[std::countr_zero(mask)])) return false;
    return true;
}

/// A triangle as planes cut it down. Each cut adds at most one corner.
class ClippedTriangle
{
public:
    ClippedTriangle(const Vec3d& a, const Vec3d& b, const Vec3d& c) : _corners{a, b, c} {}

    /// Returns false once nothing is left.
    bool keepAbove(const Plane& plane)
    {
        const Corners old = _corners;
        const std::size_t oldCount = _count;
        _count = 0;
        for (std::size_t i = 0; i < oldCount; ++i)
        {
            const Vec3d &from = old[i], &to = old[(i + 1) % oldCount];
            const double fromHeight = plane.distance(from), toHeight = plane.distance(to);
            if (fromHeight >= 0) add(from);
            if (fromHeight * toHeight < 0) add(from + (to - from) * (fromHeight / (fromHeight - toHeight)));
        }
        return _count > 0;
    }

private:
    using Corners = std::array<Vec3d, 3 + maxMaskedPlanes>;

    void add(const Vec3d& corner)
    {
        // Rounding can make a sliver cross a plane more than twice.
        if (_count < _corners.size()) _corners[_count++] = corner;
    }

    Corners _corners;
    std::size_t _count = 3;
};

} // namespace

void Polytope::setupMask()
{
    _resultMask = maskOfFirst(_planeList.size());
    pushCurrentMask();
}

void Polytope::clear() { set({}); }

void Polytope::set(const PlaneList& pl)
{
    _planeList = pl;
    setupMask();
}

void Polytope::add(const Plane& pl)
{
    _planeList.push_back(pl);
    setupMask();
}

void Polytope::flip()
{
    for (Plane& plane : _planeList) plane.flip();
}

void Polytope::setToUnitFrustum(bool withNear, bool withFar)
{
    _planeList.assign({Plane(1, 0, 0, 1), Plane(-1, 0, 0, 1), Plane(0, 1, 0, 1), Plane(0, -1, 0, 1)});
    if (withNear) _planeList.emplace_back(0, 0, 1, 1);
    if (withFar) _planeList.emplace_back(0, 0, -1, 1);
    setupMask();
}

void Polytope::setToBoundingBox(const BoundingBox& bb)
{
    _planeList.clear();
    for (int axis = 0; axis < 3; ++axis)
    {
        Vec3d rising, falling;
        rising[axis] = 1;
        falling[axis] = -1;
        _planeList.emplace_back(rising, -bb._min[axis]);
        _planeList.emplace_back(falling, bb._max[axis]);
    }
    setupMask();
}

void Polytope::setAndTransformProvidingInverse(const Polytope& pt, const Matrix& matrix)
{
    _referenceVertexList = pt._referenceVertexList;

    // Packing from the front is safe even when pt is this polytope.
    _planeList.resize(pt._planeList.size());
    std::size_t count = 0;
    allSelected(pt._planeList, pt.getCurrentMask(), [&](Plane plane) {
        plane.transformProvidingInverse(matrix);
        _planeList[count++] = plane;
        return true;
    });
    _planeList.resize(count);
    getCurrentMask() = _resultMask = maskOfFirst(count);
}

void Polytope::transformProvidingInverse(const Matrix& matrix)
{
    if (!getCurrentMask()) return;
    _resultMask = getCurrentMask();
    allSelected(_planeList, _resultMask, [&](Plane& plane) {
        plane.transformProvidingInverse(matrix);
        return true;
    });
}

bool Polytope::contains(const Vec3& v) const
{
    return allSelected(_planeList, getCurrentMask(), [&](const Plane& plane) { return !(plane.distance(v) < 0); });
}

bool Polytope::contains(const std::vector<Vec3>& vertices)
{
    _resultMask = getCurrentMask();
    return !_resultMask || std::ranges::any_of(vertices, [this](const Vec3& vertex) { return contains(vertex); });
}

bool Polytope::contains(const Vec3f& v0, const Vec3f& v1, const Vec3f& v2) const
{
    ClippedTriangle triangle(v0, v1, v2);
    return allSelected(_planeList, getCurrentMask(), [&](const Plane& plane) { return triangle.keepAbove(plane); });
}

} // namespace osg
