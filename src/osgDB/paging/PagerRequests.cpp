// How requests come in, wait, and are dropped.

#include <osgDB/DatabasePager>

#include "Failures.h"

#include <osgDB/Registry>

#include <mutex>
#include <tuple>

namespace osgDB
{
namespace
{

osg::Node* nearestTerrain(const osg::NodePath& path)
{
    const auto found = std::find_if(path.rbegin(), path.rend(), [](osg::Node* node) { return node->asTerrain(); });
    return found == path.rend() ? nullptr : *found;
}

Options* tileOptions(const osg::Referenced* given)
{
    const auto* options = dynamic_cast<const Options*>(given);
    return options ? const_cast<Options*>(options) : Registry::instance()->getOptions();
}

} // namespace

void DatabasePager::requestNodeFile(const std::string& fileName, osg::NodePath& nodePath, float priority,
                                    const osg::FrameStamp* framestamp, osg::ref_ptr<osg::Referenced>& databaseRequest,
                                    const osg::Referenced* options)
{
    if (!_acceptNewRequests || fileName.empty()) return;
    osg::Group* group = nodePath.empty() ? nullptr : nodePath.back()->asGroup();
    if (!group)
        return _failures->report(fileName, std::string("the request's node path does not end in a Group to hold it"));
    startThreads();

    const double now = paging::timeOf(framestamp);
    const unsigned int frame = framestamp ? framestamp->getFrameNumber() : unsigned(_frameNumber);
    const auto renew = [&](DatabaseRequest& request) {
        request._frameNumberLastRequest = frame;
        request._timestampLastRequest = now;
        request._priorityLastRequest = priority;
        ++request._numOfRequests;
    };

    std::unique_lock lock(_dr_mutex);
    auto* earlier = dynamic_cast<DatabaseRequest*>(databaseRequest.get());
    if (earlier && earlier->_fileName != fileName) std::exchange(earlier, nullptr)->invalidate();
    // A request that only the caller holds has been taken from its queue by a subclass.
    if (earlier && earlier->valid() && earlier->referenceCount() > 1) return renew(*earlier);
    if (earlier && earlier->_numFailures > 0 && now < earlier->_retryTime) return;

    // Never the old object, which a thread may still be working on.
    const osg::ref_ptr<DatabaseRequest> request = new DatabaseRequest;
    request->_valid = true;
    request->_fileName = fileName;
    request->_group = group;
    request->_terrain = nearestTerrain(nodePath);
    request->_loadOptions = tileOptions(options);
    request->_frameNumberFirstRequest = frame;
    request->_timestampFirstRequest = now;
    request->_priorityFirstRequest = priority;
    request->_numFailures = earlier ? earlier->_numFailures : 0;
    renew(*request);
    databaseRequest = request;
    lock.unlock();
    _fileRequestQueue->add(request.get());
}

void DatabasePager::DatabaseRequest::invalidate()
{
    _valid = false;
    _loadedModel = nullptr;
    _compileSet = nullptr;
    // A loaded node may keep its options, and through them this cache, which holds the node.
    if (_objectCache) _objectCache->clear();
    _objectCache = nullptr;
}

bool DatabasePager::DatabaseRequest::isRequestCurrent(int frameNumber) const
{
    return _valid && unsigned(frameNumber) <= _frameNumberLastRequest + 1;
}

DatabasePager::RequestQueue::RequestQueue(DatabasePager* pager) : _pager(pager) {}
DatabasePager::RequestQueue::~RequestQueue() = default;

void DatabasePager::RequestQueue::add(DatabaseRequest* databaseRequest)
{
    const std::lock_guard lock(_requestMutex);
    addNoLock(databaseRequest);
}

void DatabasePager::RequestQueue::addNoLock(DatabaseRequest* databaseRequest)
{
    _requestList.emplace_back(databaseRequest);
    updateBlock();
}

void DatabasePager::RequestQueue::remove(DatabaseRequest* databaseRequest)
{
    const std::lock_guard lock(_requestMutex);
    std::erase(_requestList, databaseRequest);
    updateBlock();
}

void DatabasePager::RequestQueue::swap(RequestList& requestList)
{
    const std::lock_guard lock(_requestMutex);
    _requestList.swap(requestList);
    updateBlock();
}

bool DatabasePager::RequestQueue::empty() { return size() == 0; }

unsigned int DatabasePager::RequestQueue::size()
{
    const std::lock_guard lock(_requestMutex);
    return _requestList.size();
}

void DatabasePager::RequestQueue::invalidate(DatabaseRequest* databaseRequest)
{
    osg::ref_ptr<osgUtil::IncrementalCompileOperation::CompileSet> compileSet;
    if (databaseRequest->_compileSet.lock(compileSet) && _pager->_incrementalCompileOperation)
        _pager->_incrementalCompileOperation->remove(compileSet.get());
    databaseRequest->invalidate();
}

void DatabasePager::RequestQueue::clear()
{
    RequestList dropped;
    swap(dropped);
    const std::lock_guard lock(_pager->_dr_mutex);
    for (const osg::ref_ptr<DatabaseRequest>& request : dropped) invalidate(request.get());
}

/// The caller holds both mutexes.
void DatabasePager::RequestQueue::prune()
{
    _frameNumberLastPruned = _pager->_frameNumber;
    std::erase_if(_requestList, [this](const osg::ref_ptr<DatabaseRequest>& request) {
        const bool unwanted = !request->isRequestCurrent(int(_frameNumberLastPruned)) || !request->_group;
        if (unwanted) invalidate(request.get());
        return unwanted;
    });
}

bool DatabasePager::RequestQueue::pruneOldRequestsAndCheckIfEmpty()
{
    const std::lock_guard lock(_requestMutex);
    if (_requestList.empty()) return true;
    const std::lock_guard requestsLock(_pager->_dr_mutex);
    prune();
    updateBlock();
    return _requestList.empty();
}

void DatabasePager::RequestQueue::takeFirst(osg::ref_ptr<DatabaseRequest>& databaseRequest)
{
    const std::lock_guard lock(_requestMutex);
    const std::lock_guard requestsLock(_pager->_dr_mutex);
    prune();
    const auto best = std::ranges::max_element(_requestList, {}, [](const osg::ref_ptr<DatabaseRequest>& request) {
        return std::tuple(request->_priorityLastRequest, request->_frameNumberLastRequest);
    });
    databaseRequest = best == _requestList.end() ? nullptr : best->get();
    if (databaseRequest) _requestList.erase(best);
    updateBlock();
}

DatabasePager::ReadQueue::ReadQueue(DatabasePager* pager, const std::string& name)
    : RequestQueue(pager), _name(name), _block(new osg::RefBlock)
{}

bool DatabasePager::ReadQueue::hasWork()
{
    const std::lock_guard lock(_childrenToDeleteListMutex);
    return !_childrenToDeleteList.empty() || (!_requestList.empty() && !_pager->_databasePagerThreadPaused);
}

void DatabasePager::ReadQueue::updateBlock()
{
    // The block is for subclasses' threads. Ours wait on the condition, which can also wake just the one that must end.
    const bool work = hasWork();
    _block->set(work);
    if (work) _changed.broadcast();
}

} // namespace osgDB
