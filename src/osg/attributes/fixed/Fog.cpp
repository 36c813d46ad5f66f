#include <osg/Fog>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Fog::Fog() = default;

Fog::Fog(const Fog& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _mode(other._mode), _density(other._density), _start(other._start),
      _end(other._end), _color(other._color), _fogCoordinateSource(other._fogCoordinateSource),
      _useRadialFog(other._useRadialFog)
{}

Fog::~Fog() = default;

int Fog::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Fog::_mode, &Fog::_density, &Fog::_start, &Fog::_end, &Fog::_color,
                               &Fog::_fogCoordinateSource, &Fog::_useRadialFog);
}

bool Fog::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_FOG);
    return true;
}

void Fog::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::FogState& fog = editing->editFog();
    fixed::assignEnumerant(fixed::isOneOf(_mode, {LINEAR, EXP, EXP2}), fog.mode, _mode, "A Fog's mode");
    fixed::assignIf(_density >= 0, fog.density, _density, "A Fog's density", "0 or more");
    fog.color = fixed::saturated(_color);
    fog.start = _start;
    fog.end = _end;
    fog.useFogCoordinate = _fogCoordinateSource == FOG_COORDINATE;
    fog.radial = _useRadialFog;
}
} // namespace osg
