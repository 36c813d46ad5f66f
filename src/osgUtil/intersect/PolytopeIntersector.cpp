#include <osgUtil/PolytopeIntersector>

#include "Frames.h"
#include "Primitives.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>

namespace osgUtil
{
namespace
{

using Outline = std::vector<osg::Vec3d>;

/// One step of Sutherland and Hodgman's clipping. One or two points are a point or a line, and have no closing edge.
void clipOutline(const Outline& outline, const osg::Plane& plane, Outline& inside)
{
    inside.clear();
    const std::size_t edges = outline.size() > 2 ? outline.size() : outline.size() - 1;
    for (std::size_t i = 0; i < outline.size(); ++i)
    {
        const osg::Vec3d &from = outline[i], &to = outline[i + 1 < outline.size() ? i + 1 : 0];
        const double fromHeight = plane.distance(from), toHeight = plane.distance(to);
        if (fromHeight >= 0) inside.push_back(from);
        if (i < edges && fromHeight * toHeight < 0)
            inside.push_back(from + (to - from) * (fromHeight / (fromHeight - toHeight)));
    }
}

/// Calls `found(primitive number, outline)` for what is inside all the planes, until that returns false.
template<class Found> class VolumeSearch
{
public:
    VolumeSearch(std::span<const osg::Plane> planes, unsigned kinds, Found found)
        : _planes(planes), _kinds(kinds), _found(found)
    {}

    bool done() const { return _done; }

    bool reaches(const osg::BoundingBox& box) const
    {
        for (const osg::Plane& plane : _planes)
        {
            // Summed in the order of Plane::distance, so that a box agrees with a vertex at its corner.
            double innermost = 0;
            for (int k = 0; k < 3; ++k) innermost += std::max(plane[k] * box._min[k], plane[k] * box._max[k]);
            if (innermost + plane[3] < 0) return false;
        }
        return true;
    }

    template<class... Index> void test(const osg::Vec3* vertices, unsigned primitive, Index... corner)
    {
        constexpr unsigned kind = 1u << (std::min<std::size_t>(sizeof...(corner), 3) - 1);
        if (!(_kinds & kind) || _done) return;

        // Neighbours tend to be outside the same plane, so the last one that ruled a primitive out goes first.
        for (std::size_t tried = 0; tried < _planes.size(); ++tried)
        {
            if (((_planes[_likely].distance(osg::Vec3d(vertices[corner])) < 0) && ...)) return;
            if (++_likely == _planes.size()) _likely = 0;
        }
        _outline.reserve(8);
        _spare.reserve(8);
        _outline.assign({osg::Vec3d(vertices[corner])...});
        clipAndReport(primitive);
    }

private:
    void clipAndReport(unsigned primitive)
    {
        if (!std::ranges::all_of(_outline, [](const osg::Vec3d& point) { return point.valid(); })) return;
        for (const osg::Plane& plane : _planes)
        {
            if (std::ranges::all_of(_outline, [&](const osg::Vec3d& point) { return plane.distance(point) >= 0; }))
                continue;
            clipOutline(_outline, plane, _spare);
            _outline.swap(_spare);
            if (_outline.empty()) return;
        }
        _done = !_found(primitive, _outline);
    }

    std::span<const osg::Plane> _planes;
    unsigned _kinds;
    Found _found;
    bool _done = false;
    std::size_t _likely = 0;
    Outline _outline, _spare;
};

/// Turns local distances from the plane into the world's, so that hits under different scales sort correctly.
double worldUnitsAcross(const osg::Plane& plane, const osg::Matrix* localToWorld)
{
    osg::Matrix inverse;
    if (!localToWorld || !inverse.invert(*localToWorld)) return 1;
    const double stretched = osg::Matrix::transform3x3(inverse, plane.getNormal()).length();
    return stretched > 0 ? plane.getNormal().length() / stretched : 1;
}

void measureOutline(const Outline& outline, const osg::Plane& reference, PolytopeIntersector::Intersection& hit)
{
    const double units = worldUnitsAcross(reference, hit.matrix.get());
    hit.localIntersectionPoint = std::accumulate(outline.begin(), outline.end(), osg::Vec3d()) / double(outline.size());
    hit.maxDistance = hit.distance = reference.distance(hit.localIntersectionPoint) * units;
    for (const osg::Vec3d& point : outline)
        hit.maxDistance = std::max(hit.maxDistance, reference.distance(point) * units);

    hit.numIntersectionPoints = unsigned(std::min(outline.size(), std::size(hit.intersectionPoints)));
    std::copy_n(outline.begin(), hit.numIntersectionPoints, hit.intersectionPoints);
}

} // namespace

bool PolytopeIntersector::Intersection::operator<(const Intersection& rhs) const
{
    const auto key = [](const Intersection& hit) {
        return std::tuple<double, unsigned, const osg::NodePath&, const osg::Drawable*>(
            hit.distance, hit.primitiveIndex, hit.nodePath, hit.drawable.get());
    };
    return key(*this) < key(rhs);
}

PolytopeIntersector::PolytopeIntersector(const osg::Polytope& polytope) : PolytopeIntersector(MODEL, polytope) {}

PolytopeIntersector::PolytopeIntersector(CoordinateFrame cf, const osg::Polytope& polytope)
    : Intersector(cf), _polytope(polytope)
{
    if (!_polytope.empty()) _referencePlane = _polytope.getPlaneList().back();
}

PolytopeIntersector::PolytopeIntersector(CoordinateFrame cf, double xMin, double yMin, double xMax, double yMax)
    : PolytopeIntersector(cf, osg::Polytope::PlaneList{{1, 0, 0, -xMin},
                                                       {-1, 0, 0, xMax},
                                                       {0, 1, 0, -yMin},
                                                       {0, -1, 0, yMax},
                                                       {0, 0, 1, -intersect::nearZOf(cf)}})
{}

PolytopeIntersector::Intersection PolytopeIntersector::getFirstIntersection()
{
    return getIntersections().empty() ? Intersection() : *getIntersections().begin();
}

Intersector* PolytopeIntersector::clone(IntersectionVisitor& iv)
{
    const osg::Matrix toFrame = intersect::localToFrame(iv, _coordinateFrame);
    auto* copy = new PolytopeIntersector(intersect::polytopeInLocalSpace(_polytope, toFrame));
    copy->_parent = this;
    copy->_intersectionLimit = _intersectionLimit;
    copy->_precisionHint = _precisionHint;
    copy->_primitiveMask = _primitiveMask;
    copy->_referencePlane = _referencePlane;
    if (_referencePlane.getNormal() != osg::Vec3d()) copy->_referencePlane.transformProvidingInverse(toFrame);
    return copy;
}

void PolytopeIntersector::reset()
{
    Intersector::reset();
    _intersections.clear();
}

bool PolytopeIntersector::enter(const osg::Node& node)
{
    return !reachedLimit() && (!node.isCullingActive() || _polytope.contains(node.getBound()));
}

void PolytopeIntersector::leave() {}

void PolytopeIntersector::intersect(IntersectionVisitor& iv, osg::Drawable* drawable)
{
    const auto report = [&](unsigned primitive, const Outline& outline) {
        auto hit = intersect::hitOn<Intersection>(iv, drawable);
        hit.primitiveIndex = primitive;
        measureOutline(outline, _referencePlane, hit);

        Intersections& hits = getIntersections();
        const bool nearestOnly = _intersectionLimit == LIMIT_NEAREST;
        if (!nearestOnly || hits.empty() || hit < *hits.begin()) hits.insert(std::move(hit));
        return nearestOnly || _intersectionLimit == NO_LIMIT;
    };

    VolumeSearch search(_polytope.getPlaneList(), _primitiveMask, report);
    if (reachedLimit() || (drawable->isCullingActive() && !search.reaches(drawable->getBoundingBox()))) return;
    if (const osg::KdTree* tree = intersect::treeOf(iv, *drawable))
    {
        intersect::TreeWalk<decltype(search)> walk{search};
        return tree->intersect(walk, tree->getNode(0));
    }
    intersect::EveryPrimitive<decltype(search)> functor(search);
    drawable->accept(functor);
}

} // namespace osgUtil
