#include <osgGA/Widget>

#include <osg/ValueObject>

#include <bit>
#include <utility>

namespace osgGA
{
namespace
{

/// False if the widget has no such callback, or it declines.
bool runWidgetCallback(Widget& widget, const char* name, osg::Parameters inputs = {},
                       osg::Parameters* outputs = nullptr)
{
    const osg::CallbackObject* callback = osg::getCallbackObject(&widget, name);
    osg::Parameters unused;
    return callback && callback->run(&widget, inputs, outputs ? *outputs : unused);
}

/// A drag stays with the widget in which it began.
bool decidesFocus(const GUIEventAdapter& event, Widget::FocusBehaviour behaviour, bool hasFocus)
{
    const int buttonsDown = std::popcount(unsigned(event.getButtonMask()));
    const bool isClick = event.getEventType() == GUIEventAdapter::PUSH && buttonsDown == 1;
    if (behaviour != Widget::FOCUS_FOLLOWS_POINTER) return behaviour == Widget::CLICK_TO_FOCUS && isClick;
    if (!hasFocus) return isClick || (buttonsDown == 0 && event.getEventType() != GUIEventAdapter::FRAME);
    return buttonsDown == 0 && (event.getEventType() & (GUIEventAdapter::MOVE | GUIEventAdapter::RELEASE));
}

osgUtil::LineSegmentIntersector::Intersections hitsOnVisitedNode(EventVisitor& visitor, const GUIEventAdapter& event)
{
    osgUtil::LineSegmentIntersector::Intersections hits;
    if (GUIActionAdapter* view = visitor.getActionAdapter())
        view->computeIntersections(event, visitor.getNodePath(), hits);
    return hits;
}

} // namespace

Widget::Widget() { setNumChildrenRequiringEventTraversal(1); }

Widget::Widget(const Widget& other, const osg::CopyOp& copyop)
    : osg::Group(other, copyop), _focusBehaviour(other._focusBehaviour),
      _graphicsInitialized(other._graphicsInitialized), _extents(other._extents)
{
    setNumChildrenRequiringEventTraversal(getNumChildrenRequiringEventTraversal() + 1);
}

Widget::~Widget() = default;

void Widget::traverse(osg::NodeVisitor& nv)
{
    // Parameters hold references, and dropping the only one would delete a visitor that lives on the stack.
    if (nv.referenceCount() == 0 || !osg::getCallbackObject(this, "traverse")) return traverseImplementation(nv);
    runWidgetCallback(*this, "traverse", {&nv});
}

void Widget::traverseImplementation(osg::NodeVisitor& nv)
{
    if (!_graphicsInitialized && nv.getVisitorType() != osg::NodeVisitor::CULL_VISITOR) createGraphics();
    EventVisitor* visitor = nv.asEventVisitor();
    if (!visitor) return osg::Group::traverse(nv);

    updateFocus(nv);
    if (!getHasEventFocus()) return;
    visitor->setEventHandled(true);
    for (const osg::ref_ptr<Event>& event : visitor->getEvents())
        if (handle(visitor, event.get())) event->setHandled(true);
}

bool Widget::handle(EventVisitor* ev, Event* event)
{
    const bool shareable = ev && event && ev->referenceCount() > 0 && event->referenceCount() > 0;
    osg::Parameters results;
    if (!shareable || !runWidgetCallback(*this, "handle", {ev, event}, &results))
        return handleImplementation(ev, event);

    const auto* handled = results.empty() ? nullptr : dynamic_cast<const osg::BoolValueObject*>(results.front().get());
    return handled && handled->getValue();
}

void Widget::createGraphics()
{
    if (runWidgetCallback(*this, "createGraphics"))
        _graphicsInitialized = true;
    else
        createGraphicsImplementation();
}

void Widget::enter()
{
    if (!runWidgetCallback(*this, "enter")) enterImplementation();
}

void Widget::leave()
{
    if (!runWidgetCallback(*this, "leave")) leaveImplementation();
}

// A plain widget has no look and no behaviour: these are for subclasses.
bool Widget::handleImplementation(EventVisitor*, Event*) { return false; }
void Widget::createGraphicsImplementation() { _graphicsInitialized = true; }
void Widget::enterImplementation() {}
void Widget::leaveImplementation() {}

void Widget::updateFocus(osg::NodeVisitor& nv)
{
    EventVisitor* visitor = nv.asEventVisitor();
    if (!visitor || !visitor->getActionAdapter()) return;
    for (const osg::ref_ptr<Event>& event : visitor->getEvents())
    {
        const GUIEventAdapter* input = event->asGUIEventAdapter();
        if (!input || !decidesFocus(*input, _focusBehaviour, _hasEventFocus)) continue;
        const bool under = !hitsOnVisitedNode(*visitor, *input).empty();
        if (under == _hasEventFocus) continue;
        setHasEventFocus(under);
        visitor->getActionAdapter()->requestRedraw();
    }
}

void Widget::setHasEventFocus(bool focus)
{
    if (std::exchange(_hasEventFocus, focus) != focus) focus ? enter() : leave();
}

bool Widget::getHasEventFocus() const { return _hasEventFocus; }

bool Widget::computePositionInLocalCoordinates(EventVisitor* ev, GUIEventAdapter* event, osg::Vec3& localPosition) const
{
    if (!ev || !event) return false;
    const auto hits = hitsOnVisitedNode(*ev, *event);
    if (!hits.empty()) localPosition = hits.begin()->getLocalIntersectPoint();
    return !hits.empty();
}

void Widget::setExtents(const osg::BoundingBoxf& bb)
{
    _extents = bb;
    dirtyBound();
}

osg::BoundingSphere Widget::computeBound() const
{
    return _extents.valid() ? osg::BoundingSphere(_extents) : osg::Group::computeBound();
}

} // namespace osgGA
