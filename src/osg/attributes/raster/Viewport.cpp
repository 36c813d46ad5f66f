#include <osg/Viewport>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
Viewport::Viewport() = default;

Viewport::Viewport(value_type x, value_type y, value_type width, value_type height)
{
    setViewport(x, y, width, height);
}

Viewport::Viewport(const Viewport& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _x(other._x), _y(other._y), _width(other._width), _height(other._height)
{}

Viewport::~Viewport() = default;

int Viewport::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &Viewport::_x, &Viewport::_y, &Viewport::_width, &Viewport::_height);
}

Viewport& Viewport::operator=(const Viewport& other)
{
    if (this != &other) setViewport(other._x, other._y, other._width, other._height);
    return *this;
}

void Viewport::setViewport(value_type x, value_type y, value_type width, value_type height)
{
    _x = x;
    _y = y;
    _width = width;
    _height = height;
}

const Matrix Viewport::computeWindowMatrix() const
{
    const double halfWidth = _width / 2, halfHeight = _height / 2;
    Matrix matrix = Matrix::scale(halfWidth, halfHeight, 0.5);
    matrix.setTrans(_x + halfWidth, _y + halfHeight, 0.5);
    return matrix;
}

void Viewport::apply(State&) const
{
    glViewport(GLint(_x), GLint(_y), raster::checkedExtent(*this, _width), raster::checkedExtent(*this, _height));
}
} // namespace osg
