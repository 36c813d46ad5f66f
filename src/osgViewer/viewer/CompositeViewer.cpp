#include <osgViewer/CompositeViewer>

#include "Environment.h"
#include "Lists.h"
#include "Pointer.h"

#include <osgGA/TrackballManipulator>

#include <algorithm>

namespace osgViewer
{

CompositeViewer::CompositeViewer() { constructorInit(); }

CompositeViewer::CompositeViewer(const CompositeViewer& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), ViewerBase(other)
{
    constructorInit();
}

CompositeViewer::CompositeViewer(osg::ArgumentParser& arguments) : CompositeViewer() { readCommonOptions(arguments); }

void CompositeViewer::constructorInit()
{
    _startTick = osg::Timer::instance()->getStartTick();
    _frameStamp = new osg::FrameStamp;
    _stats = new osg::Stats("CompositeViewer");
}

CompositeViewer::~CompositeViewer()
{
    shutDown();
    for (const auto& view : _views) view->_viewerBase = nullptr;
}

bool CompositeViewer::readConfiguration(const std::string& filename)
{
    const osg::ref_ptr<osg::Object> object = readViewOrConfig(filename);
    if (auto* view = dynamic_cast<View*>(object.get())) addView(view);
    if (auto* config = dynamic_cast<ViewConfig*>(object.get()))
    {
        if (_views.empty()) addView(new View);
        _views.front()->apply(config);
    }
    return object.valid();
}

void CompositeViewer::addView(View* view)
{
    if (!view || std::count(_views.begin(), _views.end(), view) > 0) return;
    const bool wasRealized = isRealized();
    _views.emplace_back(view);
    view->_viewerBase = this;
    view->setFrameStamp(_frameStamp.get());
    view->setStartTick(_startTick);
    setStartTickOfQueues(_startTick);
    if (!wasRealized) return;

    Contexts fresh = listContexts({view}, true);
    std::erase_if(fresh, [](const osg::GraphicsContext* context) { return context->isRealized(); });
    const bool hadThreads = _threadsRunning;
    realizeContexts(fresh);
    if (hadThreads) startThreading();
    view->init();
    _requestRedraw = true;
}

void CompositeViewer::removeView(View* view)
{
    const auto found = std::find(_views.begin(), _views.end(), view);
    if (found == _views.end()) return;

    const bool hadThreads = _threadsRunning;
    stopThreading();
    if (_viewWithFocus == view) setCameraWithFocus(nullptr);
    view->_viewerBase = nullptr;
    _views.erase(found);
    if (hadThreads) startThreading();
    _requestRedraw = true;
}

bool CompositeViewer::isRealized() const
{
    return std::ranges::any_of(_views, [](const auto& view) { return hasRealizedContext(*view); });
}

void CompositeViewer::realize()
{
    if (_views.empty())
    {
        OSG_NOTICE << "The CompositeViewer has no view to show" << std::endl;
    }
    else if (!_done && listFrom(*this, &ViewerBase::getContexts).empty())
        setUpViewFromEnvironment(*this, *_views.front());

    const Contexts contexts = listFrom(*this, &ViewerBase::getContexts);
    checkWindowStatus(contexts);
    if (contexts.empty()) return;

    realizeContexts(contexts);
    osg::Timer::instance()->setStartTick();
    setStartTick(osg::Timer::instance()->getStartTick());
    setUpThreading();
}

void CompositeViewer::setStartTick(osg::Timer_t tick)
{
    _startTick = tick;
    for (const auto& view : _views) view->setStartTick(tick);
    setStartTickOfQueues(tick);
}

void CompositeViewer::setReferenceTime(double time) { setStartTick(tickSecondsAgo(time)); }

double CompositeViewer::elapsedTime()
{
    return osg::Timer::instance()->delta_s(_startTick, osg::Timer::instance()->tick());
}

int CompositeViewer::run()
{
    for (const auto& view : _views)
        if (!view->getCameraManipulator() && view->getCamera() && view->getCamera()->getAllowEventFocus())
            view->setCameraManipulator(new osgGA::TrackballManipulator);
    _releaseContextAtEndOfFrameHint = false;
    return ViewerBase::run();
}

void CompositeViewer::viewerInit()
{
    for (const auto& view : _views) view->init();
}

bool CompositeViewer::checkNeedToDoFrame() { return needsFrame(); }
bool CompositeViewer::checkEvents() { return pollEvents(); }

void CompositeViewer::advance(double simulationTime) { advanceFrameStamp(simulationTime); }
void CompositeViewer::eventTraversal() { traverseEvents(); }
void CompositeViewer::updateTraversal() { traverseUpdate(); }

void CompositeViewer::setCameraWithFocus(osg::Camera* camera)
{
    const auto owner =
        std::ranges::find_if(_views, [=](const auto& view) { return camera && view->containsCamera(camera); });
    _cameraWithFocus = camera;
    _viewWithFocus = owner == _views.end() ? nullptr : owner->get();
}

View* CompositeViewer::chooseViewForInput(const Views& views, osg::Camera* camera)
{
    if (camera) setCameraWithFocus(camera);
    if (std::ranges::count(views, _viewWithFocus.get()) == 0)
    {
        _viewWithFocus = views.front();
        _cameraWithFocus = views.front()->getCamera();
    }
    return _viewWithFocus.get();
}

void CompositeViewer::generateSlavePointerData(osg::Camera* camera, osgGA::GUIEventAdapter& event)
{
    if (camera) locateInMaster(*camera, event);
}

void CompositeViewer::generatePointerData(osgGA::GUIEventAdapter& event)
{
    locateUnderPointer(listFrom(*this, &ViewerBase::getViews), event);
}

void CompositeViewer::reprojectPointerData(osgGA::GUIEventAdapter& source, osgGA::GUIEventAdapter& event)
{
    locateAsBefore(source, event);
}

void CompositeViewer::getCameras(Cameras& cameras, bool onlyActive)
{
    cameras = listCameras(listFrom(*this, &ViewerBase::getViews), onlyActive);
}

void CompositeViewer::getContexts(Contexts& contexts, bool onlyValid)
{
    contexts = listContexts(listFrom(*this, &ViewerBase::getViews), onlyValid);
}

void CompositeViewer::getAllThreads(Threads& threads, bool onlyActive) { threads = listAllThreads(*this, onlyActive); }

void CompositeViewer::getOperationThreads(OperationThreads& threads, bool onlyActive)
{
    threads = listOperationThreads(*this, onlyActive);
}

void CompositeViewer::getScenes(Scenes& scenes, bool onlyValid)
{
    scenes.clear();
    for (const auto& view : _views)
        if ((!onlyValid || view->getSceneData()) && std::ranges::count(scenes, view->getScene()) == 0)
            scenes.push_back(view->getScene());
}

void CompositeViewer::getViews(Views& views, bool)
{
    views.clear();
    for (const auto& view : _views) views.push_back(view.get());
}

void CompositeViewer::getUsage(osg::ApplicationUsage& usage) const
{
    if (_keyEventSetsDone) usage.addKeyboardMouseBinding(_keyEventSetsDone, "Quit");
    for (const auto& view : _views) describeControls(*view, usage);
}

} // namespace osgViewer
