// ContextData keeps the books; these are the names under which applications know them.
#include <osg/GraphicsContext>

#include <osg/ContextData>

namespace osg
{

unsigned int GraphicsContext::createNewContextID() { return ContextData::createNewContextID(); }
unsigned int GraphicsContext::getMaxContextID() { return ContextData::getMaxContextID(); }
void GraphicsContext::incrementContextIDUsageCount(unsigned int id) { ContextData::incrementContextIDUsageCount(id); }
void GraphicsContext::decrementContextIDUsageCount(unsigned int id) { ContextData::decrementContextIDUsageCount(id); }
void GraphicsContext::registerGraphicsContext(GraphicsContext* gc) { ContextData::registerGraphicsContext(gc); }
void GraphicsContext::unregisterGraphicsContext(GraphicsContext* gc) { ContextData::unregisterGraphicsContext(gc); }
void GraphicsContext::setCompileContext(unsigned int id, GraphicsContext* gc)
{
    ContextData::setCompileContext(id, gc);
}
GraphicsContext* GraphicsContext::getCompileContext(unsigned int id) { return ContextData::getCompileContext(id); }

GraphicsContext* GraphicsContext::getOrCreateCompileContext(unsigned int id)
{
    return ContextData::getOrCreateCompileContext(id);
}

GraphicsContext::GraphicsContexts GraphicsContext::getAllRegisteredGraphicsContexts()
{
    return ContextData::getAllRegisteredGraphicsContexts();
}

GraphicsContext::GraphicsContexts GraphicsContext::getRegisteredGraphicsContexts(unsigned int id)
{
    return ContextData::getRegisteredGraphicsContexts(id);
}

} // namespace osg
