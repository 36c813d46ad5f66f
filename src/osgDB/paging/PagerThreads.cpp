// The pager's threads: starting, waiting and stopping.

#include <osgDB/DatabasePager>

#include "ExpiryList.h"

#include <osg/DisplaySettings>

#include <mutex>

namespace osgDB
{

DatabasePager::DatabaseThread::DatabaseThread(DatabasePager* pager, Mode mode, const std::string& name)
    : _pager(pager), _mode(mode), _name(name),
      _queue(mode == HANDLE_ONLY_HTTP ? pager->_httpRequestQueue : pager->_fileRequestQueue)
{}

DatabasePager::DatabaseThread::DatabaseThread(const DatabaseThread& other, DatabasePager* pager)
    : DatabaseThread(pager, other._mode, other._name)
{}

DatabasePager::DatabaseThread::~DatabaseThread() { DatabaseThread::cancel(); }

void DatabasePager::DatabaseThread::setDone(bool done)
{
    const std::lock_guard lock(_queue->_requestMutex);
    _done.exchange(done);
    _queue->_changed.broadcast();
    if (done) _queue->release();
}

int DatabasePager::DatabaseThread::cancel()
{
    setDone(true);
    join();
    return 0;
}

/// Returns false when the thread should end.
bool DatabasePager::DatabaseThread::waitForWork()
{
    const std::lock_guard lock(_queue->_requestMutex);
    setActive(false);
    while (!getDone() && !_queue->hasWork()) _queue->_changed.wait(&_queue->_requestMutex);
    setActive(!getDone());
    return getActive();
}

void DatabasePager::DatabaseThread::run()
{
    while (waitForWork())
    {
        ObjectList expired;
        std::unique_lock lock(_queue->_childrenToDeleteListMutex);
        expired.swap(_queue->_childrenToDeleteList);
        lock.unlock();
        while (!expired.empty())
        {
            const std::lock_guard teardown(paging::teardownMutex());
            expired.pop_front();
        }

        osg::ref_ptr<DatabaseRequest> request;
        if (!_pager->_databasePagerThreadPaused) _queue->takeFirst(request);
        if (request) _pager->load(*request, _mode);
    }
}

DatabasePager::DatabaseThreadList DatabasePager::copyThreads() const
{
    const std::lock_guard lock(_run_mutex);
    return _databaseThreads;
}

unsigned int DatabasePager::getNumDatabaseThreads() const { return copyThreads().size(); }
DatabasePager::DatabaseThread* DatabasePager::getDatabaseThread(unsigned int i) { return copyThreads()[i].get(); }

const DatabasePager::DatabaseThread* DatabasePager::getDatabaseThread(unsigned int i) const
{
    return copyThreads()[i].get();
}

bool DatabasePager::hasHttpThread() const
{
    const std::lock_guard lock(_run_mutex);
    return std::ranges::any_of(_databaseThreads,
                               [](const auto& thread) { return thread->_mode == DatabaseThread::HANDLE_ONLY_HTTP; });
}

void DatabasePager::setUpThreads(unsigned int totalNumThreads, unsigned int numHttpThreads)
{
    const DatabaseThreadList old = copyThreads();
    for (const osg::ref_ptr<DatabaseThread>& thread : old) thread->cancel();
    // The new threads may have none for this queue.
    _httpRequestQueue->clear();

    const std::lock_guard lock(_run_mutex);
    _databaseThreads.clear();
    const unsigned int numLocalThreads = totalNumThreads > numHttpThreads ? totalNumThreads - numHttpThreads : 1;
    for (unsigned int i = 0; i < numLocalThreads; ++i)
    {
        if (numHttpThreads > 0)
            addDatabaseThread(DatabaseThread::HANDLE_NON_HTTP, "HANDLE_NON_HTTP");
        else
            addDatabaseThread(DatabaseThread::HANDLE_ALL_REQUESTS, "HANDLE_ALL_REQUESTS");
    }
    for (unsigned int i = 0; i < numHttpThreads; ++i)
        addDatabaseThread(DatabaseThread::HANDLE_ONLY_HTTP, "HANDLE_ONLY_HTTP");
}

unsigned int DatabasePager::addDatabaseThread(DatabaseThread::Mode mode, const std::string& name)
{
    const std::lock_guard lock(_run_mutex);
    _databaseThreads.emplace_back(new DatabaseThread(this, mode, name));
    if (_startThreadCalled) startThread(*_databaseThreads.back());
    return _databaseThreads.size() - 1;
}

void DatabasePager::startThread(DatabaseThread& thread)
{
    if (_affinity) thread.setProcessorAffinity(_affinity);
    if (_priority != DatabaseThread::THREAD_PRIORITY_DEFAULT) thread.setSchedulePriority(_priority);
    thread.setDone(false);
    if (thread.startThread() != 0)
        OSG_WARN << "Cannot start the database pager's thread \"" << thread.getName() << '"' << std::endl;
}

void DatabasePager::startThreads()
{
    if (_startThreadCalled) return;
    const std::lock_guard lock(_run_mutex);
    if (_startThreadCalled) return;
    const osg::DisplaySettings& settings = *osg::DisplaySettings::instance();
    if (_databaseThreads.empty())
        setUpThreads(settings.getNumOfDatabaseThreadsHint(), settings.getNumOfHttpDatabaseThreadsHint());
    _done = false;
    _startThreadCalled = true;
    for (const osg::ref_ptr<DatabaseThread>& thread : _databaseThreads) startThread(*thread);
}

int DatabasePager::cancel()
{
    // No lock is held while waiting, since a reader may call the pager.
    const DatabaseThreadList threads = copyThreads();
    _done = true;
    for (const osg::ref_ptr<DatabaseThread>& thread : threads) thread->setDone(true);
    for (const osg::ref_ptr<DatabaseThread>& thread : threads) thread->cancel();
    _startThreadCalled = false;
    return 0;
}

bool DatabasePager::isRunning() const
{
    const std::lock_guard lock(_run_mutex);
    return std::ranges::any_of(_databaseThreads, &DatabaseThread::isRunning);
}

void DatabasePager::setDatabasePagerThreadPause(bool pause)
{
    _databasePagerThreadPaused = pause;
    for (ReadQueue* queue : {_fileRequestQueue.get(), _httpRequestQueue.get()})
    {
        const std::lock_guard lock(queue->_requestMutex);
        queue->updateBlock();
    }
}

int DatabasePager::setSchedulePriority(OpenThreads::Thread::ThreadPriority priority)
{
    const std::lock_guard lock(_run_mutex);
    _priority = priority;
    int error = 0;
    for (const osg::ref_ptr<DatabaseThread>& thread : _databaseThreads) error |= thread->setSchedulePriority(priority);
    return error;
}

void DatabasePager::setProcessorAffinity(const OpenThreads::Affinity& affinity)
{
    const std::lock_guard lock(_run_mutex);
    _affinity = affinity;
    for (const osg::ref_ptr<DatabaseThread>& thread : _databaseThreads) thread->setProcessorAffinity(affinity);
}

} // namespace osgDB
