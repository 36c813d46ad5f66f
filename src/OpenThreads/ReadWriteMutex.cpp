#include <OpenThreads/ReadWriteMutex>

#include <cerrno>
#include <mutex>

namespace OpenThreads
{

ReadWriteMutex::ReadWriteMutex() = default;
ReadWriteMutex::~ReadWriteMutex() = default;

int ReadWriteMutex::readLock()
{
    const std::lock_guard lock(_readCountMutex);
    while (_writing) _vacated.wait(&_readCountMutex);
    ++_readCount;
    return 0;
}

int ReadWriteMutex::readUnlock()
{
    const std::lock_guard lock(_readCountMutex);
    if (_readCount == 0) return EPERM;
    return --_readCount == 0 ? _vacated.broadcast() : 0;
}

int ReadWriteMutex::writeLock()
{
    const std::lock_guard lock(_readCountMutex);
    while (_writing || _readCount > 0) _vacated.wait(&_readCountMutex);
    _writing = true;
    return 0;
}

int ReadWriteMutex::writeUnlock()
{
    const std::lock_guard lock(_readCountMutex);
    _writing = false;
    return _vacated.broadcast();
}

} // namespace OpenThreads
