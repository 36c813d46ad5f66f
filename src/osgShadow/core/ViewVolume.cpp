#include "ViewVolume.h"

#include <algorithm>
#include <cmath>

namespace osgShadow::core
{
DepthRange depthRangeOf(const osg::Matrixd& projection)
{
    const auto depthAt = [&](double z) {
        const double depth = (z * projection(3, 3) - projection(3, 2)) / (z * projection(2, 3) - projection(2, 2));
        return !std::isfinite(depth) || (isPerspective(projection) && depth <= 0) ? DBL_MAX : depth;
    };
    const double first = depthAt(-1), second = depthAt(1);
    return {std::min(first, second), std::max(first, second)};
}

DepthRange depthRangeOf(const ConvexPolyhedron& body, const osg::Matrixd& toEye)
{
    DepthRange range{DBL_MAX, -DBL_MAX};
    for (const ConvexPolyhedron::Face& face : body._faces)
        for (const osg::Vec3d& vertex : face.vertices)
        {
            const double depth = -(vertex * toEye).z();
            range = {std::min(range.nearest, depth), std::max(range.furthest, depth)};
        }
    return range;
}

osg::Matrixd withDepthRange(osg::Matrixd projection, DepthRange range)
{
    const double length = range.furthest - range.nearest, middle = (range.furthest + range.nearest) / length;
    projection(0, 2) = projection(1, 2) = 0;
    if (isPerspective(projection))
    {
        projection(2, 2) = projection(2, 3) * middle;
        projection(3, 2) = projection(2, 3) * range.nearest * (range.furthest / length) * 2;
    }
    else
    {
        projection(2, 2) = -2 * projection(3, 3) / length;
        projection(3, 2) = -projection(3, 3) * middle;
    }
    return projection;
}

osg::Matrixd limitDepthRange(const osg::Matrixd& projection, DepthRange limits)
{
    const DepthRange own = depthRangeOf(projection);
    const double nearest = std::max(own.nearest, limits.nearest);
    const double leastFar = nearest + 1e-4 * std::abs(nearest) + 1e-9;
    return withDepthRange(projection, {nearest, std::max(std::min(own.furthest, limits.furthest), leastFar)});
}

osg::Matrixd projectionSoFar(osgUtil::CullVisitor& visitor)
{
    osg::Matrixd projection = *visitor.getProjectionMatrix();
    if (visitor.getComputeNearFarMode() == osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR) return projection;
    visitor.computeNearPlane();
    osg::Matrix::value_type nearest = visitor.getCalculatedNearPlane(), furthest = visitor.getCalculatedFarPlane();
    if (nearest <= furthest) visitor.clampProjectionMatrix(projection, nearest, furthest);
    return projection;
}

double depthBeyond(const osg::Node& scene, const osg::Matrixd& toEye)
{
    const osg::BoundingSphere& sphere = scene.getBound();
    const double scale = osg::Vec3d(toEye(0, 2), toEye(1, 2), toEye(2, 2)).length();
    return -(osg::Vec3d(sphere.center()) * toEye).z() + 3 * scale * sphere.radius();
}

void cutToView(ConvexPolyhedron& body, const osg::Matrixd& toClip, bool withFar)
{
    osg::Polytope view;
    view.setToUnitFrustum(true, withFar);
    view.transformProvidingInverse(toClip);
    body.cut(view);
}

ConvexPolyhedron boxInView(const osg::BoundingBox& box, const osg::Matrixd& toClip)
{
    ConvexPolyhedron body;
    body.setToBoundingBox(box);
    cutToView(body, toClip);
    return body;
}

std::vector<double> splitDistances(DepthRange range, unsigned count, double logarithmicShare)
{
    std::vector<double> ends;
    for (unsigned i = 1; i <= count; ++i)
    {
        const double part = double(i) / count, even = std::lerp(range.nearest, range.furthest, part);
        const double byRatio =
            range.nearest > 0 ? range.nearest * std::pow(range.furthest / range.nearest, part) : even;
        ends.push_back(std::lerp(even, byRatio, logarithmicShare));
    }
    return ends;
}
} // namespace osgShadow::core
