#include <osgGA/GUIEventHandler>

#include <osgGA/EventVisitor>

namespace osgGA
{

GUIEventHandler::GUIEventHandler() = default;

GUIEventHandler::GUIEventHandler(const GUIEventHandler& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), EventHandler(other, copyop)
{}

GUIEventHandler::~GUIEventHandler() = default;

bool GUIEventHandler::handle(Event* event, osg::Object* object, osg::NodeVisitor* nv)
{
    EventVisitor* visitor = nv ? nv->asEventVisitor() : nullptr;
    GUIActionAdapter* actions = visitor ? visitor->getActionAdapter() : nullptr;
    const GUIEventAdapter* input = event ? event->asGUIEventAdapter() : nullptr;
    if (!input || !actions || !handle(*input, *actions, object, nv)) return false;
    input->setHandled(true);
    return true;
}

bool GUIEventHandler::handle(const GUIEventAdapter& ea, GUIActionAdapter& aa, osg::Object*, osg::NodeVisitor*)
{
    return handle(ea, aa);
}

} // namespace osgGA
