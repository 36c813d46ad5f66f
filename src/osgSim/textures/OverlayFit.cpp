#include "OverlayFit.h"

#include <osg/BoundingBox>
#include <osg/Plane>

#include <algorithm>
#include <cmath>
#include <vector>

namespace osgSim
{
namespace
{
using Points = std::vector<osg::Vec3d>;

/// Looks down on the overlay from above its bound, with y as near to `ahead` as it can be.
osg::Matrix viewFromAbove(const osg::BoundingSphere& overlay, const osg::Vec3d& up, osg::Vec3d ahead)
{
    if ((ahead ^ up).length2() < 1e-12 * ahead.length2()) ahead = std::abs(up.x()) < 0.9 ? osg::X_AXIS : osg::Y_AXIS;
    const osg::Vec3d center = overlay.center();
    return osg::Matrix::lookAt(center + up * (2.0 * overlay.radius()), center, ahead);
}

osg::Vec3d upAt(const OverlayGround& ground, const osg::Vec3d& place)
{
    return ground.isGlobe && place.length2() > 0 ? place / place.length() : osg::Vec3d(0, 0, 1);
}

/// The depths, from viewFromAbove(), between which the overlay is drawn. The far side of a globe is left out.
std::pair<double, double> depthRange(const OverlayGround& ground, const osg::Matrix& view)
{
    const double radius = ground.overlay.radius(), back = 3.01 * radius;
    return {0.99 * radius, ground.isGlobe ? std::min(back, -view.getTrans().z()) : back};
}

OverlayFit completeFit(const OverlayGround& ground, const osg::Matrix& view, const osg::Matrix& projection)
{
    OverlayFit fit{view, projection,
                   view * projection * osg::Matrix::translate(1, 1, 0) * osg::Matrix::scale(0.5, 0.5, 0)};
    for (int row = 0; row < 3; ++row) fit.toTexture(row, 2) = ground.isGlobe ? view(row, 2) / ground.base : 0;
    fit.toTexture(3, 2) = ground.isGlobe ? 0 : 1;
    return fit;
}

/// The part of a convex polygon that is on the positive side of a plane.
Points clipPolygon(const Points& polygon, const osg::Vec4d& plane)
{
    Points kept;
    for (std::size_t i = 0; i < polygon.size(); ++i)
    {
        const osg::Vec3d &from = polygon[i], &to = polygon[(i + 1) % polygon.size()];
        const double start = plane * osg::Vec4d(from, 1), end = plane * osg::Vec4d(to, 1);
        if (start >= 0) kept.push_back(from);
        if ((start >= 0) != (end >= 0)) kept.push_back(from + (to - from) * (start / (start - end)));
    }
    return kept;
}

/// The corners of the part of a box that is within the sides of a frustum. Its near and far planes are not yet known.
Points cornersInView(const osg::BoundingBoxd& box, const osg::Matrix& toClip, const osg::Vec3d& eye)
{
    Points corners;
    if (box.contains(eye)) corners.push_back(eye);
    constexpr unsigned int faces[][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                         {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    for (const auto& face : faces)
    {
        Points polygon;
        for (const unsigned int corner : face) polygon.push_back(box.corner(corner));
        for (const osg::Vec4d& side : {osg::Vec4d(1, 0, 0, 1), {-1, 0, 0, 1}, {0, 1, 0, 1}, {0, -1, 0, 1}})
            polygon = clipPolygon(polygon, toClip * side);
        corners.insert(corners.end(), polygon.begin(), polygon.end());
    }
    return corners;
}

/// How far along the up axis, from a globe's centre, is the lowest ground that matters.
double floorOnGlobe(const OverlayGround& ground, const osg::Vec3d& eye, bool isUpAtEye)
{
    if (!isUpAtEye) return std::sqrt(std::max(0.0, ground.base * ground.base - 2.0 * ground.overlay.radius2()));
    // Mountains show beyond the horizon, and the base is the globe's least radius.
    constexpr double relief = 1.005;
    const double reach = std::acos(std::min(1.0, ground.base / eye.length())) + std::acos(1 / relief);
    return ground.base * std::max(0.0, std::cos(reach));
}

/// In the coordinates of `view`: the space below and above the overlay in which there may be ground.
osg::BoundingBoxd columnOfGround(const OverlayGround& ground, const osg::Matrix& view, double floor)
{
    const double radius = ground.overlay.radius(), reach = ground.terrain.radius();
    const osg::Vec3d middle = osg::Vec3d(ground.terrain.center()) * view, diagonal(reach, reach, reach);
    const osg::BoundingBoxd column(-radius, -radius, view.getTrans().z() + floor, radius, radius, DBL_MAX);
    return column.intersect({middle - diagonal, middle + diagonal});
}

/// A perspective along y that enlarges what is near the eye, and leaves verticals as they are. The distance of its apex
/// is from Wimmer, Scherzer and Purgathofer, "Light Space Perspective Shadow Maps" (2004).
osg::Matrix warpTowardsEye(const Points& region, const osg::Vec3d& eye, const osg::Vec3d& look)
{
    double start = DBL_MAX, nearest = DBL_MAX, farthest = 0;
    for (const osg::Vec3d& point : region)
    {
        start = std::min(start, point.y());
        nearest = std::min(nearest, (point - eye) * look);
        farthest = std::max(farthest, (point - eye) * look);
    }
    nearest = std::max(nearest, 0.01 * farthest);
    const double level = look.y();
    if (level < 0.01 || farthest <= 0) return {};

    const double apex = (nearest + std::sqrt(nearest * farthest)) / level;
    osg::Matrix warp;
    warp(1, 3) = 1 / apex;
    return osg::Matrix::translate(-eye.x(), -start, 0) * warp;
}
} // namespace

OverlayFit fitWholeOverlay(const OverlayGround& ground)
{
    const osg::Vec3d north = ground.isGlobe ? osg::Z_AXIS : osg::Y_AXIS;
    const osg::Matrix view = viewFromAbove(ground.overlay, upAt(ground, ground.overlay.center()), north);
    const double radius = ground.overlay.radius();
    const auto [front, back] = depthRange(ground, view);
    return completeFit(ground, view, osg::Matrix::ortho(-radius, radius, -radius, radius, front, back));
}

std::optional<OverlayFit> fitOverlayToView(const OverlayGround& ground, const osg::Matrix& modelView,
                                           const osg::Matrix& projection, bool favorNear)
{
    const osg::Matrix fromEye = osg::Matrix::inverse(modelView);
    const osg::Vec3d eye = fromEye.getTrans();
    osg::Vec3d look = osg::Matrix::transform3x3(osg::Vec3d(0, 0, -1), fromEye);
    look.normalize();

    // An overlay that wraps round a globe has no single up, so the viewer's serves.
    const bool isUpAtEye = ground.isGlobe && ground.overlay.radius() > ground.base / 4;
    const osg::Vec3d up = upAt(ground, isUpAtEye ? eye : osg::Vec3d(ground.overlay.center()));
    const osg::Matrix view = viewFromAbove(ground.overlay, up, look);

    const double floor = ground.isGlobe ? floorOnGlobe(ground, eye, isUpAtEye) : ground.base;
    const osg::BoundingBoxd column = columnOfGround(ground, view, floor);
    if (!column.valid()) return {};
    const Points region = cornersInView(column, osg::Matrix::inverse(view) * modelView * projection, eye * view);

    const auto [front, back] = depthRange(ground, view);
    // Depth is centred first, so that dividing it by a w of 1 or more keeps it in range.
    osg::Matrix shape = osg::Matrix::ortho(-1, 1, -1, 1, front, back);
    if (favorNear && projection(2, 3) != 0)
        shape *= warpTowardsEye(region, eye * view, osg::Matrix::transform3x3(look, view));

    osg::BoundingBoxd extent;
    for (const osg::Vec3d& point : region) extent.expandBy(point * shape);
    const osg::Vec3d size = extent._max - extent._min;
    if (!(size.x() > 0 && size.y() > 0)) return {};
    // The margin keeps the border's colour from being filtered into the edges of the view.
    constexpr double span = 1.98;
    shape.postMultTranslate(osg::Vec3d(-extent.center().x(), -extent.center().y(), 0));
    shape.postMultScale(osg::Vec3d(span / size.x(), span / size.y(), 1));
    return completeFit(ground, view, shape);
}
} // namespace osgSim
