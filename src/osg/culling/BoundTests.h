// The tests that decide what is in view, for the walk over nodes and the walk over flat arrays alike.
#pragma once

#include <osg/BoundingBox>
#include <osg/Polytope>

#include <bit>

namespace osg
{
/// These return -1 for outside, 1 for inside and 0 for both. The plane need not be normalised.
inline int sideOfPlane(const Vec4d& plane, const BoundingSphere& sphere)
{
    const double height = plane * Vec4d(sphere.center(), 1);
    const double squaredScale = square(plane.x()) + square(plane.y()) + square(plane.z());
    if (!(square(height) > square(double(sphere.radius())) * squaredScale)) return 0;
    return height < 0 ? -1 : 1;
}

inline int sideOfPlane(const Vec4d& plane, const BoundingBox& box)
{
    double lowest = plane.w(), highest = plane.w();
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis)
    {
        const double a = plane[axis] * box._min[axis], b = plane[axis] * box._max[axis];
        lowest += minimum(a, b);
        highest += maximum(a, b);
    }
    return highest < 0 ? -1 : int(lowest > 0);
}

/// Tests the planes that have a bit in `doubtful`, and clears the bits of those that the bound is inside.
/// localPlane(i) gives a plane in the bound's coordinates.
template<class Bound, class LocalPlane>
bool isOutsidePlanes(const Bound& bound, unsigned& doubtful, LocalPlane localPlane)
{
    for (unsigned pending = doubtful; pending; pending &= pending - 1)
    {
        const unsigned index = std::countr_zero(pending);
        const int side = sideOfPlane(localPlane(index), bound);
        if (side < 0) return true;
        doubtful ^= unsigned(side) << index;
    }
    return false;
}

inline bool isSmallerThan(float pixels, const BoundingSphere& sphere, const Vec4& pixelSizeVector)
{
    return sphere.radius() < pixels * (sphere.center() * pixelSizeVector);
}

struct DepthRange
{
    double nearest = FLT_MAX;
    double farthest = -FLT_MAX;
};

inline DepthRange depthsOfBox(const BoundingBox& box, const Matrix& modelView)
{
    DepthRange range{-modelView(3, 2), -modelView(3, 2)};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis)
    {
        const double a = box._min[axis] * modelView(axis, 2), b = box._max[axis] * modelView(axis, 2);
        range.nearest -= std::max(a, b);
        range.farthest -= std::min(a, b);
    }
    return range;
}
} // namespace osg
