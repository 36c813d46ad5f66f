#include <osgViewer/Viewer>

#include "osgViewer/view/Cameras.h"
#include "osgViewer/view/Stopwatch.h"

#include <osg/DeleteHandler>
#include <osgGA/TrackballManipulator>

#include <algorithm>
#include <cmath>
#include <utility>

namespace osgViewer
{
namespace
{

/// An embedded window is valid for ever, but has no State once it is closed.
bool isActive(const osg::Camera* camera)
{
    const osg::GraphicsContext* context = camera->getGraphicsContext();
    return context && context->valid() && (context->getState() || !context->isRealized());
}

} // namespace

Viewer::Viewer() { constructorInit(); }

Viewer::Viewer(osg::ArgumentParser& arguments) : Viewer() { readOptions(arguments); }

Viewer::Viewer(const Viewer& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), ViewerBase(other), View(other, copyop)
{
    constructorInit();
}

void Viewer::constructorInit()
{
    _viewerBase = this;
    _eventVisitor->setActionAdapter(this);
    setStats(new osg::Stats("Viewer"));
}

Viewer::~Viewer()
{
    Contexts contexts;
    Viewer::getContexts(contexts);
    for (osg::GraphicsContext* context : contexts) closeContext(*context);
}

void Viewer::take(osg::View& rhs)
{
    View::take(rhs);
    auto* other = dynamic_cast<Viewer*>(&rhs);
    if (!other || other == this) return;
    _keyEventSetsDone = other->_keyEventSetsDone;
    _quitEventSetsDone = other->_quitEventSetsDone;
    _threadingModel = other->_threadingModel;
    _updateOperations = std::exchange(other->_updateOperations, nullptr);
    _realizeOperation = std::exchange(other->_realizeOperation, nullptr);
    _cleanUpOperation = std::exchange(other->_cleanUpOperation, nullptr);
}

bool Viewer::isRealized() const
{
    const auto realized = [](const osg::Camera* camera) {
        return camera && isActive(camera) && camera->getGraphicsContext()->isRealized();
    };
    return realized(getCamera()) ||
           std::ranges::any_of(_slaves, realized, [](const Slave& slave) { return slave._camera.get(); });
}

void Viewer::realize()
{
    Contexts contexts;
    getContexts(contexts);
    // A viewer that is done has already failed to open the window that it was asked for, and said why.
    if (contexts.empty() && !_done) setUpViewFromEnvironment();
    getContexts(contexts);
    checkWindowStatus(contexts);
    if (contexts.empty()) return;

    const osg::DisplaySettings& settings = _displaySettings ? *_displaySettings : *osg::DisplaySettings::instance();
    for (osg::GraphicsContext* context : contexts)
    {
        if (settings.getSyncSwapBuffers() && !context->getSwapCallback())
            context->setSwapCallback(new osg::SyncSwapBuffersCallback);
        if (!context->realize() || !_realizeOperation) continue;
        makeCurrent(context);
        (*_realizeOperation)(context);
        releaseContext();
    }
    osg::Timer::instance()->setStartTick();
    setStartTick(osg::Timer::instance()->getStartTick());
    setUpThreading();
}

void Viewer::setStartTick(osg::Timer_t tick)
{
    View::setStartTick(tick);
    _eventQueue->setStartTick(tick);
    Windows windows;
    getWindows(windows, false);
    for (GraphicsWindow* window : windows) window->getEventQueue()->setStartTick(tick);
}

void Viewer::setReferenceTime(double time)
{
    const osg::Timer& timer = *osg::Timer::instance();
    setStartTick(timer.tick() - static_cast<osg::Timer_t>(std::llround(time / timer.getSecondsPerTick())));
}

double Viewer::elapsedTime() { return osg::Timer::instance()->delta_s(_startTick, osg::Timer::instance()->tick()); }

void Viewer::setSceneData(osg::Node* node)
{
    setReferenceTime(0.0);
    View::setSceneData(node);
}

GraphicsWindowEmbedded* Viewer::setUpViewerAsEmbeddedInWindow(int x, int y, int width, int height)
{
    auto* window = new GraphicsWindowEmbedded(x, y, width, height);
    setThreadingModel(SingleThreaded);
    _camera->setGraphicsContext(window);
    _camera->setViewport(new osg::Viewport(0, 0, width, height));
    _camera->setProjectionMatrixAsPerspective(30.0, double(std::max(width, 1)) / std::max(height, 1), 1.0, 10000.0);
    return window;
}

int Viewer::run()
{
    if (!_cameraManipulator && _camera->getAllowEventFocus()) setCameraManipulator(new osgGA::TrackballManipulator);
    _releaseContextAtEndOfFrameHint = false;
    return ViewerBase::run();
}

bool Viewer::checkNeedToDoFrame()
{
    const bool hasWork =
        requiresUpdateSceneGraph() || requiresRedraw() || (_updateOperations && !_updateOperations->empty());
    // Polling may itself request a redraw, so it comes before the flags are read.
    return hasWork || checkEvents() || _requestRedraw || _requestContinousUpdate;
}

void Viewer::advance(double simulationTime)
{
    if (_done) return;
    const unsigned int lastFrame = _frameStamp->getFrameNumber();
    const double now = elapsedTime(), duration = now - _frameStamp->getReferenceTime();
    _frameStamp->setFrameNumber(lastFrame + 1);
    _frameStamp->setReferenceTime(now);
    _frameStamp->setSimulationTime(simulationTime == USE_REFERENCE_TIME ? now : simulationTime);

    if (_stats && _stats->collectStats("frame_rate"))
    {
        _stats->setAttribute(lastFrame, "Frame duration", duration);
        _stats->setAttribute(lastFrame, "Frame rate", 1 / duration);
        _stats->setAttribute(lastFrame + 1, "Reference time", now);
    }
    if (osg::DeleteHandler* deleter = osg::Referenced::getDeleteHandler())
    {
        deleter->flush();
        deleter->setFrameNumber(lastFrame + 1);
    }
}

void Viewer::updateTraversal()
{
    if (_done) return;
    const Stopwatch watch(getStats(), "update", "Update traversal", _frameStamp->getFrameNumber(), _startTick);
    osgUtil::UpdateVisitor& visitor = *_updateVisitor;
    visitor.reset();
    visitor.setFrameStamp(getFrameStamp());
    visitor.setTraversalNumber(_frameStamp->getFrameNumber());

    osg::ref_ptr<Scene>(_scene)->updateSceneGraph(visitor);
    if (_updateOperations) _updateOperations->runOperations(this);
    visitCameras(visitor);

    if (_cameraManipulator)
    {
        _cameraManipulator->updateCamera(*_camera);
        setFusionDistance(_cameraManipulator->getFusionDistanceMode(), _cameraManipulator->getFusionDistanceValue());
    }
    updateSlaves();
}

void Viewer::visitCameras(osg::NodeVisitor& visitor)
{
    const auto visitSlaves = [&](bool thoseThatShareScene) {
        for (std::size_t i = 0; i < _slaves.size(); ++i)
            if (_slaves[i]._camera && _slaves[i]._useMastersSceneData == thoseThatShareScene)
                _slaves[i]._camera->accept(visitor);
    };
    visitSlaves(false);

    // The shared scene has had its visit, so the cameras above it only run their own callbacks.
    const osg::NodeVisitor::TraversalMode mode = visitor.getTraversalMode();
    visitor.setTraversalMode(osg::NodeVisitor::TRAVERSE_NONE);
    if (_camera) _camera->accept(visitor);
    visitSlaves(true);
    visitor.setTraversalMode(mode);
}

void Viewer::getCameras(Cameras& cameras, bool onlyActive)
{
    cameras = camerasOf(*this);
    if (onlyActive) std::erase_if(cameras, [](const osg::Camera* camera) { return !isActive(camera); });
}

void Viewer::getContexts(Contexts& contexts, bool onlyValid)
{
    contexts.clear();
    for (osg::Camera* camera : camerasOf(*this))
    {
        osg::GraphicsContext* context = camera->getGraphicsContext();
        if (context && (!onlyValid || isActive(camera)) && std::ranges::count(contexts, context) == 0)
            contexts.push_back(context);
    }
}

void Viewer::getOperationThreads(OperationThreads& threads, bool onlyActive)
{
    threads.clear();
    Contexts contexts;
    getContexts(contexts);
    for (osg::GraphicsContext* context : contexts) threads.push_back(context->getGraphicsThread());
    for (osg::Camera* camera : camerasOf(*this)) threads.push_back(camera->getCameraThread());
    std::erase_if(threads, [onlyActive](osg::OperationThread* thread) {
        return !thread || (onlyActive && !thread->isRunning());
    });
}

void Viewer::getAllThreads(Threads& threads, bool onlyActive)
{
    OperationThreads found;
    getOperationThreads(found, onlyActive);
    threads.assign(found.begin(), found.end());
}

void Viewer::getScenes(Scenes& scenes, bool) { scenes.assign(1, _scene.get()); }

void Viewer::getViews(Views& views, bool) { views.assign(1, this); }

void Viewer::getUsage(osg::ApplicationUsage& usage) const
{
    if (_keyEventSetsDone) usage.addKeyboardMouseBinding(_keyEventSetsDone, "Quit");
    for (const auto& handler : _eventHandlers) handler->getUsage(usage);
    if (_cameraManipulator) _cameraManipulator->getUsage(usage);
}

} // namespace osgViewer
