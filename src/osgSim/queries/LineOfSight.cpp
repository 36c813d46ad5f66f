#include <osgSim/LineOfSight>

#include "Ground.h"

namespace osgSim
{
LineOfSight::LineOfSight() { setDatabaseCacheReadCallback(new DatabaseCacheReadCallback); }

void LineOfSight::setDatabaseCacheReadCallback(DatabaseCacheReadCallback* callback)
{
    _intersectionVisitor.setReadCallback((_dcrc = callback).get());
}

void LineOfSight::clearDatabaseCache()
{
    if (_dcrc) _dcrc->clearDatabaseCache();
}

unsigned int LineOfSight::addLOS(const osg::Vec3d& start, const osg::Vec3d& end)
{
    _LOSList.emplace_back(start, end);
    return getNumLOS() - 1;
}

void LineOfSight::clear() { _LOSList.clear(); }

void LineOfSight::computeIntersections(osg::Node* scene, osg::Node::NodeMask traversalMask)
{
    std::vector<std::pair<osg::Vec3d, osg::Vec3d>> segments;
    segments.reserve(_LOSList.size());
    for (const LOS& line : _LOSList) segments.emplace_back(line._start, line._end);
    auto hits = intersectSegments(scene, traversalMask, _intersectionVisitor, segments);
    for (std::size_t i = 0; i < hits.size(); ++i) _LOSList[i]._intersections = std::move(hits[i]);
}

LineOfSight::Intersections LineOfSight::computeIntersections(osg::Node* scene, const osg::Vec3d& start,
                                                             const osg::Vec3d& end, osg::Node::NodeMask traversalMask)
{
    LineOfSight query;
    query.addLOS(start, end);
    query.computeIntersections(scene, traversalMask);
    return query.getIntersections(0);
}
} // namespace osgSim
