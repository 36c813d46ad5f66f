#include <osg/Light>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
namespace
{
/// Stands in for asking the thread's current context, which under composed shaders knows of no lights.
std::array<pipeline::LightState, pipeline::maxLights>& lastAppliedLights()
{
    thread_local std::array<pipeline::LightState, pipeline::maxLights> lights;
    return lights;
}

void takeLightValues(Light& light, const pipeline::LightState& values)
{
    light.setAmbient(values.ambient);
    light.setDiffuse(values.diffuse);
    light.setSpecular(values.specular);
    light.setPosition(values.position);
    light.setDirection(values.spotDirection);
    light.setSpotExponent(values.spotExponent);
    light.setSpotCutoff(values.spotCutoff);
    light.setConstantAttenuation(values.attenuation[0]);
    light.setLinearAttenuation(values.attenuation[1]);
    light.setQuadraticAttenuation(values.attenuation[2]);
}
} // namespace

Light::Light() { init(); }

Light::Light(unsigned int number) : _lightnum(int(number)) { init(); }

Light::Light(const Light& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _lightnum(other._lightnum), _ambient(other._ambient), _diffuse(other._diffuse),
      _specular(other._specular), _position(other._position), _direction(other._direction),
      _constant_attenuation(other._constant_attenuation), _linear_attenuation(other._linear_attenuation),
      _quadratic_attenuation(other._quadratic_attenuation), _spot_exponent(other._spot_exponent),
      _spot_cutoff(other._spot_cutoff)
{}

Light::~Light() = default;

Object* Light::cloneType() const
{
    auto* blank = new Light;
    blank->_lightnum = _lightnum;
    return blank;
}

int Light::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Light::_lightnum, &Light::_ambient, &Light::_diffuse, &Light::_specular,
                               &Light::_position, &Light::_direction, &Light::_constant_attenuation,
                               &Light::_linear_attenuation, &Light::_quadratic_attenuation, &Light::_spot_exponent,
                               &Light::_spot_cutoff);
}

bool Light::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_LIGHT0 + _lightnum);
    return true;
}

void Light::init()
{
    _ambient = _specular = Vec4(0.05f, 0.05f, 0.05f, 1);
    _diffuse = Vec4(0.8f, 0.8f, 0.8f, 1);
    _position = Vec4(0, 0, 1, 0);
    _direction = Vec3(0, 0, -1);
    _constant_attenuation = 1;
    _linear_attenuation = _quadratic_attenuation = 0;
    _spot_exponent = 0;
    _spot_cutoff = 180;
}

void Light::setLightNum(int number)
{
    if (_lightnum == number) return;
    const ReassignToParents move(this);
    _lightnum = number;
}

void Light::apply(State& state) const
{
    if (!fixed::hasSlot(*this, "light", _lightnum, pipeline::maxLights)) return;
    const fixed::Editing editing(state);
    pipeline::LightState& light = editing->editLight(_lightnum);
    light.ambient = _ambient;
    light.diffuse = _diffuse;
    light.specular = _specular;

    const Matrix& modelView = state.getModelViewMatrix();
    light.position = Vec4d(_position) * modelView;
    light.spotDirection = Matrix::transform3x3(Vec3d(_direction), modelView);

    fixed::assignIf(_spot_exponent >= 0 && _spot_exponent <= 128, light.spotExponent, _spot_exponent,
                    "A Light's spot exponent", "from 0 to 128");
    fixed::assignIf((_spot_cutoff >= 0 && _spot_cutoff <= 90) || _spot_cutoff == 180, light.spotCutoff, _spot_cutoff,
                    "A Light's spot cut-off", "from 0 to 90, or 180");
    const Vec3f attenuation(_constant_attenuation, _linear_attenuation, _quadratic_attenuation);
    for (int i = 0; i < 3; ++i)
        fixed::assignIf(attenuation[i] >= 0, light.attenuation[i], attenuation[i], "A Light's attenuation",
                        "0 or more");

    lastAppliedLights()[_lightnum] = light;
}

void Light::captureLightState()
{
    if (fixed::hasSlot(*this, "light", _lightnum, pipeline::maxLights))
        takeLightValues(*this, lastAppliedLights()[_lightnum]);
}

void Light::captureLightState(const State& state)
{
    if (fixed::hasSlot(*this, "light", _lightnum, pipeline::maxLights))
        takeLightValues(*this, state.getFixedFunctionState().light(_lightnum));
}
} // namespace osg
