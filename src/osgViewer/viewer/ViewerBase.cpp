#include <osgViewer/ViewerBase>

#include "Environment.h"
#include "osgViewer/view/Stopwatch.h"

#include <osgViewer/Renderer>
#include <osgViewer/View>

#include <algorithm>
#include <chrono>
#include <thread>

namespace osgViewer
{
namespace
{

template<class List> List listFrom(ViewerBase& viewer, void (ViewerBase::*get)(List&, bool))
{
    List list;
    (viewer.*get)(list, true);
    return list;
}

} // namespace

ViewerBase::ViewerBase() { viewerBaseInit(); }

ViewerBase::ViewerBase(const ViewerBase&) : ViewerBase() {}

void ViewerBase::viewerBaseInit()
{
    _updateVisitor = new osgUtil::UpdateVisitor;
    _eventVisitor = new osgGA::EventVisitor;
    if (std::string scheme; readVariable("OSG_RUN_FRAME_SCHEME", scheme))
        _runFrameScheme = scheme == "ON_DEMAND" ? ON_DEMAND : CONTINUOUS;
    readVariable("OSG_RUN_MAX_FRAME_RATE", _runMaxFrameRate);
}

void ViewerBase::configureAffinity()
{
    if (_affinity) OpenThreads::SetProcessorAffinityOfCurrentThread(_affinity);
}

void ViewerBase::setThreadingModel(ThreadingModel model)
{
    if (std::exchange(_threadingModel, model) != model && isRealized()) setUpThreading();
}

ViewerBase::ThreadingModel ViewerBase::suggestBestThreadingModel()
{
    std::string wanted;
    readVariable("OSG_THREADING", wanted);
    for (const auto& [name, model] : threadingModelNames)
        if (wanted == name) return model;
    return SingleThreaded;
}

void ViewerBase::setUpThreading()
{
    if (_threadingModel == AutomaticSelection) _threadingModel = suggestBestThreadingModel();
    if (_useConfigureAffinity) configureAffinity();
    startThreading();
}

void ViewerBase::stopThreading() { releaseContext(); }

void ViewerBase::startThreading()
{
    const unsigned int contextCount = osg::DisplaySettings::instance()->getMaxNumberOfGraphicsContexts();
    for (Scene* scene : listFrom(*this, &ViewerBase::getScenes))
        if (scene->getSceneData() && contextCount > 1) scene->getSceneData()->resizeGLObjectBuffers(contextCount);
    for (osg::Camera* camera : listFrom(*this, &ViewerBase::getCameras))
        if (auto* renderer = dynamic_cast<Renderer*>(camera->getRenderer())) renderer->reset();
}

void ViewerBase::addUpdateOperation(osg::Operation* operation)
{
    if (operation && !_updateOperations) _updateOperations = new osg::OperationQueue;
    if (operation) _updateOperations->add(operation);
}

void ViewerBase::removeUpdateOperation(osg::Operation* operation)
{
    if (operation && _updateOperations) _updateOperations->remove(operation);
}

void ViewerBase::getWindows(Windows& windows, bool onlyValid)
{
    Contexts contexts;
    getContexts(contexts, onlyValid);
    windows.resize(contexts.size());
    std::ranges::transform(contexts, windows.begin(),
                           [](auto* context) { return dynamic_cast<GraphicsWindow*>(context); });
    std::erase(windows, nullptr);
}

void ViewerBase::checkWindowStatus() { checkWindowStatus(listFrom(*this, &ViewerBase::getContexts)); }

void ViewerBase::checkWindowStatus(const Contexts& contexts) { _done = _done || contexts.empty(); }

int ViewerBase::run()
{
    using Clock = std::chrono::steady_clock;
    if (!isRealized()) realize();

    unsigned int frameLimit = 0;
    const bool limited = readVariable("OSG_RUN_FRAME_COUNT", frameLimit);
    while (!done() && !(limited && getViewerFrameStamp()->getFrameNumber() >= frameLimit))
    {
        const Clock::time_point start = Clock::now();
        const bool draws = _runFrameScheme == CONTINUOUS || checkNeedToDoFrame();
        if (draws) frame();

        // An idle viewer looks for events a hundred times a second.
        const double period = _runMaxFrameRate > 0 ? 1 / _runMaxFrameRate : draws ? 0.0 : 0.01;
        std::this_thread::sleep_until(start + std::chrono::duration<double>(period));
    }
    return 0;
}

void ViewerBase::frame(double simulationTime)
{
    if (done()) return;
    if (std::exchange(_firstFrame, false))
    {
        viewerInit();
        if (!isRealized()) realize();
    }
    advance(simulationTime);
    eventTraversal();
    updateTraversal();
    renderingTraversals();
}

void ViewerBase::renderingTraversals()
{
    const Contexts contexts = listFrom(*this, &ViewerBase::getContexts);
    checkWindowStatus(contexts);
    if (_done) return;

    const Views views = listFrom(*this, &ViewerBase::getViews);
    const Stopwatch watch(getViewerStats(), "update", "Rendering traversals", getViewerFrameStamp()->getFrameNumber(),
                          views.empty() ? 0 : views.front()->getStartTick());
    _requestRedraw = false;
    cullCamerasThatDrawSeparately();
    drawAndSwap(contexts);
    if (_releaseContextAtEndOfFrameHint || contexts.size() > 1) releaseContext();
}

void ViewerBase::cullCamerasThatDrawSeparately()
{
    for (osg::Camera* camera : listFrom(*this, &ViewerBase::getCameras))
    {
        auto* renderer = dynamic_cast<Renderer*>(camera->getRenderer());
        if (renderer && !renderer->getGraphicsThreadDoesCull()) renderer->cull();
    }
}

void ViewerBase::drawAndSwap(const Contexts& contexts)
{
    // All windows draw before any swaps, so that they show the frame together.
    for (const auto step : {&osg::GraphicsContext::runOperations, &osg::GraphicsContext::swapBuffers})
        for (osg::GraphicsContext* context : contexts)
        {
            makeCurrent(context);
            if (_currentContext.get() == context) (context->*step)();
        }
}

void ViewerBase::makeCurrent(osg::GraphicsContext* context)
{
    if (context && _currentContext.get() == context && context->isCurrent()) return;
    releaseContext();
    if (context && context->valid() && context->makeCurrent()) _currentContext = context;
}

void ViewerBase::releaseContext()
{
    if (_currentContext.valid() && _currentContext->valid()) _currentContext->releaseContext();
    _currentContext = nullptr;
}

void ViewerBase::closeContext(osg::GraphicsContext& context)
{
    if (_cleanUpOperation && context.valid() && context.makeCurrent()) (*_cleanUpOperation)(&context);
    if (_currentContext.get() == &context) _currentContext = nullptr;
    context.close();
}

} // namespace osgViewer
