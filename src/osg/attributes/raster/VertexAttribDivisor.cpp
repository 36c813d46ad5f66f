#include <osg/VertexAttribDivisor>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
VertexAttribDivisor::VertexAttribDivisor() = default;

VertexAttribDivisor::VertexAttribDivisor(unsigned int index, unsigned int divisor) : _index(index), _divisor(divisor) {}

VertexAttribDivisor::VertexAttribDivisor(const VertexAttribDivisor& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _index(other._index), _divisor(other._divisor)
{}

VertexAttribDivisor::~VertexAttribDivisor() = default;

Object* VertexAttribDivisor::cloneType() const
{
    auto* blank = new VertexAttribDivisor;
    blank->_index = _index;
    return blank;
}

int VertexAttribDivisor::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &VertexAttribDivisor::_index, &VertexAttribDivisor::_divisor);
}

void VertexAttribDivisor::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void VertexAttribDivisor::apply(State& state) const
{
    // A divisor belongs to a vertex array object, and the one bound now is the previous drawable's. So the code that
    // sets up arrays asks State for this attribute, and makes the call.
    const GLExtensions& gl = raster::functionsOf(state);
    if (!gl.glVertexAttribDivisor) raster::reportLack(gl, className());
}
} // namespace osg
