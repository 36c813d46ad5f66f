#include <osg/GraphicsContext>

#include "DrawLock.h"

#include <osg/Camera>

#include <algorithm>
#include <mutex>

namespace osg
{
namespace
{

template<class Test> void removeOperationsIf(GraphicsContext& context, Test test)
{
    const std::lock_guard lock(*context.getOperationsMutex());
    context.getOperationsQueue().remove_if(test);
    context.getOperationsBlock()->set(!context.getOperationsQueue().empty());
}

void runRenderers(GraphicsContext& context)
{
    std::vector<Camera*> cameras(context.getCameras().begin(), context.getCameras().end());
    const auto order = [](const Camera* camera) {
        return std::pair(camera->getRenderOrder(), camera->getRenderOrderNum());
    };
    if (cameras.size() > 1) std::ranges::stable_sort(cameras, {}, order);
    for (Camera* camera : cameras)
        if (GraphicsOperation* renderer = camera->getRenderer()) (*renderer)(&context);
}

} // namespace

void GraphicsContext::add(Operation* operation)
{
    if (!operation) return;
    const std::lock_guard lock(_operationsMutex);
    _operations.emplace_back(operation);
    _operationsBlock->release();
}

void GraphicsContext::remove(Operation* operation)
{
    removeOperationsIf(*this, [operation](const auto& queued) { return queued.get() == operation; });
}

void GraphicsContext::remove(const std::string& name)
{
    removeOperationsIf(*this, [name](const auto& queued) { return queued->getName() == name; });
}

void GraphicsContext::removeAllOperations()
{
    removeOperationsIf(*this, [](const auto&) { return true; });
}

void GraphicsContext::runOperations()
{
    const auto drawing = lockDrawing(*this);
    runRenderers(*this);

    // An operation may edit the queue, so walk a copy and skip whatever has left the queue meanwhile.
    std::unique_lock lock(_operationsMutex);
    for (const ref_ptr<Operation>& operation : GraphicsOperationQueue(_operations))
    {
        const auto queued = std::find(_operations.begin(), _operations.end(), operation);
        if (queued == _operations.end()) continue;
        if (!operation->getKeep()) _operations.erase(queued);
        _operationsBlock->set(!_operations.empty());

        _currentOperation = operation;
        lock.unlock();
        (*operation)(this);
        lock.lock();
        _currentOperation = nullptr;
    }
    publishToSharingContexts(*this);
}

} // namespace osg
