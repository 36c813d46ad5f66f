#include <osgViewer/Viewer>

#include "osgViewer/view/Cameras.h"
#include "osgViewer/view/Stopwatch.h"

#include <algorithm>

namespace osgViewer
{
namespace
{

using Input = osgGA::GUIEventAdapter;

constexpr int pointerEvents = Input::PUSH | Input::RELEASE | Input::DOUBLECLICK | Input::MOVE | Input::DRAG;

/// By the queue's own clock, which may have started at another moment than the viewer's.
void takeDueEvents(osgGA::EventQueue& queue, osgGA::EventQueue::Events& events)
{
    queue.takeEvents(events, queue.getTime());
}

/// Turns the event's y upwards and starts its pointer data with the place in the window. False if it has no window.
bool locateInWindow(Input& event)
{
    auto* window = dynamic_cast<GraphicsWindow*>(event.getGraphicsContext());
    if (!window || !window->getTraits()) return false;
    const float width = float(window->getTraits()->width), height = float(window->getTraits()->height);
    const float y =
        event.getMouseYOrientation() == Input::Y_INCREASING_UPWARDS ? event.getY() : height - 1 - event.getY();
    event.setPointerDataList({new osgGA::PointerData(window, event.getX(), 0, width - 1, y, 0, height - 1)});
    event.setMouseYOrientationAndUpdateCoords(Input::Y_INCREASING_UPWARDS);
    return true;
}

osg::Vec3d pixelOf(const Input& event)
{
    if (event.getNumPointerData() == 0) return {event.getX(), event.getY(), 0};
    return {event.getPointerData(0u)->x, event.getPointerData(0u)->y, 0};
}

void locateInCamera(osg::Camera& camera, Input& event)
{
    const osg::Viewport& area = *camera.getViewport();
    const osg::Vec3d pixel = pixelOf(event);
    const auto normalized = [](double offset, double size) { return float(2 * offset / std::max(size - 1, 1.0) - 1); };
    event.addPointerData(new osgGA::PointerData(&camera, normalized(pixel.x() - area.x(), area.width()), -1, 1,
                                                normalized(pixel.y() - area.y(), area.height()), -1, 1));
}

} // namespace

void Viewer::generateSlavePointerData(osg::Camera* camera, Input& event)
{
    const Slave* slave = findSlaveForCamera(camera);
    if (!slave || !camera->getViewport() || camera->getReferenceFrame() != osg::Transform::RELATIVE_RF) return;
    const osg::Vec3d inWorld = pixelOf(event) * osg::Matrixd::inverse(worldToWindow(*camera));
    const osg::Vec3d inMaster = inWorld * (_camera->getViewMatrix() * _camera->getProjectionMatrix());
    event.addPointerData(new osgGA::PointerData(_camera.get(), float(inMaster.x()), -1, 1, float(inMaster.y()), -1, 1));
}

void Viewer::generatePointerData(Input& event)
{
    if (!locateInWindow(event)) return;
    const auto order = [](const osg::Camera* camera) {
        return std::pair(camera->getRenderOrder(), camera->getRenderOrderNum());
    };
    const osg::Vec3d pixel = pixelOf(event);
    osg::Camera* topmost = nullptr;
    for (osg::Camera* camera : event.getGraphicsContext()->getCameras())
    {
        const bool isUnder =
            camera->getView() == this && takesPointer(*camera) && viewportContains(*camera, pixel.x(), pixel.y());
        if (isUnder && (!topmost || order(camera) >= order(topmost))) topmost = camera;
    }
    if (!topmost) return;
    locateInCamera(*topmost, event);
    generateSlavePointerData(topmost, event);
}

void Viewer::reprojectPointerData(Input& source, Input& event)
{
    osg::Object* earlier = source.getNumPointerData() >= 2 ? source.getPointerData(1u)->object.get() : nullptr;
    auto* camera = dynamic_cast<osg::Camera*>(earlier);
    if (!locateInWindow(event) || !camera || !camera->getViewport()) return;
    locateInCamera(*camera, event);
    generateSlavePointerData(camera, event);
}

void Viewer::locatePointer(Input& event)
{
    if (event.getEventType() == Input::RESIZE)
    {
        _eventQueue->getCurrentEventState()->setWindowRectangle(event.getWindowX(), event.getWindowY(),
                                                                event.getWindowWidth(), event.getWindowHeight(),
                                                                !_eventQueue->getUseFixedMouseInputRange());
        // What was known of the pointer belongs to the old size.
        _pointer = new Input;
        return;
    }
    Input& last = *_pointer;
    if (!(event.getEventType() & pointerEvents))
    {
        if (last.getGraphicsContext() == event.getGraphicsContext()) event.copyPointerDataFrom(last);
        return;
    }
    const bool continuesDrag = event.getEventType() & (Input::DRAG | Input::RELEASE) && last.getNumPointerData() >= 2;
    continuesDrag ? reprojectPointerData(last, event) : generatePointerData(event);
    last.copyPointerDataFrom(event);

    // Events that the application adds to the viewer's queue have positions of their own, so get no pointer data.
    Input& state = *_eventQueue->getCurrentEventState();
    state.copyPointerDataFrom(event);
    state.getPointerDataList().clear();
}

void Viewer::collectWindowEvents(GraphicsWindow& window, osgGA::EventQueue::Events& events)
{
    osgGA::EventQueue::Events taken;
    takeDueEvents(*window.getEventQueue(), taken);
    bool closes = false;
    for (const auto& event : taken)
        if (Input* input = event->asGUIEventAdapter())
        {
            input->setGraphicsContext(&window);
            locatePointer(*input);
            closes = closes || input->getEventType() == Input::CLOSE_WINDOW;
        }
    events.splice(events.end(), taken);
    if (closes) closeContext(window);
}

bool Viewer::checkEvents()
{
    bool waiting = !_eventQueue->empty();
    for (const auto& device : _eventSources)
        if (device->getCapabilities() & osgGA::Device::RECEIVE_EVENTS) waiting |= device->checkEvents();
    Windows windows;
    getWindows(windows);
    for (GraphicsWindow* window : windows) waiting |= window->checkEvents();
    return waiting;
}

bool Viewer::endsViewer(const osgGA::Event& event) const
{
    const Input* input = event.asGUIEventAdapter();
    if (!input || input->getHandled()) return false;
    if (input->getEventType() == Input::QUIT_APPLICATION) return _quitEventSetsDone;
    return input->getEventType() == Input::KEYUP && _keyEventSetsDone != 0 && input->getKey() == _keyEventSetsDone;
}

void Viewer::eventTraversal()
{
    if (_done) return;
    const Stopwatch watch(getStats(), "event", "Event traversal", _frameStamp->getFrameNumber(), _startTick);
    Viewer::checkEvents();

    osgGA::EventQueue::Events events;
    for (const auto& device : _eventSources)
        if (device->getEventQueue()) takeDueEvents(*device->getEventQueue(), events);
    Windows windows;
    getWindows(windows);
    for (GraphicsWindow* window : windows) collectWindowEvents(*window, events);

    const osg::ref_ptr<Input> frame = _eventQueue->createEvent();
    frame->setEventType(Input::FRAME);
    frame->setTime(_frameStamp->getReferenceTime());
    if (frame->getX() == _pointer->getX() && frame->getY() == _pointer->getY())
        frame->setPointerDataList(_pointer->getPointerDataList());
    takeDueEvents(*_eventQueue, events);
    events.emplace_back(frame.get());

    _done = std::ranges::any_of(events, [this](const auto& event) { return endsViewer(*event); });
    if (!_done) dispatchEvents(events);
}

void Viewer::dispatchEvents(const osgGA::EventQueue::Events& events)
{
    if (!_eventVisitor) return;
    osgGA::EventVisitor& visitor = *_eventVisitor;
    visitor.setActionAdapter(this);
    visitor.setFrameStamp(getFrameStamp());
    visitor.setTraversalNumber(_frameStamp->getFrameNumber());
    for (const auto& event : events)
    {
        visitor.reset();
        visitor.addEvent(event.get());
        if (const osg::ref_ptr<osg::Node> root = getSceneData()) root->accept(visitor);
        visitCameras(visitor);
    }

    // A handler may edit the list, so walk a copy and skip those that have left it.
    for (const auto& event : events)
        for (const auto& handler : EventHandlers(_eventHandlers))
            if (std::count(_eventHandlers.begin(), _eventHandlers.end(), handler))
                handler->handle(event.get(), nullptr, &visitor);

    for (const auto& event : events)
        if (const osg::ref_ptr<osgGA::CameraManipulator> manipulator = _cameraManipulator)
            manipulator->handle(event.get(), nullptr, &visitor);
}

} // namespace osgViewer
