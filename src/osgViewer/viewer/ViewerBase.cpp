#include <osgViewer/ViewerBase>

#include "Environment.h"
#include "FrameThreads.h"
#include "Lists.h"
#include "osgViewer/stats/Counts.h"
#include "osgViewer/view/Cameras.h"
#include "osgViewer/view/Stopwatch.h"

#include <osg/DeleteHandler>
#include <osgDB/Registry>
#include <osgViewer/Renderer>
#include <osgViewer/View>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <thread>

namespace osgViewer
{
namespace
{

void startCompileThread(osg::GraphicsContext& context)
{
    osg::GraphicsContext* compiler =
        osg::GraphicsContext::getOrCreateCompileContext(context.getState()->getContextID());
    if (!compiler) return;
    compiler->createGraphicsThread();
    compiler->getGraphicsThread()->startThread();
}

/// Tells the scenes' pagers of the frame that lasts as long as this does.
class PagerFrame
{
public:
    explicit PagerFrame(ViewerBase& viewer) : _scenes(listFrom(viewer, &ViewerBase::getScenes))
    {
        forEachPager([&](auto& pager) { pager.signalBeginFrame(viewer.getViewerFrameStamp()); });
    }

    ~PagerFrame()
    {
        forEachPager([](auto& pager) { pager.signalEndFrame(); });
    }

    PagerFrame(const PagerFrame&) = delete;
    PagerFrame& operator=(const PagerFrame&) = delete;

private:
    template<class Function> void forEachPager(Function function)
    {
        for (Scene* scene : _scenes)
        {
            if (scene->getDatabasePager()) function(*scene->getDatabasePager());
            if (scene->getImagePager()) function(*scene->getImagePager());
        }
    }

    ViewerBase::Scenes _scenes;
};

bool hasWorkWaiting(osgUtil::IncrementalCompileOperation& compiler)
{
    const auto isEmpty = [](OpenThreads::Mutex& mutex, const auto& list) {
        const std::lock_guard lock(mutex);
        return list.empty();
    };
    return !isEmpty(*compiler.getToCompiledMutex(), compiler.getToCompile()) ||
           !isEmpty(*compiler.getCompiledMutex(), compiler.getCompiled());
}

void updateCameras(View& view, osg::NodeVisitor& visitor)
{
    visitCameras(view, visitor);
    if (osgGA::CameraManipulator* manipulator = view.getCameraManipulator(); manipulator && view.getCamera())
    {
        manipulator->updateCamera(*view.getCamera());
        view.setFusionDistance(manipulator->getFusionDistanceMode(), manipulator->getFusionDistanceValue());
    }
    view.updateSlaves();
}

} // namespace

ViewerBase::ViewerBase() { viewerBaseInit(); }

ViewerBase::ViewerBase(const ViewerBase&) : ViewerBase() {}

ViewerBase::~ViewerBase() = default;

void ViewerBase::viewerBaseInit()
{
    _updateVisitor = new osgUtil::UpdateVisitor;
    _eventVisitor = new osgGA::EventVisitor;
    _pointer = new osgGA::GUIEventAdapter;
    if (std::string scheme; readVariable("OSG_RUN_FRAME_SCHEME", scheme))
        _runFrameScheme = scheme == "ON_DEMAND" ? ON_DEMAND : CONTINUOUS;
    readVariable("OSG_RUN_MAX_FRAME_RATE", _runMaxFrameRate);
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

void ViewerBase::setIncrementalCompileOperation(osgUtil::IncrementalCompileOperation* compiler)
{
    if (_incrementalCompileOperation == compiler) return;
    if (const osg::ref_ptr<osgUtil::IncrementalCompileOperation> old = _incrementalCompileOperation)
    {
        Contexts contexts;
        getContexts(contexts, false);
        old->removeContexts(contexts);
        for (View* view : listFrom(*this, &ViewerBase::getViews))
            if (view->getDatabasePager()) view->getDatabasePager()->setIncrementalCompileOperation(nullptr);
    }
    _incrementalCompileOperation = compiler;
    connectIncrementalCompiler();
}

void ViewerBase::connectIncrementalCompiler()
{
    osgUtil::IncrementalCompileOperation* compiler = _incrementalCompileOperation.get();
    if (!compiler) return;
    for (osg::GraphicsContext* context : listFrom(*this, &ViewerBase::getContexts))
        if (context->isRealized()) compiler->addGraphicsContext(context);
    for (View* view : listFrom(*this, &ViewerBase::getViews))
        if (osgDB::DatabasePager* pager = view->getDatabasePager();
            pager && pager->getIncrementalCompileOperation() != compiler)
            pager->setIncrementalCompileOperation(compiler);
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

void ViewerBase::checkWindowStatus(const Contexts& contexts)
{
    if (!contexts.empty()) return;
    _done = true;
    if (_threadsRunning) stopThreading();
}

void ViewerBase::realizeContexts(const Contexts& contexts)
{
    if (_threadsRunning) stopThreading();
    const Views views = listFrom(*this, &ViewerBase::getViews);
    const osg::DisplaySettings* own = views.size() == 1 ? views.front()->getDisplaySettings() : nullptr;
    const osg::DisplaySettings& settings = own ? *own : *osg::DisplaySettings::instance();
    for (osg::GraphicsContext* context : contexts)
    {
        if (settings.getSyncSwapBuffers() && !context->getSwapCallback())
            context->setSwapCallback(new osg::SyncSwapBuffersCallback);
        if (!context->realize()) continue;
        if (settings.getCompileContextsHint()) startCompileThread(*context);
        if (!_realizeOperation) continue;
        makeCurrent(context);
        (*_realizeOperation)(context);
        releaseContext();
    }
    connectIncrementalCompiler();
}

bool ViewerBase::needsFrame()
{
    const auto hasWork = [](const View* view) { return view->requiresUpdateSceneGraph() || view->requiresRedraw(); };
    if (std::ranges::any_of(listFrom(*this, &ViewerBase::getViews), hasWork)) return true;
    if (_updateOperations && !_updateOperations->empty()) return true;
    if (_incrementalCompileOperation && hasWorkWaiting(*_incrementalCompileOperation)) return true;
    // Polling may itself request a redraw, so it comes before the flags are read.
    return checkEvents() || _requestRedraw || _requestContinousUpdate;
}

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
    // The caller is about to take the scene apart.
    if (_frameThreads) _frameThreads->waitForDraw();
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

void ViewerBase::advanceFrameStamp(double simulationTime)
{
    if (_done) return;
    osg::FrameStamp& stamp = *getViewerFrameStamp();
    const unsigned int lastFrame = stamp.getFrameNumber();
    const double now = elapsedTime(), duration = now - stamp.getReferenceTime();
    stamp.setFrameNumber(lastFrame + 1);
    stamp.setReferenceTime(now);
    stamp.setSimulationTime(simulationTime == USE_REFERENCE_TIME ? now : simulationTime);

    if (osg::Stats* stats = getViewerStats(); stats && stats->collectStats("frame_rate"))
    {
        stats->setAttribute(lastFrame, "Frame duration", duration);
        stats->setAttribute(lastFrame, "Frame rate", 1 / duration);
        stats->setAttribute(lastFrame + 1, "Reference time", now);
    }
    if (osg::DeleteHandler* deleter = osg::Referenced::getDeleteHandler())
    {
        deleter->flush();
        deleter->setFrameNumber(lastFrame + 1);
    }
}

void ViewerBase::traverseUpdate()
{
    if (_done) return;
    const HeldViews views(*this);
    osg::FrameStamp* stamp = getViewerFrameStamp();
    const Stopwatch watch(getViewerStats(), "update", "Update traversal", stamp->getFrameNumber(), startTickOf(*this));
    osgUtil::UpdateVisitor& visitor = *_updateVisitor;
    visitor.reset();
    visitor.setFrameStamp(stamp);
    visitor.setTraversalNumber(stamp->getFrameNumber());

    // A callback may give its view another scene.
    const Scenes scenes = listFrom(*this, &ViewerBase::getScenes);
    for (const auto& scene : std::vector<osg::ref_ptr<Scene>>(scenes.begin(), scenes.end()))
        scene->updateSceneGraph(visitor);
    if (osgDB::Registry* registry = osgDB::Registry::instance())
    {
        registry->updateTimeStampOfObjectsInCacheWithExternalReferences(*stamp);
        registry->removeExpiredObjectsInCache(*stamp);
    }
    if (_updateOperations) _updateOperations->runOperations(this);
    if (_incrementalCompileOperation) _incrementalCompileOperation->mergeCompiledSubgraphs(stamp);
    for (View* view : views) updateCameras(*view, visitor);
}

void ViewerBase::renderingTraversals()
{
    const Contexts contexts = listFrom(*this, &ViewerBase::getContexts);
    checkWindowStatus(contexts);
    if (_done) return;

    recordSceneCounts(*this);
    const Stopwatch watch(getViewerStats(), "update", "Rendering traversals", getViewerFrameStamp()->getFrameNumber(),
                          startTickOf(*this));
    _requestRedraw = false;
    connectIncrementalCompiler();
    const PagerFrame pagerFrame(*this);
    _threadsRunning ? renderOnThreads(contexts) : renderOnThisThread(contexts);
}

void ViewerBase::renderOnThisThread(const Contexts& contexts)
{
    for (osg::Camera* camera : listFrom(*this, &ViewerBase::getCameras))
    {
        auto* renderer = dynamic_cast<Renderer*>(camera->getRenderer());
        if (renderer && !renderer->getGraphicsThreadDoesCull()) renderer->cull();
    }

    // All windows draw before any swaps, so that they show the frame together.
    for (const auto step : {&osg::GraphicsContext::runOperations, &osg::GraphicsContext::swapBuffers})
        for (osg::GraphicsContext* context : contexts)
        {
            makeCurrent(context);
            if (_currentContext.get() == context) (context->*step)();
        }
    if (_releaseContextAtEndOfFrameHint || contexts.size() > 1) releaseContext();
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

void ViewerBase::shutDown()
{
    stopThreading();
    for (Scene* scene : listFrom(*this, &ViewerBase::getScenes))
        if (scene->getDatabasePager()) scene->getDatabasePager()->cancel();
    for (osg::GraphicsContext* context : listFrom(*this, &ViewerBase::getContexts)) closeContext(*context);
}

void ViewerBase::closeContext(osg::GraphicsContext& context)
{
    const bool hadThreads = _threadsRunning;
    if (hadThreads) stopThreading();
    if (_cleanUpOperation && context.valid() && context.makeCurrent()) (*_cleanUpOperation)(&context);
    if (_currentContext.get() == &context) _currentContext = nullptr;
    context.close();
    if (hadThreads) startThreading();
}

} // namespace osgViewer
