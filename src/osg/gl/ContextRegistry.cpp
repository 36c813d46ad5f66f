// The context ids that are in use, and the GraphicsContexts that exist.

#include <osg/ContextData>

#include <mutex>

namespace osg
{

namespace
{

struct ContextRegistry
{
    std::recursive_mutex mutex;
    std::map<unsigned int, ref_ptr<ContextData>> dataByID;
    ContextData::GraphicsContexts contexts;
};

ContextRegistry& contextRegistry()
{
    // Never deleted: static objects release their OpenGL objects during exit.
    static auto* registry = new ContextRegistry;
    return *registry;
}

} // namespace

ContextData* getContextData(unsigned int contextID)
{
    ContextRegistry& registry = contextRegistry();
    const std::lock_guard lock(registry.mutex);
    const auto entry = registry.dataByID.find(contextID);
    return entry == registry.dataByID.end() ? nullptr : entry->second.get();
}

ContextData* getOrCreateContextData(unsigned int contextID)
{
    const std::lock_guard lock(contextRegistry().mutex);
    ref_ptr<ContextData>& data = contextRegistry().dataByID[contextID];
    if (!data) data = new ContextData(contextID);
    return data.get();
}

unsigned int ContextData::createNewContextID()
{
    const std::lock_guard lock(contextRegistry().mutex);
    unsigned int id = 0;
    while (getOrCreateContextData(id)->getNumContexts() > 0) ++id;
    incrementContextIDUsageCount(id);

    DisplaySettings& settings = *DisplaySettings::instance();
    if (id >= settings.getMaxNumberOfGraphicsContexts()) settings.setMaxNumberOfGraphicsContexts(id + 1);
    return id;
}

unsigned int ContextData::getMaxContextID()
{
    ContextRegistry& registry = contextRegistry();
    const std::lock_guard lock(registry.mutex);
    return registry.dataByID.empty() ? 0 : registry.dataByID.rbegin()->first;
}

void ContextData::incrementContextIDUsageCount(unsigned int contextID)
{
    const std::lock_guard lock(contextRegistry().mutex);
    getOrCreateContextData(contextID)->incrementUsageCount();
}

void ContextData::decrementContextIDUsageCount(unsigned int contextID)
{
    // Declared before the lock, so that the managers' destructors run without it.
    ref_ptr<ContextData> data;
    const std::lock_guard lock(contextRegistry().mutex);
    data = getContextData(contextID);
    if (!data || data->getNumContexts() == 0) return;

    data->decrementUsageCount();
    if (data->getNumContexts() > 0) return;
    contextRegistry().dataByID.erase(contextID);
    GLExtensions::Set(contextID, nullptr);
}

void ContextData::registerGraphicsContext(GraphicsContext* gc)
{
    const std::lock_guard lock(contextRegistry().mutex);
    unregisterGraphicsContext(gc);
    if (gc) contextRegistry().contexts.push_back(gc);
}

void ContextData::unregisterGraphicsContext(GraphicsContext* gc)
{
    const std::lock_guard lock(contextRegistry().mutex);
    std::erase(contextRegistry().contexts, gc);
}

ContextData::GraphicsContexts ContextData::getAllRegisteredGraphicsContexts()
{
    const std::lock_guard lock(contextRegistry().mutex);
    return contextRegistry().contexts;
}

ContextData::GraphicsContexts ContextData::getRegisteredGraphicsContexts(unsigned int contextID)
{
    const std::lock_guard lock(contextRegistry().mutex);
    GraphicsContexts contexts = contextRegistry().contexts;
    std::erase_if(contexts,
                  [&](GraphicsContext* gc) { return !gc->getState() || gc->getState()->getContextID() != contextID; });
    return contexts;
}

void ContextData::setCompileContext(unsigned int contextID, GraphicsContext* gc)
{
    // Dropping a compile context may end the last use of the id, and with it the data.
    const ref_ptr<ContextData> data = gc ? getOrCreateContextData(contextID) : getContextData(contextID);
    if (data) data->setCompileContext(gc);
}

GraphicsContext* ContextData::getCompileContext(unsigned int contextID)
{
    ContextData* data = getContextData(contextID);
    return data ? data->getCompileContext() : nullptr;
}

GraphicsContext* ContextData::getOrCreateCompileContext(unsigned int contextID)
{
    if (GraphicsContext* existing = getCompileContext(contextID)) return existing;
    const GraphicsContexts users = getRegisteredGraphicsContexts(contextID);
    if (users.empty() || !users.front()->getTraits()) return nullptr;

    const ref_ptr<GraphicsContext::Traits> traits = new GraphicsContext::Traits(*users.front()->getTraits());
    traits->pbuffer = true;
    traits->width = traits->height = 16;
    traits->sharedContext = users.front();

    const ref_ptr<GraphicsContext> made = GraphicsContext::createGraphicsContext(traits.get());
    if (!made || !made->realize()) return nullptr;
    setCompileContext(contextID, made.get());
    return made.get();
}

} // namespace osg
