#include <osgGA/MultiTouchTrackballManipulator>

#include "Pointer.h"

namespace osgGA
{
namespace
{

unsigned fingersOf(const GUIEventAdapter* event)
{
    return event && event->getTouchData() ? event->getTouchData()->getNumTouchPoints() : 0;
}

double gapBetweenFingers(const GUIEventAdapter& event)
{
    const auto first = event.getTouchData()->get(0), second = event.getTouchData()->get(1);
    return std::hypot(first.x - second.x, first.y - second.y);
}

osg::Vec2d pointBetweenFingers(const GUIEventAdapter& event)
{
    return {std::midpoint(event.getTouchPointNormalizedX(0), event.getTouchPointNormalizedX(1)),
            std::midpoint(event.getTouchPointNormalizedY(0), event.getTouchPointNormalizedY(1))};
}

bool liftsAFinger(const GUIEventAdapter& event)
{
    return std::any_of(event.getTouchData()->begin(), event.getTouchData()->end(),
                       [](const auto& touch) { return touch.phase == GUIEventAdapter::TOUCH_ENDED; });
}

} // namespace

MultiTouchTrackballManipulator::MultiTouchTrackballManipulator(int flags) : TrackballManipulator(flags) {}

MultiTouchTrackballManipulator::MultiTouchTrackballManipulator(const MultiTouchTrackballManipulator& other,
                                                               const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), TrackballManipulator(other, copyOp)
{}

bool MultiTouchTrackballManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const bool isTouch = ea.getEventType() & (GUIEventAdapter::PUSH | GUIEventAdapter::DRAG | GUIEventAdapter::RELEASE);
    const unsigned fingers = isTouch && !ea.getHandled() ? fingersOf(&ea) : 0;
    if (fingers == 0) return TrackballManipulator::handle(ea, us);

    const osg::ref_ptr<GUIEventAdapter> last = _lastEvent;
    _lastEvent = liftsAFinger(ea) ? nullptr : new GUIEventAdapter(ea);
    if (fingers >= 3 || (fingers == 1 && ea.getTouchData()->get(0).tapCount >= 2))
    {
        home(ea, us);
        return true;
    }
    if (fingers == 1) return TrackballManipulator::handle(ea, us);

    // The finger that stays after a pinch starts a new drag.
    flushMouseEventStack();
    _thrown = false;
    if (fingersOf(last.get()) == 2) handleMultiTouchDrag(&ea, last.get(), secondsBetween(*last, ea));
    us.requestRedraw();
    return true;
}

void MultiTouchTrackballManipulator::handleMultiTouchDrag(const GUIEventAdapter* now, const GUIEventAdapter* last,
                                                          double)
{
    const double gap = gapBetweenFingers(*now), lastGap = gapBetweenFingers(*last);
    if (gap > 0 && lastGap > 0) zoomModel(float(lastGap / gap - 1));

    const osg::Vec2d shift = panFor(pointBetweenFingers(*now) - pointBetweenFingers(*last), _distance);
    panModel(float(shift.x()), float(shift.y()));
}

} // namespace osgGA
