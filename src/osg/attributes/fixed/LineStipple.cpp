#include <osg/LineStipple>

#include "osg/pipeline/FixedFunctionState.h"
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
    pipeline::LineState& line = state.getFixedFunctionState().editLine();
    line.stippleFactor = std::clamp(_factor, 1, 256);
    line.stipplePattern = _pattern;
}
} // namespace osg
