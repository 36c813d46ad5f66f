#include <osg/ScissorIndexed>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
ScissorIndexed::ScissorIndexed() = default;

ScissorIndexed::ScissorIndexed(unsigned int index, float x, float y, float width, float height)
    : _index(index), _x(x), _y(y), _width(width), _height(height)
{}

ScissorIndexed::ScissorIndexed(const ScissorIndexed& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _index(other._index), _x(other._x), _y(other._y), _width(other._width),
      _height(other._height)
{}

ScissorIndexed::~ScissorIndexed() = default;

Object* ScissorIndexed::cloneType() const
{
    auto* blank = new ScissorIndexed;
    blank->_index = _index;
    return blank;
}

int ScissorIndexed::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ScissorIndexed::_index, &ScissorIndexed::_x, &ScissorIndexed::_y,
                               &ScissorIndexed::_width, &ScissorIndexed::_height);
}

void ScissorIndexed::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void ScissorIndexed::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glScissorIndexed, _index, GLint(_x), GLint(_y),
                         raster::checkedExtent(*this, _width), raster::checkedExtent(*this, _height));
}
} // namespace osg
