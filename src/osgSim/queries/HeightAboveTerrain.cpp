#include <osgSim/HeightAboveTerrain>

#include "Ground.h"

#include <algorithm>

namespace osgSim
{
HeightAboveTerrain::HeightAboveTerrain() { setDatabaseCacheReadCallback(new DatabaseCacheReadCallback); }

void HeightAboveTerrain::setDatabaseCacheReadCallback(DatabaseCacheReadCallback* callback)
{
    _intersectionVisitor.setReadCallback((_dcrc = callback).get());
}

void HeightAboveTerrain::clearDatabaseCache()
{
    if (_dcrc) _dcrc->clearDatabaseCache();
}

unsigned int HeightAboveTerrain::addPoint(const osg::Vec3d& point)
{
    _HATList.emplace_back(point);
    return getNumPoints() - 1;
}

void HeightAboveTerrain::clear() { _HATList.clear(); }

void HeightAboveTerrain::computeIntersections(osg::Node* scene, osg::Node::NodeMask traversalMask)
{
    const Ground ground(scene);
    std::vector<std::pair<osg::Vec3d, osg::Vec3d>> plumbLines;
    for (HAT& sample : _HATList)
    {
        sample._hat = ground.heightOf(sample._point);
        const double drop = std::max(0.0, sample._hat - _lowestHeight);
        plumbLines.emplace_back(sample._point, sample._point - ground.upAt(sample._point) * drop);
    }
    const auto hits = intersectSegments(scene, traversalMask, _intersectionVisitor, plumbLines);
    for (std::size_t i = 0; i < hits.size(); ++i)
        if (!hits[i].empty()) _HATList[i]._hat = (hits[i].front() - getPoint(i)).length();
}

double HeightAboveTerrain::computeHeightAboveTerrain(osg::Node* scene, const osg::Vec3d& point,
                                                     osg::Node::NodeMask traversalMask)
{
    HeightAboveTerrain query;
    query.addPoint(point);
    query.computeIntersections(scene, traversalMask);
    return query.getHeightAboveTerrain(0);
}
} // namespace osgSim
