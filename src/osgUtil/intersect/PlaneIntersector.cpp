#include <osgUtil/PlaneIntersector>

#include "Frames.h"
#include "Polylines.h"

#include <osg/TriangleFunctor>

#include <tuple>

namespace osgUtil
{
namespace
{

/// The fourth component of a point is its height.
double distanceFrom(const osg::Plane& plane, const osg::Vec4d& point)
{
    return plane.distance(osg::Vec3d(point.x(), point.y(), point.z()));
}

/// The ends are put in order first, so that both triangles at an edge get exactly the same point.
osg::Vec4d crossingOf(const osg::Plane& plane, const osg::Vec4d& one, const osg::Vec4d& other)
{
    const auto [from, to] = std::minmax(one, other);
    const double before = distanceFrom(plane, from), after = distanceFrom(plane, to);
    return after == 0 ? to : from + (to - from) * (before / (before - after));
}

bool clipPiece(intersect::Piece& piece, const osg::Polytope& bounds)
{
    for (const osg::Plane& plane : bounds.getPlaneList())
    {
        const bool firstOut = distanceFrom(plane, piece[0]) < 0, secondOut = distanceFrom(plane, piece[1]) < 0;
        if (firstOut && secondOut) return false;
        if (firstOut || secondOut) piece[secondOut ? 1 : 0] = crossingOf(plane, piece[0], piece[1]);
    }
    return true;
}

struct TriangleCutter
{
    void operator()(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c)
    {
        const double d[] = {plane.distance(a), plane.distance(b), plane.distance(c)};
        if ((d[0] > 0 && d[1] > 0 && d[2] > 0) || (d[0] < 0 && d[1] < 0 && d[2] < 0)) return;

        const osg::Vec4d corners[] = {withHeight(a), withHeight(b), withHeight(c)};
        osg::Vec4d ends[3];
        int count = 0;
        for (int i = 0, next = 1; i < 3; ++i, next = (i + 1) % 3)
        {
            if (d[i] == 0) ends[count++] = corners[i];
            if (d[i] * d[next] < 0) ends[count++] = crossingOf(plane, corners[i], corners[next]);
        }

        // One point is a corner that touches the plane, and three are a triangle that lies in it.
        intersect::Piece piece{ends[0], ends[1]};
        if (count == 2 && clipPiece(piece, *bounds)) pieces.push_back(piece);
    }

    osg::Vec4d withHeight(const osg::Vec3d& point) const
    {
        if (!ellipsoid) return {point, point.z()};
        const osg::Vec3d world = point * localToWorld;
        double latitude = 0, longitude = 0, height = 0;
        ellipsoid->convertXYZToLatLongHeight(world.x(), world.y(), world.z(), latitude, longitude, height);
        return {point, height};
    }

    osg::Plane plane;
    const osg::Polytope* bounds = nullptr;
    const osg::EllipsoidModel* ellipsoid = nullptr;
    osg::Matrix localToWorld;
    std::vector<intersect::Piece> pieces;
};

} // namespace

bool PlaneIntersector::Intersection::operator<(const Intersection& rhs) const
{
    const auto key = [](const Intersection& hit) {
        return std::tuple<const Polyline&, const osg::NodePath&, const osg::Drawable*>(hit.polyline, hit.nodePath,
                                                                                       hit.drawable.get());
    };
    return key(*this) < key(rhs);
}

PlaneIntersector::PlaneIntersector(const osg::Plane& plane, const osg::Polytope& boundingPolytope)
    : PlaneIntersector(MODEL, plane, boundingPolytope)
{}

PlaneIntersector::PlaneIntersector(CoordinateFrame cf, const osg::Plane& plane, const osg::Polytope& boundingPolytope)
    : Intersector(cf), _plane(plane), _polytope(boundingPolytope)
{}

Intersector* PlaneIntersector::clone(IntersectionVisitor& iv)
{
    const osg::Matrix toFrame = intersect::localToFrame(iv, _coordinateFrame);
    auto* copy = new PlaneIntersector(_plane, intersect::polytopeInLocalSpace(_polytope, toFrame));
    copy->_plane.transformProvidingInverse(toFrame);
    copy->_parent = this;
    copy->_intersectionLimit = _intersectionLimit;
    copy->_precisionHint = _precisionHint;
    copy->_recordHeightsAsAttributes = _recordHeightsAsAttributes;
    copy->_em = _em;
    return copy;
}

void PlaneIntersector::reset()
{
    Intersector::reset();
    _intersections.clear();
}

bool PlaneIntersector::enter(const osg::Node& node)
{
    if (reachedLimit()) return false;
    if (!node.isCullingActive()) return true;
    // The application's plane need not have a normal of unit length.
    const osg::BoundingSphere& bound = node.getBound();
    return std::abs(_plane.distance(bound.center())) <= bound.radius() * _plane.getNormal().length() &&
           _polytope.contains(bound);
}

void PlaneIntersector::leave() {}

void PlaneIntersector::intersect(IntersectionVisitor& iv, osg::Drawable* drawable)
{
    const osg::BoundingBox& box = drawable->getBoundingBox();
    if (reachedLimit() || (drawable->isCullingActive() && (_plane.intersect(box) != 0 || !_polytope.contains(box))))
        return;

    osg::TriangleFunctor<TriangleCutter> cutter;
    cutter.plane = _plane;
    cutter.bounds = &_polytope;
    cutter.ellipsoid = _recordHeightsAsAttributes ? _em.get() : nullptr;
    cutter.localToWorld = intersect::orIdentity(iv.getModelMatrix());
    drawable->accept(cutter);

    for (const std::vector<osg::Vec4d>& line : intersect::joinPieces(cutter.pieces))
    {
        auto hit = intersect::hitOn<Intersection>(iv, drawable);
        for (const osg::Vec4d& point : line)
        {
            hit.polyline.emplace_back(point.x(), point.y(), point.z());
            if (_recordHeightsAsAttributes) hit.attributes.push_back(point.w());
        }
        getIntersections().push_back(std::move(hit));
        if (_intersectionLimit == LIMIT_ONE || _intersectionLimit == LIMIT_ONE_PER_DRAWABLE) break;
    }
}

} // namespace osgUtil
