// Choosing, starting and stopping a threading model. FrameThreads runs it.
#include <osgViewer/ViewerBase>

#include "Environment.h"
#include "FrameThreads.h"
#include "Lists.h"

#include <algorithm>
#include <utility>

namespace osgViewer
{
namespace
{

/// The application holds such a context, and no other thread can take it.
bool isEmbedded(const osg::GraphicsContext* context) { return dynamic_cast<const GraphicsWindowEmbedded*>(context); }

bool isOffScreen(const osg::GraphicsContext* context) { return context->getTraits() && context->getTraits()->pbuffer; }

} // namespace

void ViewerBase::configureAffinity()
{
    if (_affinity) OpenThreads::SetProcessorAffinityOfCurrentThread(_affinity);
}

void ViewerBase::setThreadingModel(ThreadingModel model)
{
    if (_threadingModel == model) return;
    if (_threadsRunning) stopThreading();
    _threadingModel = model;
    if (isRealized()) setUpThreading();
}

ViewerBase::ThreadingModel ViewerBase::suggestBestThreadingModel()
{
    if (std::string wanted; readVariable("OSG_THREADING", wanted))
    {
        for (const auto& [name, model] : threadingModelNames)
            if (wanted == name) return model;
        OSG_WARN << "Ignoring OSG_THREADING=" << wanted << ": there is no such threading model" << std::endl;
    }

    // Off screen there is no wait for a swap to hide, and the picture is wanted when frame() returns.
    const Contexts contexts = listFrom(*this, &ViewerBase::getContexts);
    const std::size_t processors = OpenThreads::GetNumberOfProcessors();
    if (processors == 1 || std::ranges::all_of(contexts, isOffScreen) || std::ranges::any_of(contexts, isEmbedded))
        return SingleThreaded;
    const std::size_t cameras = listFrom(*this, &ViewerBase::getCameras).size();
    return contexts.size() > 1 && processors >= contexts.size() + cameras ? ThreadPerCamera : DrawThreadPerContext;
}

void ViewerBase::setUpThreading()
{
    if (_threadingModel == AutomaticSelection) _threadingModel = suggestBestThreadingModel();
    if (_useConfigureAffinity) configureAffinity();
    if (_threadsRunning && _threadingModel == SingleThreaded) stopThreading();
    if (!_threadsRunning) startThreading();
}

void ViewerBase::startThreading()
{
    if (_threadsRunning) return;
    releaseContext();
    if (_threadingModel == AutomaticSelection) _threadingModel = suggestBestThreadingModel();

    const Contexts contexts = listFrom(*this, &ViewerBase::getContexts);
    const Cameras cameras = listFrom(*this, &ViewerBase::getCameras);
    for (osg::Camera* camera : cameras)
        if (auto* renderer = dynamic_cast<Renderer*>(camera->getRenderer())) renderer->reset();
    if (_threadingModel == SingleThreaded || contexts.empty() || std::ranges::any_of(contexts, isEmbedded)) return;

    for (osg::GraphicsContext* context : contexts)
    {
        if (!context->isRealized()) context->realize();
        if (context->isCurrent()) context->releaseContext();
    }
    // Contexts that draw at once must not grow the per-context lists. A renderer sizes its master's StateSet too.
    if (contexts.size() > 1)
        for (osg::Camera* camera : cameras)
            camera->resizeGLObjectBuffers(osg::DisplaySettings::instance()->getMaxNumberOfGraphicsContexts());
    _frameThreads = new FrameThreads({_threadingModel, _endBarrierPosition, _endBarrierOperation}, contexts, cameras);
    _startRenderingBarrier = _frameThreads->startBarrier;
    _endRenderingDispatchBarrier = _frameThreads->endBarrier;
    _endDynamicDrawBlock = _frameThreads->dynamicBlock;
    _threadsRunning = true;
}

void ViewerBase::stopThreading()
{
    releaseContext();
    _threadsRunning = false;
    _frameThreads = nullptr;
    _startRenderingBarrier = nullptr;
    _endRenderingDispatchBarrier = nullptr;
    _endDynamicDrawBlock = nullptr;
}

void ViewerBase::restartThreading()
{
    if (!_threadsRunning) return;
    stopThreading();
    startThreading();
}

void ViewerBase::setEndBarrierPosition(BarrierPosition position)
{
    if (std::exchange(_endBarrierPosition, position) != position) restartThreading();
}

void ViewerBase::setEndBarrierOperation(osg::BarrierOperation::PreBlockOp operation)
{
    if (std::exchange(_endBarrierOperation, operation) != operation) restartThreading();
}

void ViewerBase::renderOnThreads(const Contexts& contexts)
{
    if (_frameThreads && !_frameThreads->serves(contexts, listFrom(*this, &ViewerBase::getCameras))) restartThreading();
    _frameThreads ? _frameThreads->renderFrame() : renderOnThisThread(contexts);
}

} // namespace osgViewer
