#include <osgGA/EventHandler>

#include <osgGA/EventVisitor>

namespace osgGA
{
namespace
{

void deliverEvents(EventHandler& handler, osg::Object* owner, osg::NodeVisitor* nv)
{
    EventVisitor* visitor = nv ? nv->asEventVisitor() : nullptr;
    if (!visitor || !visitor->getActionAdapter()) return;
    for (const auto& event : visitor->getEvents()) handler.handle(event.get(), owner, nv);
}

} // namespace

EventHandler::EventHandler() = default;

EventHandler::EventHandler(const EventHandler& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), osg::NodeCallback(other, copyop),
      osg::DrawableEventCallback(other, copyop)
{}

bool EventHandler::run(osg::Object* object, osg::Object* data) { return osg::NodeCallback::run(object, data); }

void EventHandler::operator()(osg::Node* node, osg::NodeVisitor* nv)
{
    deliverEvents(*this, node, nv);
    if (getNestedCallback() || node->getNumChildrenRequiringEventTraversal() > 0) traverse(node, nv);
}

void EventHandler::event(osg::NodeVisitor* nv, osg::Drawable* drawable) { deliverEvents(*this, drawable, nv); }

bool EventHandler::handle(Event*, osg::Object*, osg::NodeVisitor*) { return false; }

} // namespace osgGA
