#include <osg/DepthRangeIndexed>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
DepthRangeIndexed::DepthRangeIndexed() = default;

DepthRangeIndexed::DepthRangeIndexed(unsigned int index, double zNear, double zFar)
    : _index(index), _zNear(zNear), _zFar(zFar)
{}

DepthRangeIndexed::DepthRangeIndexed(const DepthRangeIndexed& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _index(other._index), _zNear(other._zNear), _zFar(other._zFar)
{}

DepthRangeIndexed::~DepthRangeIndexed() = default;

Object* DepthRangeIndexed::cloneType() const
{
    auto* blank = new DepthRangeIndexed;
    blank->_index = _index;
    return blank;
}

int DepthRangeIndexed::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &DepthRangeIndexed::_index, &DepthRangeIndexed::_zNear,
                               &DepthRangeIndexed::_zFar);
}

void DepthRangeIndexed::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void DepthRangeIndexed::apply(State& state) const
{
    if (raster::functionsOf(state).isEsProfile)
        raster::callOrReport(*this, state, &GLExtensions::glDepthRangeIndexedf, _index, GLfloat(_zNear),
                             GLfloat(_zFar));
    else
        raster::callOrReport(*this, state, &GLExtensions::glDepthRangeIndexed, _index, _zNear, _zFar);
}
} // namespace osg
