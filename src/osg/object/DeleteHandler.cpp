#include <osg/DeleteHandler>

#include <mutex>

namespace osg
{

DeleteHandler::DeleteHandler(int numberOfFramesToRetainObjects)
    : _numFramesToRetainObjects(static_cast<unsigned int>(numberOfFramesToRetainObjects))
{}

DeleteHandler::~DeleteHandler() { DeleteHandler::flushAll(); }

bool DeleteHandler::deleteOldest(unsigned int minimumAge)
{
    std::unique_lock lock(_mutex);
    if (_objectsToDelete.empty() || _currentFrameNumber - _objectsToDelete.front().first < minimumAge) return false;
    const Referenced* object = _objectsToDelete.front().second;
    _objectsToDelete.pop_front();

    // The destructor may request further deletions.
    lock.unlock();
    doDelete(object);
    return true;
}

void DeleteHandler::flush()
{
    while (deleteOldest(_numFramesToRetainObjects)) continue;
}

void DeleteHandler::flushAll()
{
    while (deleteOldest(0)) continue;
}

void DeleteHandler::requestDelete(const Referenced* object)
{
    if (_numFramesToRetainObjects == 0) return doDelete(object);
    const std::lock_guard lock(_mutex);
    _objectsToDelete.emplace_back(_currentFrameNumber, object);
}

} // namespace osg
