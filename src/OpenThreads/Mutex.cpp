#include <OpenThreads/Mutex>

#include <cerrno>
#include <memory>
#include <mutex>
#include <new>

namespace OpenThreads
{

namespace
{

template<class Action> auto withStandardMutex(void* storage, Mutex::MutexType type, Action action)
{
    if (type == Mutex::MUTEX_RECURSIVE) return action(*std::launder(static_cast<std::recursive_mutex*>(storage)));
    return action(*std::launder(static_cast<std::mutex*>(storage)));
}

} // namespace

Mutex::Mutex(MutexType type) : _mutexType(type)
{
    static_assert(sizeof(std::mutex) <= sizeof _storage && sizeof(std::recursive_mutex) <= sizeof _storage);
    if (type == MUTEX_RECURSIVE)
        new (_storage) std::recursive_mutex;
    else
        new (_storage) std::mutex;
}

Mutex::~Mutex()
{
    withStandardMutex(_storage, _mutexType, [](auto& mutex) { std::destroy_at(&mutex); });
}

int Mutex::lock()
{
    withStandardMutex(_storage, _mutexType, [](auto& mutex) { mutex.lock(); });
    return 0;
}

int Mutex::unlock()
{
    withStandardMutex(_storage, _mutexType, [](auto& mutex) { mutex.unlock(); });
    return 0;
}

int Mutex::trylock()
{
    return withStandardMutex(_storage, _mutexType, [](auto& mutex) { return mutex.try_lock() ? 0 : EBUSY; });
}

} // namespace OpenThreads
