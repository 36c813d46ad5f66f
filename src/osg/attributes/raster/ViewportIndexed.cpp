#include <osg/ViewportIndexed>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
ViewportIndexed::ViewportIndexed() = default;

ViewportIndexed::ViewportIndexed(unsigned int index, value_type x, value_type y, value_type width, value_type height)
    : Viewport(x, y, width, height), _index(index)
{}

ViewportIndexed::ViewportIndexed(const ViewportIndexed& other, const CopyOp& copyop)
    : Viewport(other, copyop), _index(other._index)
{}

ViewportIndexed::~ViewportIndexed() = default;

Object* ViewportIndexed::cloneType() const
{
    auto* blank = new ViewportIndexed;
    blank->_index = _index;
    return blank;
}

int ViewportIndexed::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &ViewportIndexed::_index, &ViewportIndexed::_x, &ViewportIndexed::_y,
                               &ViewportIndexed::_width, &ViewportIndexed::_height);
}

void ViewportIndexed::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void ViewportIndexed::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glViewportIndexedf, _index, GLfloat(_x), GLfloat(_y),
                         GLfloat(_width), GLfloat(_height));
}
} // namespace osg
