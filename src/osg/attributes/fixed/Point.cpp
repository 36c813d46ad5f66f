#include <osg/Point>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Point::Point() = default;

Point::Point(float size) : _size(size) {}

Point::Point(const Point& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _size(other._size), _fadeThresholdSize(other._fadeThresholdSize),
      _distanceAttenuation(other._distanceAttenuation), _minSize(other._minSize), _maxSize(other._maxSize)
{}

Point::~Point() = default;

int Point::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Point::_size, &Point::_fadeThresholdSize, &Point::_distanceAttenuation,
                               &Point::_minSize, &Point::_maxSize);
}

bool Point::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_POINT_SMOOTH);
    return true;
}

void Point::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::PointState& point = editing->editPoint();
    fixed::assignIf(_size > 0, point.size, _size, "A Point's size", "more than 0");
    fixed::assignIf(_minSize >= 0, point.minSize, _minSize, "A Point's least size", "0 or more");
    fixed::assignIf(_maxSize >= 0, point.maxSize, _maxSize, "A Point's greatest size", "0 or more");
    fixed::assignIf(_fadeThresholdSize >= 0, point.fadeThreshold, _fadeThresholdSize, "A Point's fade threshold",
                    "0 or more");
    point.attenuation = _distanceAttenuation;
}
} // namespace osg
