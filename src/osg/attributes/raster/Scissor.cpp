#include <osg/Scissor>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Scissor::Scissor() = default;

Scissor::Scissor(int x, int y, int width, int height) { setScissor(x, y, width, height); }

Scissor::Scissor(const Scissor& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _x(other._x), _y(other._y), _width(other._width), _height(other._height)
{}

Scissor::~Scissor() = default;

int Scissor::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Scissor::_x, &Scissor::_y, &Scissor::_width, &Scissor::_height);
}

bool Scissor::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_SCISSOR_TEST);
    return true;
}

void Scissor::setScissor(int x, int y, int width, int height)
{
    _x = x;
    _y = y;
    _width = width;
    _height = height;
}

void Scissor::getScissor(int& x, int& y, int& width, int& height) const
{
    x = _x;
    y = _y;
    width = _width;
    height = _height;
}

void Scissor::apply(State&) const
{
    glScissor(_x, _y, raster::checkedExtent(*this, _width), raster::checkedExtent(*this, _height));
}
} // namespace osg
