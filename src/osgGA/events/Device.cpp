#include <osgGA/Device>

#include <osg/Notify>

namespace osgGA
{

Device::Device() : _eventQueue(new EventQueue) {}

Device::Device(const Device& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _eventQueue(new EventQueue), _capabilities(other._capabilities)
{}

Device::~Device() = default;

bool Device::checkEvents() { return _eventQueue && !_eventQueue->empty(); }

void Device::sendEvent(const Event&)
{
    OSG_WARN << className() << " \"" << getName() << "\" cannot send events" << std::endl;
}

void Device::sendEvents(const EventQueue::Events& events)
{
    for (const auto& event : events) sendEvent(*event);
}

} // namespace osgGA
