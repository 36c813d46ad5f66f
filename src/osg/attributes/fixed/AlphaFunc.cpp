#include <osg/AlphaFunc>

#include "Editing.h"
#include "Validation.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
AlphaFunc::AlphaFunc() = default;

AlphaFunc::AlphaFunc(ComparisonFunction function, float reference)
    : _comparisonFunc(function), _referenceValue(reference)
{}

AlphaFunc::AlphaFunc(const AlphaFunc& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _comparisonFunc(other._comparisonFunc), _referenceValue(other._referenceValue)
{}

AlphaFunc::~AlphaFunc() = default;

int AlphaFunc::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &AlphaFunc::_comparisonFunc, &AlphaFunc::_referenceValue);
}

bool AlphaFunc::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_ALPHA_TEST);
    return true;
}

void AlphaFunc::setFunction(ComparisonFunction function, float reference)
{
    _comparisonFunc = function;
    _referenceValue = reference;
}

void AlphaFunc::apply(State& state) const
{
    const fixed::Editing editing(state);
    pipeline::AlphaTestState& test = editing->editAlphaTest();
    fixed::assignEnumerant(_comparisonFunc >= NEVER && _comparisonFunc <= ALWAYS, test.function, _comparisonFunc,
                           "An AlphaFunc's function");
    test.reference = std::clamp(_referenceValue, 0.0f, 1.0f);
}
} // namespace osg
