#include <osg/Multisample>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Multisample::Multisample() = default;

Multisample::Multisample(const Multisample& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _coverage(other._coverage), _invert(other._invert), _mode(other._mode)
{}

Multisample::~Multisample() = default;

int Multisample::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Multisample::_coverage, &Multisample::_invert, &Multisample::_mode);
}

void Multisample::setSampleCoverage(float coverage, bool invert)
{
    _coverage = coverage;
    _invert = invert;
}

void Multisample::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glSampleCoverage, _coverage, _invert);
    if (raster::functionsOf(state).isMultisampleFilterHintSupported) glHint(GL_MULTISAMPLE_FILTER_HINT_NV, _mode);
}
} // namespace osg
