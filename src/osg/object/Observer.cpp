#include <osg/Observer>

#include <mutex>

namespace osg
{

Observer::Observer() = default;
Observer::~Observer() = default;

ObserverSet::ObserverSet(const Referenced* observedObject) : _observedObject(const_cast<Referenced*>(observedObject)) {}
ObserverSet::~ObserverSet() = default;

Referenced* ObserverSet::addRefLock()
{
    // The lock holds back the object's deletion while its count is read.
    const std::lock_guard lock(_mutex);
    Referenced* object = _observedObject;
    if (!object) return nullptr;

    // A count of 0 is never raised, even for a moment: another thread may be about to delete the object.
    int count = object->referenceCount();
    while (count > 0)
        if (object->_refCount.compare_exchange_weak(count, count + 1)) return object;
    return nullptr;
}

void ObserverSet::addObserver(Observer* observer)
{
    const std::lock_guard lock(_mutex);
    _observers.insert(observer);
}

void ObserverSet::removeObserver(Observer* observer)
{
    const std::lock_guard lock(_mutex);
    _observers.erase(observer);
}

void ObserverSet::signalObjectDeleted(void* ptr)
{
    const std::lock_guard lock(_mutex);
    _observedObject = nullptr;
    // One at a time, since an observer may remove others.
    while (!_observers.empty()) _observers.extract(_observers.begin()).value()->objectDeleted(ptr);
}

} // namespace osg
