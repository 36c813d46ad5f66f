#include <osg/BlendColor>

#include "Support.h"
#include "osg/stateset/Ordering.h"

namespace osg
{
BlendColor::BlendColor() = default;

BlendColor::BlendColor(const Vec4& constantColor) : _constantColor(constantColor) {}

BlendColor::BlendColor(const BlendColor& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _constantColor(other._constantColor)
{}

BlendColor::~BlendColor() = default;

int BlendColor::compare(const StateAttribute& other) const
{
    return ordering::byMembers(*this, other, &BlendColor::_constantColor);
}

bool BlendColor::getModeUsage(ModeUsage& usage) const
{
    usage.usesMode(GL_BLEND);
    return true;
}

void BlendColor::apply(State& state) const
{
    raster::callOrReport(*this, state, &GLExtensions::glBlendColor, _constantColor.r(), _constantColor.g(),
                         _constantColor.b(), _constantColor.a());
}
} // namespace osg
