#include <osg/ColorMaski>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
ColorMaski::ColorMaski() = default;

ColorMaski::ColorMaski(unsigned int index, bool red, bool green, bool blue, bool alpha)
    : ColorMask(red, green, blue, alpha), _index(index)
{}

ColorMaski::ColorMaski(const ColorMaski& other, const CopyOp& copyop) : ColorMask(other, copyop), _index(other._index)
{}

ColorMaski::~ColorMaski() = default;

Object* ColorMaski::cloneType() const
{
    auto* blank = new ColorMaski;
    blank->_index = _index;
    return blank;
}

int ColorMaski::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ColorMaski::_index, &ColorMaski::_red, &ColorMaski::_green,
                               &ColorMaski::_blue, &ColorMaski::_alpha);
}

void ColorMaski::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void ColorMaski::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glColorMaski, _index, _red, _green, _blue, _alpha);
}
} // namespace osg
