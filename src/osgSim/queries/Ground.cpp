#include "Ground.h"

#include <osgUtil/LineSegmentIntersector>

#include <algorithm>

namespace osgSim
{
Ground::Ground(const osg::Node* scene)
{
    if (const auto* system = dynamic_cast<const osg::CoordinateSystemNode*>(scene))
        _ellipsoid = system->getEllipsoidModel();
}

osg::Vec3d Ground::upAt(const osg::Vec3d& point) const
{
    return _ellipsoid ? _ellipsoid->computeLocalUpVector(point.x(), point.y(), point.z()) : osg::Vec3d(0, 0, 1);
}

double Ground::heightOf(const osg::Vec3d& point) const
{
    double latitude = 0, longitude = 0, height = point.z();
    if (_ellipsoid) _ellipsoid->convertXYZToLatLongHeight(point.x(), point.y(), point.z(), latitude, longitude, height);
    return height;
}

double Ground::distance(const osg::Vec3d& from, const osg::Vec3d& to) const
{
    const double chord = (atSeaLevel(to) - atSeaLevel(from)).length();
    // The arc of the circle that bends as much as the surface does between the two.
    const double sineOfHalf = std::min(1.0, (upAt(to) - upAt(from)).length() / 2);
    return sineOfHalf > 0 ? chord * std::asin(sineOfHalf) / sineOfHalf : chord;
}

void intersectScene(osg::Node* scene, osg::Node::NodeMask mask, osgUtil::IntersectionVisitor& visitor,
                    osgUtil::Intersector& intersector)
{
    if (!scene) return;
    visitor.setIntersector(&intersector);
    visitor.setTraversalMask(mask);
    scene->accept(visitor);
    // Its results refer to the scene's drawables.
    visitor.setIntersector(nullptr);
}

std::vector<std::vector<osg::Vec3d>> intersectSegments(osg::Node* scene, osg::Node::NodeMask mask,
                                                       osgUtil::IntersectionVisitor& visitor,
                                                       const std::vector<std::pair<osg::Vec3d, osg::Vec3d>>& segments)
{
    const osg::ref_ptr<osgUtil::IntersectorGroup> group = new osgUtil::IntersectorGroup;
    for (const auto& [start, end] : segments) group->addIntersector(new osgUtil::LineSegmentIntersector(start, end));
    intersectScene(scene, mask, visitor, *group);

    std::vector<std::vector<osg::Vec3d>> hits;
    for (const auto& intersector : group->getIntersectors())
    {
        std::vector<osg::Vec3d>& points = hits.emplace_back();
        for (const auto& hit : static_cast<osgUtil::LineSegmentIntersector&>(*intersector).getIntersections())
            points.push_back(hit.getWorldIntersectPoint());
    }
    return hits;
}
} // namespace osgSim
