#include <osgSim/LineOfSight>

#include <osgDB/ReadFile>

#include <algorithm>
#include <mutex>

namespace osgSim
{
namespace
{
constexpr auto isOnlyCached = [](const auto& entry) { return entry.second->referenceCount() == 1; };
}

DatabaseCacheReadCallback::DatabaseCacheReadCallback() = default;

void DatabaseCacheReadCallback::clearDatabaseCache()
{
    const std::lock_guard lock(_mutex);
    _filenameSceneMap = {};
}

void DatabaseCacheReadCallback::pruneUnusedDatabaseCache()
{
    const std::lock_guard lock(_mutex);
    std::erase_if(_filenameSceneMap, isOnlyCached);
}

osg::ref_ptr<osg::Node> DatabaseCacheReadCallback::readNodeFile(const std::string& filename)
{
    std::unique_lock lock(_mutex);
    FileNameSceneMap& cache = _filenameSceneMap;
    if (const auto known = cache.find(filename); known != cache.end()) return known->second;

    lock.unlock();
    osg::ref_ptr<osg::Node> scene = osgDB::readRefNodeFile(filename);
    if (!scene) return nullptr;
    // Computed before other threads can see the scene.
    scene->getBound();
    lock.lock();

    if (cache.size() >= _maxNumFilesToCache)
        if (const auto idle = std::ranges::find_if(cache, isOnlyCached); idle != cache.end()) cache.erase(idle);
    return cache.size() < _maxNumFilesToCache ? cache.try_emplace(filename, scene).first->second : scene;
}
} // namespace osgSim
