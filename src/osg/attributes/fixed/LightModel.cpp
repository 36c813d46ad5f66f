#include <osg/LightModel>

#include "Editing.h"
#include "osg/stateset/Ordering.h"

#include <osg/State>

namespace osg
{
LightModel::LightModel() = default;

LightModel::LightModel(const LightModel& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _ambient(other._ambient), _colorControl(other._colorControl),
      _localViewer(other._localViewer), _twoSided(other._twoSided)
{}

LightModel::~LightModel() = default;

int LightModel::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &LightModel::_ambient, &LightModel::_colorControl,
                               &LightModel::_localViewer, &LightModel::_twoSided);
}

void LightModel::apply(State& state) const
{
    const fixed::Editing editing(state);
    editing->editLightModel() = {.ambient = _ambient,
                                 .localViewer = _localViewer,
                                 .twoSided = _twoSided,
                                 .separateSpecular = _colorControl == SEPARATE_SPECULAR_COLOR};
}
} // namespace osg
