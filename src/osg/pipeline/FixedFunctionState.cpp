#include "FixedFunctionState.h"

#include "ModeTables.h"

namespace osg::pipeline
{
namespace
{
template<class Bits> bool setBits(Bits& bits, unsigned which, bool enabled)
{
    const Bits before = bits;
    bits = enabled ? bits | which : bits & ~which;
    return bits != before;
}
} // namespace

std::array<GLubyte, 128> PolygonState::solidStipple()
{
    std::array<GLubyte, 128> mask{};
    mask.fill(0xFF);
    return mask;
}

FixedFunctionState::FixedFunctionState() { _lights[0].diffuse = _lights[0].specular = Vec4f(1, 1, 1, 1); }

bool FixedFunctionState::setMode(GLenum mode, bool enabled)
{
    const std::uint32_t capability = capabilityOf(mode);
    if (setBits(_capabilities, capability, enabled)) _changed |= partBit(PartCapabilities);
    // Colour tracking follows the Material's colour mode alone.
    return capability != 0 || mode == GL_COLOR_MATERIAL;
}

bool FixedFunctionState::setTextureMode(unsigned unit, GLenum mode, bool enabled)
{
    const unsigned target = bitOf(textureTargetModes, mode), coordinate = bitOf(texGenModes, mode);
    if (unit < maxTextureUnits)
    {
        if (setBits(_units[unit].enabledTargets, target, enabled)) _changed |= partBit(PartTexture0 + unit);
        if (setBits(_units[unit].generatedCoords, coordinate, enabled)) _changed |= partBit(PartTexture0 + unit);
    }
    return target != 0 || coordinate != 0;
}
} // namespace osg::pipeline
