#include <osg/ContextData>

#include <mutex>

namespace osg
{

ContextData::ContextData(unsigned int contextID) : GraphicsObjectManager("ContextData", contextID) {}
ContextData::~ContextData() = default;

Referenced* ContextData::findManager(const std::type_info& type) const
{
    // By value, since each library may have its own copy of a type's description.
    const std::lock_guard lock(_managerMutex);
    for (const auto& [known, manager] : _managerMap)
        if (*known == type) return manager.get();
    return nullptr;
}

Referenced* ContextData::addManager(const std::type_info& type, const ref_ptr<Referenced>& manager)
{
    // Another thread may have made one meanwhile.
    const std::lock_guard lock(_managerMutex);
    if (Referenced* earlier = findManager(type)) return earlier;
    replaceManager(type, manager);
    return manager.get();
}

void ContextData::replaceManager(const std::type_info& type, const ref_ptr<Referenced>& manager)
{
    const std::lock_guard lock(_managerMutex);
    const ref_ptr<Referenced> replaced = findManager(type);
    std::erase_if(_managerMap, [&](const auto& entry) { return *entry.first == type; });
    _managerMap[&type] = manager;
}

/// A copy, since a manager may make or use others while it works.
std::vector<ref_ptr<GraphicsObjectManager>> ContextData::objectManagers() const
{
    const std::lock_guard lock(_managerMutex);
    std::vector<ref_ptr<GraphicsObjectManager>> managers;
    managers.reserve(_managerMap.size());
    for (const auto& entry : _managerMap)
        if (auto* manager = dynamic_cast<GraphicsObjectManager*>(entry.second.get())) managers.emplace_back(manager);
    return managers;
}

void ContextData::newFrame(FrameStamp* frameStamp)
{
    for (const auto& manager : objectManagers()) manager->newFrame(frameStamp);
}

void ContextData::resetStats()
{
    for (const auto& manager : objectManagers()) manager->resetStats();
}

void ContextData::reportStats(std::ostream& out)
{
    for (const auto& manager : objectManagers()) manager->reportStats(out);
}

void ContextData::recomputeStats(std::ostream& out) const
{
    for (const auto& manager : objectManagers()) manager->recomputeStats(out);
}

void ContextData::flushDeletedGLObjects(double currentTime, double& availableTime)
{
    for (const auto& manager : objectManagers()) manager->flushDeletedGLObjects(currentTime, availableTime);
}

void ContextData::flushAllDeletedGLObjects()
{
    for (const auto& manager : objectManagers()) manager->flushAllDeletedGLObjects();
}

void ContextData::deleteAllGLObjects()
{
    for (const auto& manager : objectManagers()) manager->deleteAllGLObjects();
    // Some managers hand their objects to queues that have already had their turn.
    flushAllDeletedGLObjects();
}

void ContextData::discardAllGLObjects()
{
    for (const auto& manager : objectManagers()) manager->discardAllGLObjects();
}

} // namespace osg
