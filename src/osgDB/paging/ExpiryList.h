#pragma once

#include <osgDB/DatabasePager>

#include <mutex>
#include <set>

namespace osgDB::paging
{

/// Every PagedLOD in the subgraph, whatever its masks and switches.
std::vector<osg::PagedLOD*> findPagedLODs(osg::Node& subgraph);

/// Held by a thread that deletes an expired subgraph, and by an update that follows observers into the scene. A node
/// outlives its parents by a moment, and changing its children in that moment would reach them.
std::recursive_mutex& teardownMutex();

/// The pager's PagedLODList: the children that have been unseen for longest go first.
class ExpiryList : public DatabasePager::PagedLODList
{
public:
    PagedLODList* clone() override;
    void clear() override { _lods.clear(); }
    unsigned int size() override;
    void insertPagedLOD(const osg::observer_ptr<osg::PagedLOD>& plod) override { _lods.insert(plod); }
    bool containsPagedLOD(const osg::observer_ptr<osg::PagedLOD>& plod) const override { return _lods.contains(plod); }
    void removeNodes(osg::NodeList& nodesToRemove) override;
    void removeExpiredChildren(int numberChildrenToRemove, double expiryTime, unsigned int expiryFrame,
                               DatabasePager::ObjectList& childrenRemoved, bool visitActive) override;

private:
    std::vector<osg::ref_ptr<osg::PagedLOD>> oldestFirst(unsigned int expiryFrame, bool active) const;

    std::set<osg::observer_ptr<osg::PagedLOD>> _lods;
};

} // namespace osgDB::paging
