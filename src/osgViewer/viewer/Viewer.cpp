#include <osgViewer/Viewer>

#include "Environment.h"
#include "Lists.h"
#include "Pointer.h"

#include <osgGA/TrackballManipulator>

#include <algorithm>
#include <utility>

namespace osgViewer
{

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

Viewer::~Viewer() { shutDown(); }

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
    setIncrementalCompileOperation(std::exchange(other->_incrementalCompileOperation, nullptr).get());
    _cleanUpOperation = std::exchange(other->_cleanUpOperation, nullptr);
}

bool Viewer::isRealized() const { return hasRealizedContext(*this); }

void Viewer::realize()
{
    Contexts contexts;
    getContexts(contexts);
    // A viewer that is done has already failed to open the window that it was asked for, and said why.
    if (contexts.empty() && !_done) setUpViewFromEnvironment(*this, *this);
    getContexts(contexts);
    checkWindowStatus(contexts);
    if (contexts.empty()) return;

    realizeContexts(contexts);
    osg::Timer::instance()->setStartTick();
    setStartTick(osg::Timer::instance()->getStartTick());
    setUpThreading();
}

void Viewer::setStartTick(osg::Timer_t tick)
{
    View::setStartTick(tick);
    setStartTickOfQueues(tick);
}

void Viewer::setReferenceTime(double time) { setStartTick(tickSecondsAgo(time)); }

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

bool Viewer::checkNeedToDoFrame() { return needsFrame(); }
bool Viewer::checkEvents() { return pollEvents(); }

void Viewer::advance(double simulationTime) { advanceFrameStamp(simulationTime); }
void Viewer::eventTraversal() { traverseEvents(); }
void Viewer::updateTraversal() { traverseUpdate(); }

void Viewer::generateSlavePointerData(osg::Camera* camera, osgGA::GUIEventAdapter& event)
{
    if (camera) locateInMaster(*camera, event);
}

void Viewer::generatePointerData(osgGA::GUIEventAdapter& event) { locateUnderPointer({this}, event); }

void Viewer::reprojectPointerData(osgGA::GUIEventAdapter& source, osgGA::GUIEventAdapter& event)
{
    locateAsBefore(source, event);
}

void Viewer::getCameras(Cameras& cameras, bool onlyActive) { cameras = listCameras({this}, onlyActive); }
void Viewer::getContexts(Contexts& contexts, bool onlyValid) { contexts = listContexts({this}, onlyValid); }
void Viewer::getAllThreads(Threads& threads, bool onlyActive) { threads = listAllThreads(*this, onlyActive); }

void Viewer::getOperationThreads(OperationThreads& threads, bool onlyActive)
{
    threads = listOperationThreads(*this, onlyActive);
}

void Viewer::getScenes(Scenes& scenes, bool) { scenes.assign(1, _scene.get()); }

void Viewer::getViews(Views& views, bool) { views.assign(1, this); }

void Viewer::getUsage(osg::ApplicationUsage& usage) const
{
    if (_keyEventSetsDone) usage.addKeyboardMouseBinding(_keyEventSetsDone, "Quit");
    describeControls(*this, usage);
}

} // namespace osgViewer
