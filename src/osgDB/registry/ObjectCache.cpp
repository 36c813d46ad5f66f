// Objects that leave the cache are deleted after its lock has gone, since their destructors may use the cache.

#include <osgDB/ObjectCache>

#include <osgDB/Options>

#include <mutex>

namespace osgDB
{

namespace
{

std::pair<std::string, std::string> cacheKey(const std::string& fileName, const Options* options)
{
    return {fileName, options ? options->getOptionString() : ""};
}

} // namespace

ObjectCache::ObjectCache() = default;
ObjectCache::~ObjectCache() = default;

void ObjectCache::addEntryToObjectCache(const std::string& fileName, osg::Object* object, double timestamp,
                                        const Options* options)
{
    ObjectTimeStampPair entry(object, timestamp);
    const std::lock_guard lock(_objectCacheMutex);
    if (object) _objectCache[cacheKey(fileName, options)].swap(entry);
}

void ObjectCache::removeFromObjectCache(const std::string& fileName, const Options* options)
{
    ObjectCacheMap::node_type removed;
    const std::lock_guard lock(_objectCacheMutex);
    removed = _objectCache.extract(cacheKey(fileName, options));
}

osg::Object* ObjectCache::getFromObjectCache(const std::string& fileName, const Options* options)
{
    return getRefFromObjectCache(fileName, options).get();
}

osg::ref_ptr<osg::Object> ObjectCache::getRefFromObjectCache(const std::string& fileName, const Options* options)
{
    const std::lock_guard lock(_objectCacheMutex);
    const auto entry = _objectCache.find(cacheKey(fileName, options));
    return entry == _objectCache.end() ? nullptr : entry->second.first;
}

ObjectCache::ObjectCacheMap ObjectCache::snapshot()
{
    const std::lock_guard lock(_objectCacheMutex);
    return _objectCache;
}

void ObjectCache::addObjectCache(ObjectCache* other)
{
    if (!other) return;
    ObjectCacheMap entries = other->snapshot();
    const std::lock_guard lock(_objectCacheMutex);
    _objectCache.merge(entries);
}

void ObjectCache::updateTimeStampOfObjectsInCacheWithExternalReferences(double referenceTime)
{
    const std::lock_guard lock(_objectCacheMutex);
    for (auto& [key, entry] : _objectCache)
        if (entry.first->referenceCount() > 1) entry.second = referenceTime;
}

void ObjectCache::removeExpiredObjectsInCache(double expiryTime)
{
    ObjectCacheMap expired;
    const std::lock_guard lock(_objectCacheMutex);
    for (auto next = _objectCache.begin(); next != _objectCache.end();)
        if (const auto entry = next++; entry->second.second <= expiryTime) expired.insert(_objectCache.extract(entry));
}

void ObjectCache::clear()
{
    ObjectCacheMap removed;
    const std::lock_guard lock(_objectCacheMutex);
    removed.swap(_objectCache);
}

void ObjectCache::releaseGLObjects(osg::State* state)
{
    for (const auto& [key, entry] : snapshot()) entry.first->releaseGLObjects(state);
}

} // namespace osgDB
