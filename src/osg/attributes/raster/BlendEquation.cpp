#include <osg/BlendEquation>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
BlendEquation::BlendEquation() = default;

BlendEquation::BlendEquation(Equation equation) : BlendEquation(equation, equation) {}

BlendEquation::BlendEquation(Equation equationRGB, Equation equationAlpha)
    : _equationRGB(equationRGB), _equationAlpha(equationAlpha)
{}

BlendEquation::BlendEquation(const BlendEquation& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _equationRGB(other._equationRGB), _equationAlpha(other._equationAlpha)
{}

BlendEquation::~BlendEquation() = default;

int BlendEquation::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &BlendEquation::_equationRGB, &BlendEquation::_equationAlpha);
}

bool BlendEquation::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_BLEND);
    return true;
}

void BlendEquation::apply(State& state) const
{
    const GLExtensions& gl = raster::functionsOf(state);
    for (const Equation equation : {_equationRGB, _equationAlpha})
    {
        if ((equation == ALPHA_MIN || equation == ALPHA_MAX) && !gl.isSGIXMinMaxSupported)
            return raster::reportLack(gl, "BlendEquation ALPHA_MIN or ALPHA_MAX");
        if (equation == LOGIC_OP && !gl.hasExtension("GL_EXT_blend_logic_op"))
            return raster::reportLack(gl, "BlendEquation LOGIC_OP");
    }
    // The equations of those extensions are accepted only by the first of these calls.
    if (_equationRGB == _equationAlpha)
        raster::callOrReport(*this, state, &GLExtensions::glBlendEquation, _equationRGB);
    else
        raster::callOrReport(*this, state, &GLExtensions::glBlendEquationSeparate, _equationRGB, _equationAlpha);
}
} // namespace osg
