#include <osgUtil/LineSegmentIntersector>

#include "LineSearch.h"

namespace osgUtil
{

osg::Vec3d LineSegmentIntersector::Intersection::getWorldIntersectPoint() const
{
    return localIntersectionPoint * intersect::orIdentity(matrix.get());
}

osg::Vec3 LineSegmentIntersector::Intersection::getWorldIntersectNormal() const
{
    return intersect::worldNormal(localIntersectionNormal, matrix.get());
}

LineSegmentIntersector::LineSegmentIntersector(const osg::Vec3d& start, const osg::Vec3d& end)
    : LineSegmentIntersector(MODEL, start, end)
{}

LineSegmentIntersector::LineSegmentIntersector(CoordinateFrame cf, const osg::Vec3d& start, const osg::Vec3d& end,
                                               LineSegmentIntersector* parent, IntersectionLimit limit)
    : Intersector(cf, limit), _parent(parent), _start(start), _end(end)
{}

LineSegmentIntersector::LineSegmentIntersector(CoordinateFrame cf, double x, double y)
    : LineSegmentIntersector(cf, osg::Vec3d(x, y, intersect::nearZOf(cf)), osg::Vec3d(x, y, 1))
{}

LineSegmentIntersector::Intersection LineSegmentIntersector::getFirstIntersection()
{
    return getIntersections().empty() ? Intersection() : *getIntersections().begin();
}

osg::Matrix LineSegmentIntersector::getTransformation(IntersectionVisitor& iv, CoordinateFrame cf)
{
    return intersect::frameToLocal(iv, cf);
}

Intersector* LineSegmentIntersector::clone(IntersectionVisitor& iv)
{
    const osg::Matrix toLocal = getTransformation(iv, _coordinateFrame);
    auto* copy = new LineSegmentIntersector(MODEL, _start * toLocal, _end * toLocal, this, _intersectionLimit);
    copy->setPrecisionHint(_precisionHint);
    return copy;
}

void LineSegmentIntersector::reset()
{
    Intersector::reset();
    _intersections.clear();
}

double LineSegmentIntersector::farthestUsefulRatio()
{
    const bool shortened = _intersectionLimit == LIMIT_NEAREST && !getIntersections().empty();
    return shortened ? getIntersections().begin()->ratio : 1;
}

bool LineSegmentIntersector::intersects(const osg::BoundingSphere& bs)
{
    return intersect::Line{_start, _end - _start, farthestUsefulRatio()}.touches(bs);
}

bool LineSegmentIntersector::intersectAndClip(osg::Vec3d& s, osg::Vec3d& e, const osg::BoundingBox& bb)
{
    const intersect::Line line{s, e - s, 1};
    const auto range = line.rangeAround(bb);
    if (!range) return false;
    s = line.at(range->front());
    // An end that lies exactly on a surface must not be rounded off it.
    if (range->back() < 1) e = line.at(range->back());
    return true;
}

bool LineSegmentIntersector::enter(const osg::Node& node)
{
    return !reachedLimit() && (!node.isCullingActive() || intersects(node.getBound()));
}

void LineSegmentIntersector::leave() {}

void LineSegmentIntersector::intersect(IntersectionVisitor& iv, osg::Drawable* drawable)
{
    osg::Vec3d from = _start, to = _end;
    if (reachedLimit() || (drawable->isCullingActive() && !intersectAndClip(from, to, drawable->getBoundingBox())))
        return;
    if (!iv.getDoDummyTraversal()) intersect(iv, drawable, from, to);
}

void LineSegmentIntersector::intersect(IntersectionVisitor& iv, osg::Drawable* drawable, const osg::Vec3d& s,
                                       const osg::Vec3d& e)
{
    // The part from s to e is searched, but ratios are of the whole segment.
    const double length = (_end - _start).length();
    const double ratioOfStart = (s - _start).length() / length, share = (e - s).length() / length;
    intersect::Line part{s, e - s, 1};
    if (const double useful = farthestUsefulRatio(); useful < 1)
        part.limit = std::min(1.0, (useful - ratioOfStart) / share);
    if (reachedLimit() || length == 0 || part.limit < 0) return;

    for (const intersect::TriangleHit& found : intersect::findHits(iv, *drawable, part, _intersectionLimit))
    {
        auto hit = intersect::describe<Intersection>(iv, drawable, part, found);
        hit.ratio = ratioOfStart + found.t * share;
        getIntersections().insert(std::move(hit));
    }
}

} // namespace osgUtil
