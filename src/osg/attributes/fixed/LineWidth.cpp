#include <osg/LineWidth>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
LineWidth::LineWidth(float width) : _width(width) {}

LineWidth::LineWidth(const LineWidth& other, const CopyOp& copyop) : StateAttribute(other, copyop), _width(other._width)
{}

LineWidth::~LineWidth() = default;

int LineWidth::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &LineWidth::_width);
}

void LineWidth::apply(State& state) const
{
    const fixed::Editing editing(state);
    fixed::assignIf(_width > 0, editing->editLine().width, _width, "A LineWidth", "more than 0");
}
} // namespace osg
