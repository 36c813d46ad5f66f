#include <osg/BlendEquationi>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
BlendEquationi::BlendEquationi() = default;

BlendEquationi::BlendEquationi(unsigned int index, Equation equation) : BlendEquation(equation), _index(index) {}

BlendEquationi::BlendEquationi(unsigned int index, Equation equationRGB, Equation equationAlpha)
    : BlendEquation(equationRGB, equationAlpha), _index(index)
{}

BlendEquationi::BlendEquationi(const BlendEquationi& other, const CopyOp& copyop)
    : BlendEquation(other, copyop), _index(other._index)
{}

BlendEquationi::~BlendEquationi() = default;

Object* BlendEquationi::cloneType() const
{
    auto* blank = new BlendEquationi;
    blank->_index = _index;
    return blank;
}

int BlendEquationi::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &BlendEquationi::_index, &BlendEquationi::_equationRGB,
                               &BlendEquationi::_equationAlpha);
}

void BlendEquationi::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void BlendEquationi::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glBlendEquationSeparatei, _index, _equationRGB, _equationAlpha);
}
} // namespace osg
