#include "ExpiryList.h"

namespace osgDB::paging
{
namespace
{

struct PagedLODFinder : osg::NodeVisitor
{
    PagedLODFinder() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) { setNodeMaskOverride(~0u); }

    void apply(osg::Drawable&) override {}
    void apply(osg::PagedLOD& lod) override
    {
        found.push_back(&lod);
        traverse(lod);
    }

    std::vector<osg::PagedLOD*> found;
};

/// The frame in which the child that would expire next was last drawn.
unsigned int lastUse(const osg::ref_ptr<osg::PagedLOD>& lod)
{
    const unsigned int last = lod->getNumChildren() - 1;
    return last < lod->getNumFrameNumbers() ? lod->getFrameNumber(last) : 0;
}

} // namespace

std::vector<osg::PagedLOD*> findPagedLODs(osg::Node& subgraph)
{
    PagedLODFinder finder;
    subgraph.accept(finder);
    return std::move(finder.found);
}

std::recursive_mutex& teardownMutex()
{
    static std::recursive_mutex mutex;
    return mutex;
}

DatabasePager::PagedLODList* ExpiryList::clone() { return new ExpiryList; }

unsigned int ExpiryList::size()
{
    std::erase_if(_lods, [](const auto& lod) { return !lod.valid(); });
    return _lods.size();
}

void ExpiryList::removeNodes(osg::NodeList& nodesToRemove)
{
    for (const osg::ref_ptr<osg::Node>& node : nodesToRemove) _lods.erase(dynamic_cast<osg::PagedLOD*>(node.get()));
}

std::vector<osg::ref_ptr<osg::PagedLOD>> ExpiryList::oldestFirst(unsigned int expiryFrame, bool active) const
{
    std::vector<osg::ref_ptr<osg::PagedLOD>> chosen;
    for (const osg::observer_ptr<osg::PagedLOD>& observer : _lods)
    {
        osg::ref_ptr<osg::PagedLOD> lod;
        if (!observer.lock(lod) || lod->getNumChildren() == 0) continue;
        if ((lod->getFrameNumberOfLastTraversal() > expiryFrame) == active) chosen.push_back(std::move(lod));
    }
    std::ranges::sort(chosen, {}, lastUse);
    return chosen;
}

void ExpiryList::removeExpiredChildren(int numberChildrenToRemove, double expiryTime, unsigned int expiryFrame,
                                       DatabasePager::ObjectList& childrenRemoved, bool visitActive)
{
    for (const osg::ref_ptr<osg::PagedLOD>& lod : oldestFirst(expiryFrame, visitActive))
    {
        if (numberChildrenToRemove <= 0) return;
        // It may have gone with an ancestor's child.
        if (!_lods.contains(lod)) continue;

        osg::NodeList expired;
        lod->removeExpiredChildren(expiryTime, expiryFrame, expired);
        for (const osg::ref_ptr<osg::Node>& child : expired)
        {
            for (osg::PagedLOD* inner : findPagedLODs(*child)) numberChildrenToRemove -= int(_lods.erase(inner));
            childrenRemoved.emplace_back(child);
        }
    }
}

} // namespace osgDB::paging
