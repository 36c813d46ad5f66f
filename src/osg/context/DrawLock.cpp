#include "DrawLock.h"

#include <osg/ContextData>

#include <deque>

namespace osg
{
namespace
{

std::recursive_mutex& drawMutexOf(unsigned int contextID)
{
    // Never deleted, since static viewers close their contexts during exit.
    static auto* listMutex = new std::mutex;
    static auto* mutexes = new std::deque<std::recursive_mutex>;
    const std::lock_guard lock(*listMutex);
    while (mutexes->size() <= contextID) mutexes->emplace_back();
    return (*mutexes)[contextID];
}

} // namespace

std::unique_lock<std::recursive_mutex> lockDrawing(const GraphicsContext& context)
{
    if (!context.getState()) return {};
    return std::unique_lock(drawMutexOf(context.getState()->getContextID()));
}

void publishToSharingContexts(const GraphicsContext& context)
{
    if (!context.getGraphicsThread() || !context.getState() || !context.isCurrent()) return;
    const ContextData* data = getContextData(context.getState()->getContextID());
    if (data && data->getNumContexts() > 1) glFlush();
}

} // namespace osg
