#include "LightView.h"

#include "ViewVolume.h"

#include <algorithm>
#include <cmath>

namespace osgShadow::core
{
namespace
{
constexpr double widestHalfAngle = 80;
constexpr double leastNearShare = 1e-3;

osg::Matrixd lookAlong(const osg::Vec3d& eye, const osg::Vec3d& direction, const osg::Vec3d& up)
{
    const bool upIsUsable = (direction ^ up).length() > 1e-3 * up.length();
    return osg::Matrixd::lookAt(eye, eye + direction, upIsUsable ? up : orthogonalTo(direction));
}

LightView aimFromPoint(const LightPose& light, const osg::Vec3d& center, double radius, const osg::Vec3d& up)
{
    const osg::Vec3d eye(light.position.x(), light.position.y(), light.position.z());
    osg::Vec3d direction = center - eye;
    const double distance = direction.normalize();
    double halfAngle = distance > radius ? osg::RadiansToDegrees(std::asin(radius / distance)) : 90;
    if (halfAngle > std::min(light.cutoff, widestHalfAngle)) direction = light.direction;
    halfAngle = std::clamp(std::min(halfAngle, light.cutoff), 1e-6, widestHalfAngle);

    const double furthest = distance + radius;
    const double nearest = std::max((center - eye) * direction - radius, leastNearShare * furthest);
    return {lookAlong(eye, direction, up), osg::Matrixd::perspective(2 * halfAngle, 1, nearest, furthest)};
}

ConvexPolyhedron::Vertices cornersOf(const ConvexPolyhedron& body, const osg::Matrixd& matrix)
{
    ConvexPolyhedron::Vertices corners;
    body.getPoints(corners);
    for (osg::Vec3d& corner : corners) corner = corner * matrix;
    return corners;
}

osg::BoundingBoxd boundsOf(const ConvexPolyhedron::Vertices& points)
{
    osg::BoundingBoxd box;
    for (const osg::Vec3d& point : points) box.expandBy(point);
    return box;
}

/// The margin keeps filters off the border, and a flat body's depths apart.
osg::BoundingBoxd withMargin(const osg::BoundingBoxd& box)
{
    const osg::Vec3d margin = (box._max - box._min) * 0.01 + osg::Vec3d(1e-6, 1e-6, 1e-4);
    return {box._min - margin, box._max + margin};
}

/// Turns clip space about the light's rays until the direction, seen at the point, is +y.
osg::Matrixd turnUpwards(const osg::Matrixd& toClip, const osg::Vec3d& point, const osg::Vec3d& step)
{
    const osg::Vec3d seen = (point + step) * toClip - point * toClip;
    return osg::Matrixd::rotate(std::atan2(seen.x(), seen.y()), 0, 0, 1);
}

/// A perspective along y, whose centre lies before the points by a share of their length. Rays along z stay parallel.
osg::Matrixd perspectiveAlongY(ConvexPolyhedron::Vertices points, double share)
{
    const osg::BoundingBoxd box = boundsOf(points);
    osg::Matrixd perspective;
    perspective(1, 3) = 1 / (share * (box.yMax() - box.yMin()));
    perspective.preMultTranslate(osg::Vec3d(-box.center().x(), -box.yMin(), 0));

    osg::BoundingBoxd warped;
    for (const osg::Vec3d& point : points)
    {
        warped.expandBy(point * perspective);
        warped.expandBy(osg::Vec3d(point.x(), point.y(), -1) * perspective);
    }
    return perspective * stretchOverCube(withMargin(warped));
}
} // namespace

void LightView::applyTo(osg::Camera& camera) const
{
    camera.setViewMatrix(view);
    camera.setProjectionMatrix(projection);
}

LightView aimAt(const LightPose& light, const osg::BoundingSphere& sphere, const osg::Vec3d& up)
{
    const osg::Vec3d center = sphere.center();
    const double radius = sphere.radius() > 0 ? sphere.radius() : 1;
    if (!light.isDirectional()) return aimFromPoint(light, center, radius, up);
    return {lookAlong(center - light.direction * (2 * radius), light.direction, up),
            osg::Matrixd::ortho(-radius, radius, -radius, radius, radius, 3 * radius)};
}

LightView aimAt(const LightPose& light, const osg::BoundingBox& box, const osg::Vec3d& up)
{
    return aimAt({light.position, bestDirection(light, box), light.cutoff}, osg::BoundingSphere(box), up);
}

osg::Vec3d bestDirection(const LightPose& light, const osg::BoundingBox& box)
{
    if (light.isDirectional() || light.cutoff <= 90 || !box.valid()) return light.direction;
    // Looking at its nearest point puts the whole box in front. From inside, the middle is the best guess.
    osg::Vec3d toNearest, toMiddle;
    for (int axis = 0; axis < 3; ++axis)
    {
        const double at = light.position[axis];
        toNearest[axis] = std::clamp<double>(at, box._min[axis], box._max[axis]) - at;
        toMiddle[axis] = box.center()[axis] - at;
    }
    return toNearest.normalize() > 0 ? toNearest : toMiddle.normalize() > 0 ? toMiddle : light.direction;
}

osg::Matrixd stretchOverCube(const osg::BoundingBoxd& part)
{
    const osg::Vec3d size = part._max - part._min;
    return osg::Matrixd::translate(-part.center()) * osg::Matrixd::scale(2 / size.x(), 2 / size.y(), 2 / size.z());
}

bool narrowTo(LightView& light, ConvexPolyhedron body)
{
    cutToView(body, light.toClip(), false);
    osg::BoundingBoxd box = boundsOf(cornersOf(body, light.toClip()));
    if (!box.valid()) return false;
    box.zMin() = -1;
    light.projection.postMult(stretchOverCube(withMargin(box)));
    return true;
}

bool warpTowardsEye(LightView& light, ConvexPolyhedron body, const LightView& eye, const WarpLimits& limits)
{
    cutToView(body, light.toClip(), false);
    DepthRange depths = depthRangeOf(body, eye.view);
    depths.nearest = std::max(depths.nearest, depths.furthest * std::max(limits.leastNearFarRatio, 1e-4));
    if (!isPerspective(eye.projection) || !(depths.nearest > 0 && depths.furthest > 1.01 * depths.nearest))
        return false;

    // The mean of the corners is within the body, and so in front of the light.
    const ConvexPolyhedron::Vertices corners = cornersOf(body, osg::Matrixd());
    osg::Vec3d middle;
    for (const osg::Vec3d& corner : corners) middle += corner / double(corners.size());
    osg::Vec3d ray = lookDirection(light.view);
    if (isPerspective(light.projection)) ray = middle - osg::Matrixd::inverse(light.view).getTrans();
    const osg::Vec3d look = lookDirection(eye.view);
    const double sine = (look ^ ray).length() / ray.length();
    if (sine <= std::max(std::sin(osg::DegreesToRadians(limits.leastDegreesFromLight)), 1e-3)) return false;

    // This distance makes the error at the near end equal to that at the far end.
    const double distance = (depths.nearest + std::sqrt(depths.nearest * depths.furthest)) / sine;
    const osg::Matrixd turn = turnUpwards(light.toClip(), middle, look * (1e-4 * boundsOf(corners).radius()));
    const osg::Matrixd warp =
        perspectiveAlongY(cornersOf(body, light.toClip() * turn), distance / (depths.furthest - depths.nearest));
    if (!warp.valid()) return false;
    light.projection.postMult(turn * warp);
    return true;
}

osg::Vec3d orthogonalTo(const osg::Vec3d& direction)
{
    const bool isAlongY = std::abs(direction.y()) > 0.8 * direction.length();
    osg::Vec3d across = direction ^ (isAlongY ? osg::Vec3d(0, 0, 1) : osg::Vec3d(0, 1, 0));
    return across.normalize() > 0 ? across : osg::Vec3d(1, 0, 0);
}

osg::Vec3d lookDirection(const osg::Matrixd& view)
{
    osg::Vec3d look(-view(0, 2), -view(1, 2), -view(2, 2));
    look.normalize();
    return look;
}
} // namespace osgShadow::core
