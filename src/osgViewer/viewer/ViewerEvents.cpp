// The event traversal: from windows, devices and queues to each view's scene, handlers and manipulator.
#include <osgViewer/ViewerBase>

#include "Lists.h"
#include "Pointer.h"
#include "osgViewer/view/Cameras.h"
#include "osgViewer/view/Stopwatch.h"

#include <algorithm>

namespace osgViewer
{
namespace
{

using Input = osgGA::GUIEventAdapter;

constexpr int pointerEvents = Input::PUSH | Input::RELEASE | Input::DOUBLECLICK | Input::MOVE | Input::DRAG;

/// These concern every view in the window, and not only the one with the focus.
constexpr int windowEvents = Input::RESIZE | Input::CLOSE_WINDOW | Input::QUIT_APPLICATION | Input::USER;

/// By the queue's own clock, which may have started at another moment than the viewer's.
void takeDueEvents(osgGA::EventQueue& queue, osgGA::EventQueue::Events& events)
{
    queue.takeEvents(events, queue.getTime());
}

/// Gives the event its pointer data, and keeps `last` at the place where the pointer was last seen.
void followPointer(const ViewerBase::Views& views, Input& last, Input& event)
{
    if (!(event.getEventType() & pointerEvents))
    {
        if (last.getGraphicsContext() == event.getGraphicsContext()) event.copyPointerDataFrom(last);
        return;
    }
    const bool continuesDrag = event.getEventType() & (Input::DRAG | Input::RELEASE) && cameraUnderPointer(last);
    continuesDrag ? locateAsBefore(last, event) : locateUnderPointer(views, event);
    last.copyPointerDataFrom(event);
}

/// The view's own queue starts its events, FRAME among them, from this state.
void updateEventState(osgGA::EventQueue& queue, const Input& event)
{
    Input& state = *queue.getCurrentEventState();
    if (event.getEventType() == Input::RESIZE)
        state.setWindowRectangle(event.getWindowX(), event.getWindowY(), event.getWindowWidth(),
                                 event.getWindowHeight(), !queue.getUseFixedMouseInputRange());
    if (!(event.getEventType() & pointerEvents)) return;

    // Events that the application adds to the queue have positions of their own, so get no pointer data.
    state.copyPointerDataFrom(event);
    state.getPointerDataList().clear();
}

ViewerBase::Views viewsIn(const GraphicsWindow& window, ViewerBase::Views views)
{
    std::erase_if(views, [&](const View* view) {
        return std::ranges::none_of(window.getCameras(),
                                    [view](const osg::Camera* in) { return in->getView() == view; });
    });
    return views;
}

} // namespace

void ViewerBase::setStartTickOfQueues(osg::Timer_t tick)
{
    for (View* view : listFrom(*this, &ViewerBase::getViews)) view->getEventQueue()->setStartTick(tick);
    Windows windows;
    getWindows(windows, false);
    for (GraphicsWindow* window : windows) window->getEventQueue()->setStartTick(tick);
}

bool ViewerBase::pollEvents()
{
    bool waiting = false;
    for (View* view : listFrom(*this, &ViewerBase::getViews))
    {
        waiting |= !view->getEventQueue()->empty();
        for (const auto& device : view->getDevices())
            if (device->getCapabilities() & osgGA::Device::RECEIVE_EVENTS) waiting |= device->checkEvents();
    }
    for (GraphicsWindow* window : listFrom(*this, &ViewerBase::getWindows)) waiting |= window->checkEvents();
    return waiting;
}

View* ViewerBase::chooseViewForInput(const Views& views, osg::Camera*) { return views.front(); }

void ViewerBase::collectWindowEvents(GraphicsWindow& window, const Views& views, EventsByView& events)
{
    osgGA::EventQueue::Events taken;
    takeDueEvents(*window.getEventQueue(), taken);
    if (taken.empty()) return;
    const Views inWindow = viewsIn(window, views);
    if (inWindow.empty()) return;

    bool closes = false;
    for (const auto& event : taken)
    {
        Input* input = event->asGUIEventAdapter();
        if (input)
        {
            input->setGraphicsContext(&window);
            // What was known of the pointer belongs to the old size.
            if (input->getEventType() == Input::RESIZE) _pointer = new Input;
            followPointer(inWindow, *_pointer, *input);
            closes = closes || input->getEventType() == Input::CLOSE_WINDOW;
        }
        const bool isForAll = !input || input->getEventType() & windowEvents;
        for (View* view : isForAll ? inWindow : Views{chooseViewForInput(inWindow, cameraUnderPointer(*input))})
        {
            if (input) updateEventState(*view->getEventQueue(), *input);
            events[view].push_back(event);
        }
    }
    if (closes) closeContext(window);
}

void ViewerBase::collectViewEvents(View& view, osgGA::EventQueue::Events& events)
{
    const osg::ref_ptr<Input> frame = view.getEventQueue()->createEvent();
    frame->setEventType(Input::FRAME);
    frame->setTime(getViewerFrameStamp()->getReferenceTime());
    if (frame->getX() == _pointer->getX() && frame->getY() == _pointer->getY())
        frame->setPointerDataList(_pointer->getPointerDataList());
    takeDueEvents(*view.getEventQueue(), events);
    events.emplace_back(frame.get());
}

bool ViewerBase::endsViewer(const osgGA::Event& event) const
{
    const Input* input = event.asGUIEventAdapter();
    if (!input || input->getHandled()) return false;
    if (input->getEventType() == Input::QUIT_APPLICATION) return _quitEventSetsDone;
    return input->getEventType() == Input::KEYUP && _keyEventSetsDone != 0 && input->getKey() == _keyEventSetsDone;
}

void ViewerBase::traverseEvents()
{
    if (_done) return;
    const Stopwatch watch(getViewerStats(), "event", "Event traversal", getViewerFrameStamp()->getFrameNumber(),
                          startTickOf(*this));
    pollEvents();

    const HeldViews views(*this);
    EventsByView events;
    for (View* view : views)
        for (const auto& device : view->getDevices())
            if (device->getEventQueue()) takeDueEvents(*device->getEventQueue(), events[view]);
    for (GraphicsWindow* window : listFrom(*this, &ViewerBase::getWindows))
        collectWindowEvents(*window, views.list(), events);
    for (View* view : views)
    {
        collectViewEvents(*view, events[view]);
        _done = _done || std::ranges::any_of(events[view], [this](const auto& event) { return endsViewer(*event); });
    }
    if (_done || !_eventVisitor) return;
    for (View* view : views) dispatchEvents(*view, events[view]);
}

void ViewerBase::dispatchEvents(View& view, const osgGA::EventQueue::Events& events)
{
    osgGA::EventVisitor& visitor = *_eventVisitor;
    visitor.setActionAdapter(&view);
    visitor.setFrameStamp(getViewerFrameStamp());
    visitor.setTraversalNumber(getViewerFrameStamp()->getFrameNumber());
    for (const auto& event : events)
    {
        visitor.reset();
        visitor.addEvent(event.get());
        if (const osg::ref_ptr<osg::Node> root = view.getSceneData()) root->accept(visitor);
        visitCameras(view, visitor);
    }

    // A handler may edit the list, so walk a copy and skip those that have left it.
    const View::EventHandlers& handlers = view.getEventHandlers();
    for (const auto& event : events)
        for (const auto& handler : View::EventHandlers(handlers))
            if (std::count(handlers.begin(), handlers.end(), handler)) handler->handle(event.get(), nullptr, &visitor);

    for (const auto& event : events)
        if (const osg::ref_ptr<osgGA::CameraManipulator> manipulator = view.getCameraManipulator())
            manipulator->handle(event.get(), nullptr, &visitor);
}

} // namespace osgViewer
