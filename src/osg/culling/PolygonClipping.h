#pragma once

#include <osg/Plane>

#include <vector>

namespace osg
{

using ConvexOutline = std::vector<Vec3d>;

/// Keeps the part of a convex polygon that is on or above a plane (Sutherland and Hodgman). One corner is a point and
/// two are a line. The scratch list only saves allocations.
inline void clipOutline(ConvexOutline& outline, const Plane& plane, ConvexOutline& scratch)
{
    scratch.clear();
    for (std::size_t i = 0; i < outline.size(); ++i)
    {
        const Vec3d& from = outline[i];
        const Vec3d& to = outline[(i + 1) % outline.size()];
        const double fromHeight = plane.distance(from), toHeight = plane.distance(to);
        if (fromHeight >= 0) scratch.push_back(from);
        if (fromHeight * toHeight < 0) scratch.push_back(from + (to - from) * (fromHeight / (fromHeight - toHeight)));
    }
    outline.swap(scratch);
}

/// The eye-space volume behind a convex outline in normalised device coordinates, as far as the far plane.
double volumeBehindOutline(const ConvexOutline& outline, const Matrix& projection);

} // namespace osg
