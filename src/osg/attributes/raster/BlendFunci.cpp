#include <osg/BlendFunci>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
BlendFunci::BlendFunci() = default;

BlendFunci::BlendFunci(unsigned int index, GLenum source, GLenum destination)
    : BlendFunc(source, destination), _index(index)
{}

BlendFunci::BlendFunci(unsigned int index, GLenum sourceRGB, GLenum destinationRGB, GLenum sourceAlpha,
                       GLenum destinationAlpha)
    : BlendFunc(sourceRGB, destinationRGB, sourceAlpha, destinationAlpha), _index(index)
{}

BlendFunci::BlendFunci(const BlendFunci& other, const CopyOp& copyop) : BlendFunc(other, copyop), _index(other._index)
{}

BlendFunci::~BlendFunci() = default;

Object* BlendFunci::cloneType() const
{
    auto* blank = new BlendFunci;
    blank->_index = _index;
    return blank;
}

int BlendFunci::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &BlendFunci::_index, &BlendFunci::_source_factor,
                               &BlendFunci::_destination_factor, &BlendFunci::_source_factor_alpha,
                               &BlendFunci::_destination_factor_alpha);
}

void BlendFunci::setIndex(unsigned int index)
{
    if (_index == index) return;
    const ReassignToParents move(this);
    _index = index;
}

void BlendFunci::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glBlendFuncSeparatei, _index, _source_factor, _destination_factor,
                         _source_factor_alpha, _destination_factor_alpha);
}
} // namespace osg
