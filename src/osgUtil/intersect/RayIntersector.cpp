#include <osgUtil/RayIntersector>

#include "LineSearch.h"

namespace osgUtil
{

osg::Vec3d RayIntersector::Intersection::getWorldIntersectPoint() const
{
    return localIntersectionPoint * intersect::orIdentity(matrix.get());
}

osg::Vec3 RayIntersector::Intersection::getWorldIntersectNormal() const
{
    return intersect::worldNormal(localIntersectionNormal, matrix.get());
}

RayIntersector::RayIntersector(CoordinateFrame cf, RayIntersector* parent, IntersectionLimit limit)
    : RayIntersector(cf, osg::Vec3d(), osg::Vec3d(), parent, limit)
{}

RayIntersector::RayIntersector(const osg::Vec3d& start, const osg::Vec3d& direction)
    : RayIntersector(MODEL, start, direction)
{}

RayIntersector::RayIntersector(CoordinateFrame cf, const osg::Vec3d& start, const osg::Vec3d& direction,
                               RayIntersector* parent, IntersectionLimit limit)
    : Intersector(cf, limit), _parent(parent), _start(start), _direction(direction)
{}

RayIntersector::RayIntersector(CoordinateFrame cf, double x, double y)
    : RayIntersector(cf, osg::Vec3d(x, y, intersect::nearZOf(cf)), osg::Vec3d(0, 0, 1))
{}

RayIntersector::Intersection RayIntersector::getFirstIntersection()
{
    return getIntersections().empty() ? Intersection() : *getIntersections().begin();
}

Intersector* RayIntersector::clone(IntersectionVisitor& iv)
{
    // The direction is the derivative of the moved point, so it needs no second point: the far plane may be at
    // infinity.
    const osg::Matrix toLocal = intersect::frameToLocal(iv, _coordinateFrame);
    const osg::Vec4d point = osg::Vec4d(_start, 1) * toLocal, step = osg::Vec4d(_direction, 0) * toLocal;
    const osg::Vec3d start = osg::Vec3d(point.x(), point.y(), point.z()) / point.w();
    const osg::Vec3d direction = (osg::Vec3d(step.x(), step.y(), step.z()) - start * step.w()) / point.w();

    auto* copy = new RayIntersector(MODEL, start, direction, this, _intersectionLimit);
    copy->setPrecisionHint(_precisionHint);
    copy->_localToWorld = iv.getModelMatrix();
    return copy;
}

void RayIntersector::reset()
{
    Intersector::reset();
    _intersections.clear();
}

double RayIntersector::worldLengthOfDirection() const
{
    return osg::Matrix::transform3x3(_direction, intersect::orIdentity(_localToWorld.get())).length();
}

double RayIntersector::farthestUsefulStep()
{
    const bool shortened = _intersectionLimit == LIMIT_NEAREST && !getIntersections().empty();
    return shortened ? getIntersections().begin()->distance / worldLengthOfDirection() : intersect::endless;
}

bool RayIntersector::intersects(const osg::BoundingSphere& bs)
{
    return intersect::Line{_start, _direction, farthestUsefulStep()}.touches(bs);
}

bool RayIntersector::intersectAndClip(osg::Vec3d& s, const osg::Vec3d& d, osg::Vec3d& e, const osg::BoundingBox& bb)
{
    const intersect::Line line{s, d, intersect::endless};
    const auto range = line.rangeAround(bb);
    if (!range) return false;
    s = line.at(range->front());
    e = line.at(range->back());
    return true;
}

bool RayIntersector::enter(const osg::Node& node)
{
    return !reachedLimit() && (!node.isCullingActive() || intersects(node.getBound()));
}

void RayIntersector::leave() {}

void RayIntersector::intersect(IntersectionVisitor& iv, osg::Drawable* drawable)
{
    if (reachedLimit() || iv.getDoDummyTraversal()) return;
    const intersect::Line line{_start, _direction, farthestUsefulStep()};
    if (drawable->isCullingActive() && !line.rangeAround(drawable->getBoundingBox())) return;

    for (const intersect::TriangleHit& found : intersect::findHits(iv, *drawable, line, _intersectionLimit))
    {
        auto hit = intersect::describe<Intersection>(iv, drawable, line, found);
        hit.distance = found.t * worldLengthOfDirection();
        getIntersections().insert(std::move(hit));
    }
}

} // namespace osgUtil
