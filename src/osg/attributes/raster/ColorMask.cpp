#include <osg/ColorMask>

#include "osg/stateset/Ordering.h"

namespace osg
{
ColorMask::ColorMask() = default;

ColorMask::ColorMask(bool red, bool green, bool blue, bool alpha) { setMask(red, green, blue, alpha); }

ColorMask::ColorMask(const ColorMask& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _red(other._red), _green(other._green), _blue(other._blue), _alpha(other._alpha)
{}

ColorMask::~ColorMask() = default;

int ColorMask::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ColorMask::_red, &ColorMask::_green, &ColorMask::_blue,
                               &ColorMask::_alpha);
}

void ColorMask::setMask(bool red, bool green, bool blue, bool alpha)
{
    _red = red;
    _green = green;
    _blue = blue;
    _alpha = alpha;
}

void ColorMask::apply(State&) const { glColorMask(_red, _green, _blue, _alpha); }
} // namespace osg
