#include <osg/TexEnvFilter>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
TexEnvFilter::TexEnvFilter(float lodBias) : _lodBias(lodBias) {}

TexEnvFilter::TexEnvFilter(const TexEnvFilter& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _lodBias(other._lodBias)
{}

TexEnvFilter::~TexEnvFilter() = default;

int TexEnvFilter::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &TexEnvFilter::_lodBias);
}

void TexEnvFilter::apply(State& state) const
{
    if (!fixed::hasActiveUnit(*this, state)) return;
    const fixed::Editing editing(state);
    editing->editTexEnv(state.getActiveTextureUnit()).lodBias = _lodBias;
}
} // namespace osg
