#include <osg/Referenced>

#include <osg/DeleteHandler>
#include <osg/Notify>
#include <osg/Observer>

namespace osg
{

namespace
{

std::atomic<DeleteHandler*> installedDeleteHandler{nullptr};

} // namespace

OpenThreads::Mutex* Referenced::getGlobalReferencedMutex()
{
    // Never deleted: static objects use it in their destructors.
    static auto* mutex = new OpenThreads::Mutex(OpenThreads::Mutex::MUTEX_RECURSIVE);
    return mutex;
}

Referenced::~Referenced()
{
    if (referenceCount() > 0)
        OSG_WARN << "The object at " << this << " is being deleted while " << referenceCount()
                 << " references to it remain" << std::endl;

    if (ObserverSet* observers = getObserverSet())
    {
        observers->signalObjectDeleted(this);
        observers->unref();
    }
}

ObserverSet* Referenced::getOrCreateObserverSet() const
{
    if (ObserverSet* existing = getObserverSet()) return existing;

    auto* made = new ObserverSet(this);
    made->ref();
    if (!_observerSet.assign(made, nullptr)) made->unref();
    return getObserverSet();
}

void Referenced::addObserver(Observer* observer) const { getOrCreateObserverSet()->addObserver(observer); }

void Referenced::removeObserver(Observer* observer) const
{
    if (ObserverSet* observers = getObserverSet()) observers->removeObserver(observer);
}

void Referenced::signalObserversAndDelete(bool signalDelete, bool doDelete) const
{
    ObserverSet* observers = getObserverSet();
    if (observers && signalDelete) observers->signalObjectDeleted(const_cast<Referenced*>(this));
    if (doDelete) deleteUsingDeleteHandler();
}

void Referenced::deleteUsingDeleteHandler() const
{
    if (DeleteHandler* handler = getDeleteHandler())
        handler->requestDelete(this);
    else
        delete this;
}

void Referenced::setDeleteHandler(DeleteHandler* handler)
{
    DeleteHandler* previous = installedDeleteHandler.exchange(handler);
    if (previous != handler) delete previous;
}

DeleteHandler* Referenced::getDeleteHandler() { return installedDeleteHandler.load(std::memory_order_acquire); }

} // namespace osg
