#include "Surface.h"

#include "Pose.h"

#include <osgUtil/LineSegmentIntersector>

#include <algorithm>

namespace osgGA
{

std::optional<SurfacePoint> firstSurfaceBetween(const CameraManipulator& manipulator, const osg::Vec3d& start,
                                                const osg::Vec3d& end)
{
    // Visitors take nodes that they could change. This one only reads.
    osg::Node* scene = const_cast<CameraManipulator&>(manipulator).getNode();
    if (!scene) return std::nullopt;

    const osg::ref_ptr<osgUtil::LineSegmentIntersector> segment = new osgUtil::LineSegmentIntersector(start, end);
    segment->setIntersectionLimit(osgUtil::Intersector::LIMIT_NEAREST);
    osgUtil::IntersectionVisitor visitor(segment.get());
    visitor.setTraversalMask(manipulator.getIntersectTraversalMask());
    scene->accept(visitor);
    if (!segment->containsIntersections()) return std::nullopt;

    const auto& hit = *segment->getIntersections().begin();
    SurfacePoint surface{hit.getWorldIntersectPoint(), hit.getWorldIntersectNormal()};
    surface.normal.normalize();
    return surface;
}

std::optional<SurfacePoint> groundInTheMiddle(const CameraManipulator& manipulator)
{
    if (!manipulator.getNode()) return std::nullopt;
    const osg::BoundingSphere& bound = manipulator.getNode()->getBound();
    const osg::Vec3d center = bound.center(), reach = localUpAt(manipulator, center) * bound.radius();
    return firstSurfaceBetween(manipulator, center + reach, center - reach);
}

double closestZoomIn(double modelRadius) { return std::clamp(modelRadius / 1000, 1e-5, 1.0); }

} // namespace osgGA
