// What the pager does to the scene, on the thread that updates it.

#include <osgDB/DatabasePager>

#include "ExpiryList.h"
#include "Failures.h"

#include <osg/ProxyNode>
#include <osgDB/Registry>

#include <mutex>

namespace osgDB
{
namespace
{

/// A child that was drawn this recently stays, also because another thread may still be drawing it.
constexpr double graceSeconds = 0.1;
constexpr unsigned int graceFrames = 1;

/// Where a PagedLOD or ProxyNode keeps the request for a child, or null.
osg::ref_ptr<osg::Referenced>* requestSlot(osg::Group& group, unsigned int child)
{
    if (auto* lod = dynamic_cast<osg::PagedLOD*>(&group))
        return child < lod->getNumFileNames() ? &lod->getDatabaseRequest(child) : nullptr;
    auto* proxy = dynamic_cast<osg::ProxyNode*>(&group);
    return proxy && child < proxy->getNumFileNames() ? &proxy->getDatabaseRequest(child) : nullptr;
}

/// Which child the request is for. One that the application keeps elsewhere is for the next.
unsigned int positionOf(const osg::Referenced& request, osg::Group& group)
{
    for (unsigned int child = 0; const auto* slot = requestSlot(group, child); ++child)
        if (*slot == &request) return child;
    return group.getNumChildren();
}

/// A tile that names itself, or an ancestor, comes back from an object cache as that very node.
bool contains(osg::Node& model, const osg::Group& group)
{
    const osg::Group* inner = model.asGroup();
    if (!inner || inner == &group) return inner != nullptr;
    for (unsigned int i = 0; i < inner->getNumChildren(); ++i)
        if (contains(*model.asGroup()->getChild(i), group)) return true;
    return false;
}

} // namespace

void DatabasePager::signalBeginFrame(const osg::FrameStamp* framestamp)
{
    ++_numFramesActive;
    if (framestamp) _frameNumber.exchange(framestamp->getFrameNumber());
}

void DatabasePager::signalEndFrame()
{
    if (_numFramesActive > 0) --_numFramesActive;
}

void DatabasePager::registerPagedLODs(osg::Node* subgraph, unsigned int frameNumber)
{
    if (!subgraph) return;
    for (osg::PagedLOD* lod : paging::findPagedLODs(*subgraph))
    {
        lod->setFrameNumberOfLastTraversal(frameNumber);
        _activePagedLODList->insertPagedLOD(lod);
    }
}

void DatabasePager::updateSceneGraph(const osg::FrameStamp& frameStamp)
{
    _frameNumber.exchange(frameStamp.getFrameNumber());
    // No thread looks at these while it is paused or busy.
    _fileRequestQueue->pruneOldRequestsAndCheckIfEmpty();
    _httpRequestQueue->pruneOldRequestsAndCheckIfEmpty();
    _dataToCompileList->pruneOldRequestsAndCheckIfEmpty();

    // Expiry comes last, so that merging never waits for the deleting that it starts.
    addLoadedDataToSceneGraph(frameStamp);
    removeExpiredSubgraphs(frameStamp);
    if (SharedStateManager* shared = Registry::instance()->getSharedStateManager()) shared->prune();
}

void DatabasePager::addLoadedDataToSceneGraph(const osg::FrameStamp& frameStamp)
{
    RequestQueue::RequestList loaded;
    _dataToMergeList->swap(loaded);
    if (loaded.empty()) return;
    const std::lock_guard teardown(paging::teardownMutex());
    for (const osg::ref_ptr<DatabaseRequest>& request : loaded) merge(*request, frameStamp);
}

/// A ProxyNode's files are read in parallel, but each has its place. One that has failed does not hold up the rest.
bool DatabasePager::awaitsEarlierChild(osg::Group& group, unsigned int position)
{
    for (unsigned int child = group.getNumChildren(); child < position; ++child)
    {
        const auto* earlier = dynamic_cast<const DatabaseRequest*>(requestSlot(group, child)->get());
        if (earlier && (earlier->valid() || earlier->_numFailures == 0)) return true;
    }
    return false;
}

void DatabasePager::merge(DatabaseRequest& request, const osg::FrameStamp& frameStamp)
{
    osg::ref_ptr<osg::Group> group;
    std::unique_lock lock(_dr_mutex);
    const osg::ref_ptr<osg::Node> model = request._loadedModel;
    if (!request.valid() || !model || request._groupExpired || !request._group.lock(group)) return request.invalidate();

    // A PagedLOD may have lost the child before this one meanwhile.
    auto* lod = dynamic_cast<osg::PagedLOD*>(group.get());
    const unsigned int position = positionOf(request, *group);
    if (position < group->getNumChildren() || (lod && position > lod->getNumChildren())) return request.invalidate();
    if (awaitsEarlierChild(*group, position))
    {
        if (!request.isRequestCurrent(int(frameStamp.getFrameNumber()))) return request.invalidate();
        lock.unlock();
        return _dataToMergeList->add(&request);
    }
    if (contains(*model, *group)) return fail(request, std::string("the file refers to itself"));

    _failures->forget(request._fileName);
    Registry& registry = *Registry::instance();
    if (ObjectCache* cache = registry.getObjectCache()) cache->addObjectCache(request._objectCache.get());
    if (auto* slot = requestSlot(*group, position); slot && *slot == &request) *slot = nullptr;
    request.invalidate();
    const double waited = frameStamp.getReferenceTime() - request._timestampFirstRequest;
    lock.unlock();

    if (SharedStateManager* shared = registry.getSharedStateManager()) shared->share(model.get());
    for (unsigned int failed = group->getNumChildren(); failed < position; ++failed) group->addChild(new osg::Group);
    if (lod)
    {
        lod->setTimeStamp(position, frameStamp.getReferenceTime());
        lod->setFrameNumber(position, frameStamp.getFrameNumber());
    }
    group->addChild(model.get());
    const bool isNewParent = lod && !_activePagedLODList->containsPagedLOD(lod);
    registerPagedLODs(isNewParent ? lod : model.get(), frameStamp.getFrameNumber());

    _minimumTimeToMergeTile = std::min(_minimumTimeToMergeTile, waited);
    _maximumTimeToMergeTile = std::max(_maximumTimeToMergeTile, waited);
    _totalTimeToMergeTiles += waited;
    ++_numTilesMerges;
}

void DatabasePager::removeExpiredSubgraphs(const osg::FrameStamp& frameStamp)
{
    if (frameStamp.getFrameNumber() <= graceFrames) return;
    ObjectList removed;
    // What is out of view goes before the detail of what is in view but too far away.
    for (const bool active : {false, true})
    {
        const unsigned int count = _activePagedLODList->size();
        if (count <= _targetMaximumNumberOfPageLOD) break;
        const std::lock_guard teardown(paging::teardownMutex());
        _activePagedLODList->removeExpiredChildren(int(count - _targetMaximumNumberOfPageLOD),
                                                   frameStamp.getReferenceTime() - graceSeconds,
                                                   frameStamp.getFrameNumber() - graceFrames, removed, active);
    }
    if (!removed.empty()) dispose(removed);
}

/// Destructors give back the OpenGL objects. releaseGLObjects() would also take those that other tiles share.
void DatabasePager::dispose(ObjectList& removed)
{
    if (!_deleteRemovedSubgraphsInDatabaseThread || !_startThreadCalled) return removed.clear();
    ReadQueue& queue = *_fileRequestQueue;
    const std::lock_guard lock(queue._requestMutex);
    {
        const std::lock_guard listLock(queue._childrenToDeleteListMutex);
        queue._childrenToDeleteList.splice(queue._childrenToDeleteList.end(), removed);
    }
    queue.updateBlock();
}

} // namespace osgDB
