#include <osgGA/EventQueue>

#include <algorithm>
#include <mutex>

namespace osgGA
{
namespace
{

using Adapter = GUIEventAdapter;

/// Fills the event in before it is queued, since another thread may take it at once.
template<class Fill> Adapter* post(EventQueue& queue, Adapter::EventType type, double time, Fill fill)
{
    Adapter* event = queue.createEvent();
    event->setEventType(type);
    event->setTime(time);
    fill(*event);
    queue.addEvent(event);
    return event;
}

Adapter* post(EventQueue& queue, Adapter::EventType type, double time)
{
    return post(queue, type, time, [](Adapter&) {});
}

int withBits(int mask, int bits, bool on) { return on ? mask | bits : mask & ~bits; }

Adapter* postButton(EventQueue& queue, Adapter::EventType type, float x, float y, unsigned int number, double time)
{
    const int button = number >= 1 && number <= 3 ? 1 << (number - 1) : 0;
    Adapter& state = *queue.getCurrentEventState();
    queue.mouseWarped(x, y);
    state.setButtonMask(withBits(state.getButtonMask(), button, type != Adapter::RELEASE));
    return post(queue, type, time, [button](Adapter& event) { event.setButton(button); });
}

int heldModifierOf(int key)
{
    switch (key)
    {
    case Adapter::KEY_Shift_L: return Adapter::MODKEY_LEFT_SHIFT;
    case Adapter::KEY_Shift_R: return Adapter::MODKEY_RIGHT_SHIFT;
    case Adapter::KEY_Control_L: return Adapter::MODKEY_LEFT_CTRL;
    case Adapter::KEY_Control_R: return Adapter::MODKEY_RIGHT_CTRL;
    case Adapter::KEY_Alt_L: return Adapter::MODKEY_LEFT_ALT;
    case Adapter::KEY_Alt_R: return Adapter::MODKEY_RIGHT_ALT;
    case Adapter::KEY_Meta_L: return Adapter::MODKEY_LEFT_META;
    case Adapter::KEY_Meta_R: return Adapter::MODKEY_RIGHT_META;
    case Adapter::KEY_Super_L: return Adapter::MODKEY_LEFT_SUPER;
    case Adapter::KEY_Super_R: return Adapter::MODKEY_RIGHT_SUPER;
    case Adapter::KEY_Hyper_L: return Adapter::MODKEY_LEFT_HYPER;
    case Adapter::KEY_Hyper_R: return Adapter::MODKEY_RIGHT_HYPER;
    default: return 0;
    }
}

Adapter* postKey(EventQueue& queue, Adapter::EventType type, int key, int unmodifiedKey, double time)
{
    Adapter& state = *queue.getCurrentEventState();
    const bool down = type == Adapter::KEYDOWN;
    int modifiers = withBits(state.getModKeyMask(), heldModifierOf(key), down);
    if (down && key == Adapter::KEY_Caps_Lock) modifiers ^= Adapter::MODKEY_CAPS_LOCK;
    if (down && key == Adapter::KEY_Num_Lock) modifiers ^= Adapter::MODKEY_NUM_LOCK;
    state.setModKeyMask(modifiers);
    return post(queue, type, time, [&](Adapter& event) {
        event.setUnmodifiedKey(unmodifiedKey);
        event.setKey(key);
    });
}

Adapter* postTouch(EventQueue& queue, Adapter::EventType type, const Adapter::TouchData::TouchPoint& finger,
                   double time)
{
    const bool asMouse = queue.getFirstTouchEmulatesMouse();
    const int button = asMouse && type != Adapter::DRAG ? Adapter::LEFT_MOUSE_BUTTON : 0;
    Adapter& state = *queue.getCurrentEventState();
    if (asMouse) queue.mouseWarped(finger.x, finger.y);
    state.setButtonMask(withBits(state.getButtonMask(), button, type == Adapter::PUSH));
    return post(queue, type, time, [&](Adapter& event) {
        event.setButton(button);
        event.addTouchPoint(finger.id, finger.phase, finger.x, finger.y, finger.tapCount);
    });
}

} // namespace

EventQueue::EventQueue(Adapter::MouseYOrientation mouseYOrientation)
    : _accumulateEventState(new Adapter), _startTick(osg::Timer::instance()->getStartTick())
{
    _accumulateEventState->setMouseYOrientation(mouseYOrientation);
}

EventQueue::~EventQueue() = default;

bool EventQueue::empty() const
{
    const std::lock_guard lock(_eventQueueMutex);
    return _eventQueue.empty();
}

void EventQueue::clear()
{
    Events dropped;
    takeEvents(dropped);
}

void EventQueue::addEvent(Event* event)
{
    const std::lock_guard lock(_eventQueueMutex);
    if (event) _eventQueue.emplace_back(event);
}

void EventQueue::setEvents(Events& events)
{
    const std::lock_guard lock(_eventQueueMutex);
    _eventQueue.assign(events.begin(), events.end());
}

void EventQueue::appendEvents(Events& events)
{
    const std::lock_guard lock(_eventQueueMutex);
    _eventQueue.splice(_eventQueue.end(), Events(events));
}

bool EventQueue::copyEvents(Events& events) const
{
    const std::lock_guard lock(_eventQueueMutex);
    events.splice(events.end(), Events(_eventQueue));
    return !_eventQueue.empty();
}

bool EventQueue::takeEvents(Events& events)
{
    const std::lock_guard lock(_eventQueueMutex);
    const bool any = !_eventQueue.empty();
    events.splice(events.end(), _eventQueue);
    return any;
}

bool EventQueue::takeEvents(Events& events, double cutOffTime)
{
    const std::lock_guard lock(_eventQueueMutex);
    const auto isDue = [cutOffTime](const auto& event) { return event->getTime() <= cutOffTime; };
    const auto lastDue = std::find_if(_eventQueue.rbegin(), _eventQueue.rend(), isDue);
    if (lastDue == _eventQueue.rend()) return false;

    double limit = cutOffTime;
    for (auto event = lastDue; event != _eventQueue.rend(); ++event)
    {
        limit = std::min(limit, (*event)->getTime());
        (*event)->setTime(limit);
    }
    events.splice(events.end(), _eventQueue, _eventQueue.begin(), lastDue.base());
    return true;
}

void EventQueue::setMouseInputRange(float xMin, float yMin, float xMax, float yMax)
{
    _accumulateEventState->setInputRange(xMin, yMin, xMax, yMax);
}

void EventQueue::syncWindowRectangleWithGraphicsContext()
{
    const osg::GraphicsContext* context = getGraphicsContext();
    if (const auto* traits = context ? context->getTraits() : nullptr)
        _accumulateEventState->setWindowRectangle(traits->x, traits->y, traits->width, traits->height,
                                                  !_useFixedMouseInputRange);
}

GUIEventAdapter* EventQueue::windowResize(int x, int y, int width, int height, double time)
{
    _accumulateEventState->setWindowRectangle(x, y, width, height, !_useFixedMouseInputRange);
    return post(*this, Adapter::RESIZE, time);
}

GUIEventAdapter* EventQueue::mouseScroll(Adapter::ScrollingMotion motion, double time)
{
    return post(*this, Adapter::SCROLL, time, [motion](Adapter& event) { event.setScrollingMotion(motion); });
}

GUIEventAdapter* EventQueue::mouseScroll2D(float x, float y, double time)
{
    return post(*this, Adapter::SCROLL, time, [x, y](Adapter& event) { event.setScrollingMotionDelta(x, y); });
}

GUIEventAdapter* EventQueue::penPressure(float pressure, double time)
{
    return post(*this, Adapter::PEN_PRESSURE, time, [pressure](Adapter& event) { event.setPenPressure(pressure); });
}

GUIEventAdapter* EventQueue::penOrientation(float tiltX, float tiltY, float rotation, double time)
{
    return post(*this, Adapter::PEN_ORIENTATION, time, [&](Adapter& event) {
        event.setPenRotation(rotation);
        event.setPenTiltX(tiltX);
        event.setPenTiltY(tiltY);
    });
}

GUIEventAdapter* EventQueue::penProximity(Adapter::TabletPointerType pointer, bool isEntering, double time)
{
    const Adapter::EventType type = isEntering ? Adapter::PEN_PROXIMITY_ENTER : Adapter::PEN_PROXIMITY_LEAVE;
    return post(*this, type, time, [pointer](Adapter& event) { event.setTabletPointerType(pointer); });
}

void EventQueue::mouseWarped(float x, float y)
{
    _accumulateEventState->setX(x);
    _accumulateEventState->setY(y);
}

GUIEventAdapter* EventQueue::mouseMotion(float x, float y, double time)
{
    mouseWarped(x, y);
    return post(*this, _accumulateEventState->getButtonMask() ? Adapter::DRAG : Adapter::MOVE, time);
}

GUIEventAdapter* EventQueue::mouseButtonPress(float x, float y, unsigned int button, double time)
{
    return postButton(*this, Adapter::PUSH, x, y, button, time);
}

GUIEventAdapter* EventQueue::mouseDoubleButtonPress(float x, float y, unsigned int button, double time)
{
    return postButton(*this, Adapter::DOUBLECLICK, x, y, button, time);
}

GUIEventAdapter* EventQueue::mouseButtonRelease(float x, float y, unsigned int button, double time)
{
    return postButton(*this, Adapter::RELEASE, x, y, button, time);
}

GUIEventAdapter* EventQueue::keyPress(int key, double time, int unmodifiedKey)
{
    return postKey(*this, Adapter::KEYDOWN, key, unmodifiedKey, time);
}

GUIEventAdapter* EventQueue::keyRelease(int key, double time, int unmodifiedKey)
{
    return postKey(*this, Adapter::KEYUP, key, unmodifiedKey, time);
}

GUIEventAdapter* EventQueue::touchBegan(unsigned int id, Adapter::TouchPhase phase, float x, float y, double time)
{
    return postTouch(*this, Adapter::PUSH, {id, phase, x, y, 0}, time);
}

GUIEventAdapter* EventQueue::touchMoved(unsigned int id, Adapter::TouchPhase phase, float x, float y, double time)
{
    return postTouch(*this, Adapter::DRAG, {id, phase, x, y, 0}, time);
}

GUIEventAdapter* EventQueue::touchEnded(unsigned int id, Adapter::TouchPhase phase, float x, float y, unsigned int taps,
                                        double time)
{
    return postTouch(*this, Adapter::RELEASE, {id, phase, x, y, taps}, time);
}

GUIEventAdapter* EventQueue::closeWindow(double time) { return post(*this, Adapter::CLOSE_WINDOW, time); }
GUIEventAdapter* EventQueue::quitApplication(double time) { return post(*this, Adapter::QUIT_APPLICATION, time); }
GUIEventAdapter* EventQueue::frame(double time) { return post(*this, Adapter::FRAME, time); }

GUIEventAdapter* EventQueue::userEvent(osg::Referenced* data, double time)
{
    return post(*this, Adapter::USER, time, [data](Adapter& event) { event.setUserData(data); });
}

void EventQueue::setStartTick(osg::Timer_t tick)
{
    clear();
    _startTick = tick;
}

double EventQueue::getTime() const
{
    const osg::Timer& timer = *osg::Timer::instance();
    return timer.delta_s(_startTick, timer.tick());
}

GUIEventAdapter* EventQueue::createEvent()
{
    return _accumulateEventState ? new Adapter(*_accumulateEventState) : new Adapter;
}

} // namespace osgGA
