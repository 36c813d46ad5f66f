#include <osg/TexEnv>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
TexEnv::TexEnv(Mode mode) : _mode(mode) {}

TexEnv::TexEnv(const TexEnv& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _mode(other._mode), _color(other._color)
{}

TexEnv::~TexEnv() = default;

int TexEnv::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &TexEnv::_mode, &TexEnv::_color);
}

void TexEnv::apply(State& state) const
{
    if (!fixed::hasActiveUnit(*this, state)) return;
    const fixed::Editing editing(state);
    pipeline::TexEnvState& environment = editing->editTexEnv(state.getActiveTextureUnit());
    fixed::assignEnumerant(fixed::isOneOf(_mode, {MODULATE, REPLACE, DECAL, BLEND, ADD, GL_COMBINE}), environment.mode,
                           _mode, "A TexEnv's mode");
    if (_mode == BLEND) environment.color = fixed::saturated(_color);
}
} // namespace osg
