#include <osg/PolygonMode>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
PolygonMode::PolygonMode() = default;

PolygonMode::PolygonMode(Face face, Mode mode) { setMode(face, mode); }

PolygonMode::PolygonMode(const PolygonMode& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _modeFront(other._modeFront), _modeBack(other._modeBack)
{}

PolygonMode::~PolygonMode() = default;

int PolygonMode::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &PolygonMode::_modeFront, &PolygonMode::_modeBack);
}

void PolygonMode::setMode(Face face, Mode mode)
{
    if (face != BACK) _modeFront = mode;
    if (face != FRONT) _modeBack = mode;
}

void PolygonMode::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::PolygonState& polygon = editing->editPolygon();
    fixed::assignEnumerant(fixed::isOneOf(_modeFront, {FILL, LINE, POINT}), polygon.frontMode, _modeFront,
                           "A PolygonMode");
    fixed::assignEnumerant(fixed::isOneOf(_modeBack, {FILL, LINE, POINT}), polygon.backMode, _modeBack,
                           "A PolygonMode");
}
} // namespace osg
