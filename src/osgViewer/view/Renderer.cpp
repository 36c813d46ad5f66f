#include <osgViewer/Renderer>

#include "GpuTimer.h"
#include "Stopwatch.h"
#include "osgUtil/render/DynamicHold.h"
#include "osgUtil/render/ProgramsAhead.h"
#include "osgViewer/stats/Counts.h"

#include <osgUtil/GLObjectsVisitor>
#include <osgViewer/View>

#include <mutex>

namespace osgViewer
{
namespace
{

unsigned int lightOption(const osg::View* view)
{
    switch (view ? view->getLightingMode() : osg::View::HEADLIGHT)
    {
    case osg::View::HEADLIGHT: return osgUtil::SceneView::HEADLIGHT;
    case osg::View::SKY_LIGHT: return osgUtil::SceneView::SKY_LIGHT;
    default: return osgUtil::SceneView::NO_SCENEVIEW_LIGHT;
    }
}

/// A slave's StateSet lies on top of its master's.
void shareStateSets(osg::Camera& camera, osgUtil::SceneView& sceneView)
{
    osg::Camera* master = camera.getView() && camera.getView()->getCamera() ? camera.getView()->getCamera() : &camera;
    sceneView.setGlobalStateSet(master->getOrCreateStateSet());
    sceneView.setSecondaryStateSet(master == &camera ? nullptr : camera.getStateSet());
}

unsigned int frameNumberOf(const osgUtil::SceneView& sceneView)
{
    return sceneView.getFrameStamp() ? sceneView.getFrameStamp()->getFrameNumber() : 0;
}

/// A camera that no view owns keeps time with the others in its context.
View* viewThatTimes(osg::Camera& camera)
{
    if (camera.getView() || !camera.getGraphicsContext()) return dynamic_cast<View*>(camera.getView());
    for (osg::Camera* other : camera.getGraphicsContext()->getCameras())
        if (auto* view = dynamic_cast<View*>(other->getView())) return view;
    return nullptr;
}

/// For drivers that are slower, or fail, when several contexts draw at once.
std::unique_lock<std::mutex> takeTurnToDraw(bool serialize)
{
    static auto* mutex = new std::mutex;
    return serialize ? std::unique_lock(*mutex) : std::unique_lock<std::mutex>();
}

std::vector<osgUtil::RenderStage*> stagesOf(osgUtil::SceneView& sceneView)
{
    std::vector stages{sceneView.getRenderStage(), sceneView.getRenderStageLeft(), sceneView.getRenderStageRight()};
    std::erase(stages, nullptr);
    return stages;
}

void compileScene(Renderer& renderer, osgUtil::SceneView& sceneView)
{
    renderer.compile();
    osgUtil::compileProgramsAhead(sceneView);
}

} // namespace

void Renderer::ThreadSafeQueue::add(osgUtil::SceneView* sceneView)
{
    const std::lock_guard lock(_mutex);
    _queue.push_back(sceneView);
    _cond.signal();
}

osgUtil::SceneView* Renderer::ThreadSafeQueue::takeFront()
{
    const std::lock_guard lock(_mutex);
    while (_queue.empty() && !_isReleased) _cond.wait(&_mutex);
    osgUtil::SceneView* first = _queue.empty() ? nullptr : _queue.front();
    if (first) _queue.pop_front();
    return first;
}

void Renderer::ThreadSafeQueue::release()
{
    const std::lock_guard lock(_mutex);
    _isReleased = true;
    _cond.broadcast();
}

void Renderer::ThreadSafeQueue::reset()
{
    const std::lock_guard lock(_mutex);
    _isReleased = false;
    _queue.clear();
}

Renderer::Renderer(osg::Camera* camera) : osg::GraphicsOperation("Renderer", true), _camera(camera)
{
    for (osg::ref_ptr<osgUtil::SceneView>& sceneView : _sceneView)
    {
        sceneView = new osgUtil::SceneView;
        shareStateSets(*camera, *sceneView);
        sceneView->setDefaults(lightOption(camera->getView()));
        sceneView->setCamera(camera, false);
    }
    Renderer::reset();
}

Renderer::~Renderer() = default;

void Renderer::initialize(osg::State* state)
{
    _querySupport = makeGpuTimer(*state, state->getStartTick());
    _initializedFor = state;
    _initialized = true;
}

void Renderer::updateSceneView(osgUtil::SceneView* sceneView)
{
    osg::Camera& camera = *_camera;
    auto* view = dynamic_cast<View*>(camera.getView());
    osg::State* state = camera.getGraphicsContext() ? camera.getGraphicsContext()->getState() : nullptr;
    osg::DisplaySettings* settings = camera.getDisplaySettings();
    if (!settings)
        settings =
            view && view->getDisplaySettings() ? view->getDisplaySettings() : osg::DisplaySettings::instance().get();

    shareStateSets(camera, *sceneView);
    sceneView->setDisplaySettings(settings);
    // The slave cameras of an anaglyph draw through their own colour masks.
    if (!settings->getUseSceneViewForStereoHint()) sceneView->setResetColorMaskToAllOn(false);
    if (state && state != sceneView->getState()) sceneView->setState(state);
    if (view) sceneView->setFusionDistance(view->getFusionDistanceMode(), view->getFusionDistanceValue());

    if (osgUtil::CullVisitor* visitor = view ? sceneView->getCullVisitor() : nullptr)
    {
        visitor->setDatabaseRequestHandler(view->getDatabasePager());
        visitor->setImageRequestHandler(view->getImagePager());
    }

    View* clock = viewThatTimes(camera);
    if (clock) _startTick = clock->getStartTick();
    osg::FrameStamp* stamp = clock ? clock->getFrameStamp() : state ? state->getFrameStamp() : nullptr;
    // The viewer advances its own stamp while this frame is still being drawn.
    sceneView->setFrameStamp(stamp && !_graphicsThreadDoesCull ? new osg::FrameStamp(*stamp) : stamp);
}

osg::Timer_t& Renderer::startTickOf(const osgUtil::SceneView& sceneView)
{
    return _startTicks[_sceneView[1] == &sceneView];
}

void Renderer::cullSceneView(osgUtil::SceneView& sceneView)
{
    updateSceneView(&sceneView);
    startTickOf(sceneView) = _startTick;
    {
        const Stopwatch watch(_camera->getStats(), "rendering", "Cull traversal", frameNumberOf(sceneView), _startTick);
        sceneView.inheritCullSettings(*_camera);
        sceneView.cull();
    }
    recordVisibleCounts(_camera->getStats(), frameNumberOf(sceneView), sceneView);
}

void Renderer::drawSceneView(osgUtil::SceneView& sceneView)
{
    osg::State* state = sceneView.getState();
    osg::Stats* stats = _camera->getStats();
    const osg::Timer_t startTick = startTickOf(sceneView);
    state->setStartTick(startTick);
    if (!_initialized || state != _initializedFor) initialize(state);

    const osg::DisplaySettings* settings = sceneView.getDisplaySettings();
    const auto turn = takeTurnToDraw(_serializeDraw || (settings && settings->getSerializeDrawDispatch()));
    const bool timesGpu = _querySupport && stats && stats->collectStats("gpu");
    if (timesGpu) _querySupport->checkQuery(stats, state, startTick);
    if (timesGpu) _querySupport->beginQuery(frameNumberOf(sceneView), state);
    {
        const CompositionWatch composition(stats, frameNumberOf(sceneView), *state);
        const Stopwatch watch(stats, "rendering", "Draw traversal", frameNumberOf(sceneView), startTick);
        const bool isAwaited = !_graphicsThreadDoesCull;
        state->setDynamicObjectCount(sceneView.getDynamicObjectCount() + (isAwaited ? osgUtil::dynamicHold : 0));
        sceneView.draw();
        state->setDynamicObjectCount(0, isAwaited);
    }
    if (timesGpu) _querySupport->endQuery(state);
}

void Renderer::cull()
{
    if (_done || _graphicsThreadDoesCull || !_camera.valid()) return;
    osgUtil::SceneView* sceneView = _availableQueue.takeFront();
    if (!sceneView) return;
    // Not after the draw: a camera that dies edits the graph, which the draw thread may not.
    sceneView->clearReferencesToDependentCameras();
    cullSceneView(*sceneView);
    sceneView->collateReferencesToDependentCameras();
    _drawQueue.add(sceneView);
}

void Renderer::draw()
{
    osgUtil::SceneView* sceneView = _done ? nullptr : _drawQueue.takeFront();
    if (!sceneView) return;
    if (_compileOnNextDraw) compileScene(*this, *sceneView);
    if (_camera.valid()) drawSceneView(*sceneView);
    _availableQueue.add(sceneView);
}

void Renderer::cull_draw()
{
    if (_done || !_camera.valid()) return;
    cullSceneView(*_sceneView[0]);
    if (_compileOnNextDraw) compileScene(*this, *_sceneView[0]);
    drawSceneView(*_sceneView[0]);
}

void Renderer::compile()
{
    _compileOnNextDraw = false;
    osg::GraphicsContext* context = _camera.valid() ? _camera->getGraphicsContext() : nullptr;
    if (_done || !context || !context->getState()) return;

    osgUtil::GLObjectsVisitor compiler;
    compiler.setState(context->getState());
    for (unsigned int i = 0; i < _camera->getNumChildren(); ++i) compiler.compile(*_camera->getChild(i));
}

void Renderer::operator()(osg::Object* object)
{
    if (auto* context = dynamic_cast<osg::GraphicsContext*>(object)) return (*this)(context);
    if (dynamic_cast<osg::Camera*>(object)) cull();
}

void Renderer::operator()(osg::GraphicsContext*) { _graphicsThreadDoesCull ? cull_draw() : draw(); }

void Renderer::resizeGLObjectBuffers(unsigned int maxSize)
{
    for (const auto& sceneView : _sceneView) sceneView->resizeGLObjectBuffers(maxSize);
}

void Renderer::releaseGLObjects(osg::State* state) const
{
    for (const auto& sceneView : _sceneView) sceneView->releaseGLObjects(state);
}

void Renderer::release()
{
    for (ThreadSafeQueue* queue : {&_drawQueue, &_availableQueue}) queue->release();
}

void Renderer::reset()
{
    for (ThreadSafeQueue* queue : {&_drawQueue, &_availableQueue}) queue->reset();
    for (const auto& sceneView : _sceneView)
    {
        sceneView->clearReferencesToDependentCameras();
        _availableQueue.add(sceneView.get());
    }
}

void Renderer::setCameraRequiresSetUp(bool flag)
{
    for (const auto& sceneView : _sceneView)
        for (osgUtil::RenderStage* stage : stagesOf(*sceneView)) stage->setCameraRequiresSetUp(flag);
}

bool Renderer::getCameraRequiresSetUp() const
{
    for (const auto& sceneView : _sceneView)
        for (const osgUtil::RenderStage* stage : stagesOf(*sceneView))
            if (stage->getCameraRequiresSetUp()) return true;
    return false;
}

} // namespace osgViewer
