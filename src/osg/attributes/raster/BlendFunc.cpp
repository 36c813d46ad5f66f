#include <osg/BlendFunc>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
BlendFunc::BlendFunc() = default;

BlendFunc::BlendFunc(GLenum source, GLenum destination) { setFunction(source, destination); }

BlendFunc::BlendFunc(GLenum sourceRGB, GLenum destinationRGB, GLenum sourceAlpha, GLenum destinationAlpha)
{
    setFunction(sourceRGB, destinationRGB, sourceAlpha, destinationAlpha);
}

BlendFunc::BlendFunc(const BlendFunc& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _source_factor(other._source_factor),
      _destination_factor(other._destination_factor), _source_factor_alpha(other._source_factor_alpha),
      _destination_factor_alpha(other._destination_factor_alpha)
{}

BlendFunc::~BlendFunc() = default;

int BlendFunc::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &BlendFunc::_source_factor, &BlendFunc::_destination_factor,
                               &BlendFunc::_source_factor_alpha, &BlendFunc::_destination_factor_alpha);
}

bool BlendFunc::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_BLEND);
    return true;
}

void BlendFunc::setFunction(GLenum sourceRGB, GLenum destinationRGB, GLenum sourceAlpha, GLenum destinationAlpha)
{
    _source_factor = sourceRGB;
    _destination_factor = destinationRGB;
    _source_factor_alpha = sourceAlpha;
    _destination_factor_alpha = destinationAlpha;
}

void BlendFunc::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glBlendFuncSeparate, _source_factor, _destination_factor,
                         _source_factor_alpha, _destination_factor_alpha);
}
} // namespace osg
