#include <osg/ShadeModel>

#include "Editing.h"
#include "osg/stateset/Ordering.h"

#include <osg/State>

namespace osg
{
ShadeModel::ShadeModel(Mode mode) : _mode(mode) {}

ShadeModel::ShadeModel(const ShadeModel& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _mode(other._mode)
{}

ShadeModel::~ShadeModel() = default;

int ShadeModel::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ShadeModel::_mode);
}

void ShadeModel::apply(State& state) const
{
    const fixed::Editing editing(state);
    editing->editShading().flat = _mode == FLAT;
}
} // namespace osg
