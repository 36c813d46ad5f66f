#include <osg/LineStipple>

#include "Editing.h"
#include "osg/stateset/Ordering.h"

#include <osg/State>

#include <algorithm>

namespace osg
{
LineStipple::LineStipple() = default;

LineStipple::LineStipple(GLint factor, GLushort pattern) : _factor(factor), _pattern(pattern) {}

LineStipple::LineStipple(const LineStipple& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _factor(other._factor), _pattern(other._pattern)
{}

LineStipple::~LineStipple() = default;

int LineStipple::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &LineStipple::_factor, &LineStipple::_pattern);
}

bool LineStipple::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_LINE_STIPPLE);
    return true;
}

void LineStipple::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::LineState& line = editing->editLine();
    line.stippleFactor = std::clamp(_factor, 1, 256);
    line.stipplePattern = _pattern;
}
} // namespace osg
