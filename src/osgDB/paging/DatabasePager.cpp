// The pager's life, settings and statistics. Requests, threads, loading and the update have files of their own.

#include <osgDB/DatabasePager>

#include "ExpiryList.h"
#include "Failures.h"
#include "osg/util/Variables.h"

#include <osg/ApplicationUsage>

#include <limits>
#include <mutex>

namespace osgDB
{
namespace
{

constexpr auto variable = osg::ApplicationUsage::ENVIRONMENTAL_VARIABLE;
const osg::ApplicationUsageProxy pagerVariables[] = {
    {variable, "OSG_MAX_PAGEDLOD <num>", "How many PagedLODs the pager keeps before unseen tiles expire"},
    {variable, "OSG_DO_PRE_COMPILE <ON/OFF>", "Whether the pager has tiles compiled before it attaches them"},
    {variable, "OSG_DELETE_IN_DATABASE_THREAD <ON/OFF>", "Whether the pager's thread deletes expired tiles"},
    {variable, "OSG_ASSIGN_PBO_TO_IMAGES <ON/OFF>", "Whether paged images get pixel buffer objects"},
    {variable, "OSG_DATABASE_PAGER_DRAWABLE <mode>",
     "For paged drawables: DoNotModify, DisplayList, VBO or VertexArrays"},
    {variable, "OSG_DATABASE_PAGER_PRIORITY <mode>",
     "Of the pager's threads: DEFAULT, MIN, LOW, NOMINAL, HIGH or MAX"}};

OpenThreads::Mutex& requestsMutex()
{
    // Never deleted, since a static viewer's pager uses it at exit.
    static auto* mutex = new OpenThreads::Mutex(OpenThreads::Mutex::MUTEX_RECURSIVE);
    return *mutex;
}

std::optional<DatabasePager::DrawablePolicy> drawablePolicyIn(const char* name)
{
    return osg::variables::choice<DatabasePager::DrawablePolicy>(
        name, {{"DoNotModify", DatabasePager::DO_NOT_MODIFY_DRAWABLE_SETTINGS},
               {"DisplayList", DatabasePager::USE_DISPLAY_LISTS},
               {"DL", DatabasePager::USE_DISPLAY_LISTS},
               {"VBO", DatabasePager::USE_VERTEX_BUFFER_OBJECTS},
               {"VertexArrays", DatabasePager::USE_VERTEX_ARRAYS},
               {"VA", DatabasePager::USE_VERTEX_ARRAYS}});
}

std::optional<DatabasePager::ThreadPriority> priorityIn(const char* name)
{
    using OpenThreads::Thread;
    return osg::variables::choice<Thread::ThreadPriority>(name, {{"DEFAULT", Thread::THREAD_PRIORITY_DEFAULT},
                                                                 {"MIN", Thread::THREAD_PRIORITY_MIN},
                                                                 {"LOW", Thread::THREAD_PRIORITY_LOW},
                                                                 {"NOMINAL", Thread::THREAD_PRIORITY_NOMINAL},
                                                                 {"HIGH", Thread::THREAD_PRIORITY_HIGH},
                                                                 {"MAX", Thread::THREAD_PRIORITY_MAX}});
}

} // namespace

DatabasePager::DatabasePager()
    : _dr_mutex(requestsMutex()), _fileRequestQueue(new ReadQueue(this, "fileRequestQueue")),
      _httpRequestQueue(new ReadQueue(this, "httpRequestQueue")), _dataToCompileList(new RequestQueue(this)),
      _dataToMergeList(new RequestQueue(this)), _activePagedLODList(new paging::ExpiryList),
      _markerObject(new osg::DummyObject), _failures(new paging::Failures)
{
    readEnvironment();
    resetStats();
}

DatabasePager::DatabasePager(const DatabasePager& other) : DatabasePager()
{
    _activePagedLODList = other._activePagedLODList->clone();
    _targetMaximumNumberOfPageLOD = other._targetMaximumNumberOfPageLOD;
    _deleteRemovedSubgraphsInDatabaseThread = other._deleteRemovedSubgraphsInDatabaseThread;
    _affinity = other._affinity;
    _priority = other._priority;
    setDoPreCompile(other._doPreCompile);
    setDrawablePolicy(other._drawablePolicy);
    setApplyPBOToImages(other._assignPBOToImages);
    setUnrefImageDataAfterApplyPolicy(other._changeAutoUnRef, other._valueAutoUnRef);
    setMaxAnisotropyPolicy(other._changeAnisotropy, other._valueAnisotropy);
    for (const osg::ref_ptr<DatabaseThread>& thread : other.copyThreads())
        _databaseThreads.emplace_back(new DatabaseThread(*thread, this));
}

DatabasePager::~DatabasePager()
{
    DatabasePager::cancel();
    DatabasePager::clear();
}

osg::ref_ptr<DatabasePager>& DatabasePager::prototype()
{
    static osg::ref_ptr<DatabasePager> pager = new DatabasePager;
    return pager;
}

DatabasePager* DatabasePager::create() { return prototype() ? prototype()->clone() : new DatabasePager; }

void DatabasePager::readEnvironment()
{
    using namespace osg::variables;
    if (const auto target = amount<unsigned int>("OSG_MAX_PAGEDLOD")) _targetMaximumNumberOfPageLOD = *target;
    if (const auto on = onOrOff("OSG_DO_PRE_COMPILE")) _doPreCompile = *on;
    if (const auto on = onOrOff("OSG_DELETE_IN_DATABASE_THREAD")) _deleteRemovedSubgraphsInDatabaseThread = *on;
    if (const auto on = onOrOff("OSG_ASSIGN_PBO_TO_IMAGES")) _assignPBOToImages = *on;
    if (const auto priority = priorityIn("OSG_DATABASE_PAGER_PRIORITY")) _priority = *priority;
    for (const char* name : {"OSG_DATABASE_PAGER_DRAWABLE", "OSG_DATABASE_PAGER_GEOMETRY"})
        if (const auto policy = drawablePolicyIn(name)) _drawablePolicy = *policy;
}

void DatabasePager::clear()
{
    _fileRequestQueue->clear();
    _httpRequestQueue->clear();
    _dataToCompileList->clear();
    _dataToMergeList->clear();
    _activePagedLODList->clear();
}

// Settings

void DatabasePager::setIncrementalCompileOperation(osgUtil::IncrementalCompileOperation* ico)
{
    if (ico == getIncrementalCompileOperation()) return;
    // Nothing may run the old one any more; these subgraphs are asked for again.
    _dataToCompileList->clear();
    const std::lock_guard lock(_dr_mutex);
    _incrementalCompileOperation = ico;
    if (ico) _markerObject = ico->getMarkerObject();
}

osgUtil::IncrementalCompileOperation* DatabasePager::getIncrementalCompileOperation()
{
    const std::lock_guard lock(_dr_mutex);
    return _incrementalCompileOperation.get();
}

void DatabasePager::setMarkerObject(osg::Object* marker)
{
    const std::lock_guard lock(_dr_mutex);
    _markerObject = marker;
}

void DatabasePager::setUnrefImageDataAfterApplyPolicy(bool changeAutoUnRef, bool valueAutoUnRef)
{
    _valueAutoUnRef = valueAutoUnRef;
    _changeAutoUnRef = changeAutoUnRef;
}

void DatabasePager::getUnrefImageDataAfterApplyPolicy(bool& changeAutoUnRef, bool& valueAutoUnRef) const
{
    changeAutoUnRef = _changeAutoUnRef;
    valueAutoUnRef = _valueAutoUnRef;
}

void DatabasePager::setMaxAnisotropyPolicy(bool changeAnisotropy, float valueAnisotropy)
{
    _valueAnisotropy = valueAnisotropy;
    _changeAnisotropy = changeAnisotropy;
}

void DatabasePager::getMaxAnisotropyPolicy(bool& changeAnisotropy, float& valueAnisotropy) const
{
    changeAnisotropy = _changeAnisotropy;
    valueAnisotropy = _valueAnisotropy;
}

// Statistics

unsigned int DatabasePager::getFileRequestListSize() const
{
    return _fileRequestQueue->size() + _httpRequestQueue->size();
}

unsigned int DatabasePager::getDataToCompileListSize() const { return _dataToCompileList->size(); }
unsigned int DatabasePager::getDataToMergeListSize() const { return _dataToMergeList->size(); }
bool DatabasePager::requiresUpdateSceneGraph() const { return !_dataToMergeList->empty(); }
bool DatabasePager::requiresRedraw() const { return !_dataToCompileList->empty(); }

bool DatabasePager::getRequestsInProgress() const
{
    // Work enters each stage before it leaves the last, so asking in the order of the stages misses none.
    const DatabaseThreadList threads = copyThreads();
    for (ReadQueue* queue : {_fileRequestQueue.get(), _httpRequestQueue.get()})
    {
        std::unique_lock lock(queue->_requestMutex);
        if (!queue->_requestList.empty() || (_startThreadCalled && queue->hasWork())) return true;
        lock.unlock();
        if (std::ranges::any_of(threads, &DatabaseThread::getActive)) return true;
    }
    return requiresRedraw() || requiresUpdateSceneGraph();
}

double DatabasePager::getAverageTimeToMergeTiles() const
{
    return _totalTimeToMergeTiles / std::max(_numTilesMerges, 1u);
}

void DatabasePager::resetStats()
{
    _minimumTimeToMergeTile = std::numeric_limits<double>::max();
    _maximumTimeToMergeTile = std::numeric_limits<double>::lowest();
    _totalTimeToMergeTiles = 0;
    _numTilesMerges = 0;
}

} // namespace osgDB
