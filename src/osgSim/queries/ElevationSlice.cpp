#include <osgSim/ElevationSlice>

#include "Ground.h"
#include "Skyline.h"

#include <osgUtil/PlaneIntersector>

namespace osgSim
{
namespace
{
/// The vertical plane through two points at sea level, between their verticals. Null if one is above the other.
osg::ref_ptr<osgUtil::PlaneIntersector> curtainBetween(const Ground& ground, const osg::Vec3d& start,
                                                       const osg::Vec3d& end)
{
    osg::Vec3d across = (end - start) ^ (ground.upAt(start) + ground.upAt(end));
    if (!(across.normalize() > 0)) return nullptr;
    osg::Polytope between;
    between.add(osg::Plane(ground.upAt(start) ^ across, start));
    between.add(osg::Plane(across ^ ground.upAt(end), end));
    return new osgUtil::PlaneIntersector(osg::Plane(across, start), between);
}

std::vector<ProfileEdge> edgesOf(osgUtil::PlaneIntersector& curtain, const Ground& ground, const osg::Vec3d& start)
{
    std::vector<ProfileEdge> edges;
    for (const auto& cut : curtain.getIntersections())
    {
        ProfilePoint last{};
        for (const osg::Vec3d& local : cut.polyline)
        {
            const osg::Vec3d world = cut.matrix ? local * *cut.matrix : local;
            const ProfilePoint point{ground.distance(start, world), ground.heightOf(world), world};
            if (&local != cut.polyline.data()) edges.push_back({last, point});
            last = point;
        }
    }
    return edges;
}
} // namespace

ElevationSlice::ElevationSlice() { setDatabaseCacheReadCallback(new DatabaseCacheReadCallback); }

void ElevationSlice::setDatabaseCacheReadCallback(DatabaseCacheReadCallback* callback)
{
    _intersectionVisitor.setReadCallback((_dcrc = callback).get());
}

void ElevationSlice::clearDatabaseCache()
{
    if (_dcrc) _dcrc->clearDatabaseCache();
}

void ElevationSlice::computeIntersections(osg::Node* scene, osg::Node::NodeMask traversalMask)
{
    _intersections.clear();
    _distanceHeightIntersections.clear();

    const Ground ground(scene);
    const osg::Vec3d start = ground.atSeaLevel(_startPoint), end = ground.atSeaLevel(_endPoint);
    const osg::ref_ptr<osgUtil::PlaneIntersector> curtain = curtainBetween(ground, start, end);
    if (!curtain) return;
    intersectScene(scene, traversalMask, _intersectionVisitor, *curtain);

    // Tiles meet only as well as their single-precision vertices allow.
    const double tolerance = 1e-6 * (end - start).length();
    for (const ProfilePoint& corner : skylineOf(edgesOf(*curtain, ground, start), tolerance))
    {
        _intersections.push_back(corner.position);
        _distanceHeightIntersections.emplace_back(corner.distance, corner.height);
    }
}

ElevationSlice::Vec3dList ElevationSlice::computeElevationSlice(osg::Node* scene, const osg::Vec3d& startPoint,
                                                                const osg::Vec3d& endPoint,
                                                                osg::Node::NodeMask traversalMask)
{
    ElevationSlice query;
    query._startPoint = startPoint;
    query._endPoint = endPoint;
    query.computeIntersections(scene, traversalMask);
    return std::move(query._intersections);
}
} // namespace osgSim
