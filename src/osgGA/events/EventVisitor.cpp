#include <osgGA/EventVisitor>

namespace osgGA
{

EventVisitor::EventVisitor() : osg::NodeVisitor(EVENT_VISITOR, TRAVERSE_ACTIVE_CHILDREN) {}

EventVisitor::~EventVisitor() = default;

void EventVisitor::addEvent(Event* event) { _events.emplace_back(event); }

void EventVisitor::removeEvent(Event* event)
{
    _events.remove_if([event](const auto& listed) { return listed.get() == event; });
}

void EventVisitor::reset()
{
    _handled = false;
    _events.clear();
}

void EventVisitor::apply(osg::Drawable& drawable)
{
    // The callback may remove itself.
    if (const osg::ref_ptr<osg::Callback> callback = drawable.getEventCallback())
    {
        // A handler is both kinds of callback, and must see each event once.
        osg::DrawableEventCallback* forDrawables = callback->asDrawableEventCallback();
        if (forDrawables && !callback->asEventHandler())
            forDrawables->event(this, &drawable);
        else
            callback->run(&drawable, this);
    }
    handle_callbacks(drawable.getStateSet());
}

void EventVisitor::apply(osg::Node& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::Geode& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::Billboard& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::LightSource& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::Group& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::Transform& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::Projection& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::Switch& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::LOD& node) { handle_callbacks_and_traverse(node); }
void EventVisitor::apply(osg::OccluderNode& node) { handle_callbacks_and_traverse(node); }

void EventVisitor::handle_callbacks(osg::StateSet* stateset)
{
    if (stateset && stateset->requiresEventTraversal()) stateset->runEventCallbacks(this);
}

void EventVisitor::handle_callbacks_and_traverse(osg::Node& node)
{
    handle_callbacks(node.getStateSet());
    if (const osg::ref_ptr<osg::Callback> callback = node.getEventCallback())
        callback->run(&node, this);
    else if (node.getNumChildrenRequiringEventTraversal() != 0)
        traverse(node);
}

} // namespace osgGA
