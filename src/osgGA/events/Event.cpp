#include <osgGA/Event>

namespace osgGA
{

Event::Event() = default;

Event::Event(const Event& rhs, const osg::CopyOp& copyop)
    : osg::Object(rhs, copyop), _handled(rhs._handled), _time(rhs._time)
{}

Event::~Event() = default;

} // namespace osgGA
