#include "Codes.h"

#include <initializer_list>

namespace osg::pipeline
{
namespace
{
/// The axes on which each TextureTarget wraps, as bits.
constexpr Code axesOfTarget[] = {1, 3, 3, 7, 0};

/// A value that is not listed counts as the first.
Code indexIn(std::initializer_list<GLenum> values, GLenum value)
{
    Code index = 0;
    for (const GLenum candidate : values)
    {
        if (candidate == value) return index;
        ++index;
    }
    return 0;
}

Code argumentCode(GLenum source, GLenum operand, unsigned unit)
{
    unsigned from = 8 + indexIn({GL_PREVIOUS, GL_PRIMARY_COLOR, GL_CONSTANT}, source);
    if (source == GL_TEXTURE) from = unit;
    if (source - GL_TEXTURE0 < maxTextureUnits) from = source - GL_TEXTURE0;
    return 4 * from + indexIn({GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR, GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA}, operand);
}
} // namespace

Code normalScalingCode(const FixedFunctionState& state) { return state.has(Normalize) ? 2 : state.has(RescaleNormal); }

Code lightKindCode(const LightState& light)
{
    return 1 + (light.position.w() != 0 ? 2 : 0) + (light.spotCutoff != 180 ? 4 : 0);
}

Code trackingCode(const MaterialState& material)
{
    switch (material.tracking)
    {
    case GL_AMBIENT: return 1;
    case GL_DIFFUSE: return 2;
    case GL_AMBIENT_AND_DIFFUSE: return 3;
    case GL_SPECULAR: return 4;
    case GL_EMISSION: return 8;
    default: return 0;
    }
}

Code fogModeCode(const FogState& fog) { return indexIn({GL_LINEAR, GL_EXP, GL_EXP2}, fog.mode); }

Code fogSourceCode(const FogState& fog) { return fog.useFogCoordinate ? 2 : fog.radial; }

// GL_NEVER to GL_ALWAYS are numbered by just these bits.
Code alphaFunctionCode(const AlphaTestState& test) { return test.function & 7; }

Codes4 texGenCodes(const TextureUnitState& unit)
{
    Codes4 codes{};
    for (unsigned axis = 0; axis < 4; ++axis)
        if (unit.generatedCoords >> axis & 1)
            codes[axis] = indexIn({0, GL_OBJECT_LINEAR, GL_EYE_LINEAR, GL_SPHERE_MAP, GL_NORMAL_MAP, GL_REFLECTION_MAP},
                                  unit.generation.modes[axis]);
    return codes;
}

Code environmentCode(const TexEnvState& environment)
{
    return indexIn({GL_MODULATE, GL_REPLACE, GL_DECAL, GL_BLEND, GL_ADD, GL_COMBINE}, environment.mode);
}

Codes4 combinerCodes(const Combiner& combiner, unsigned unit)
{
    Codes4 codes{indexIn(
        {GL_REPLACE, GL_MODULATE, GL_ADD, GL_ADD_SIGNED, GL_SUBTRACT, GL_INTERPOLATE, GL_DOT3_RGB, GL_DOT3_RGBA},
        combiner.function)};
    const unsigned used = combiner.function == GL_REPLACE ? 1 : combiner.function == GL_INTERPOLATE ? 3 : 2;
    for (unsigned i = 0; i < used; ++i) codes[i + 1] = argumentCode(combiner.sources[i], combiner.operands[i], unit);
    return codes;
}

Code formatCode(const TextureBinding& binding)
{
    switch (binding.baseFormat)
    {
    case GL_ALPHA: return 2;
    case GL_LUMINANCE: return 1;
    case GL_LUMINANCE_ALPHA: return 3;
    case GL_INTENSITY: return 11;
    case GL_RGB: return 5;
    default: return 7;
    }
}

Code quirksCode(const TextureUnitState& unit, TextureTarget target)
{
    const auto index = std::size_t(target);
    return (unit.bindings[index].sampling.clampedAxes & axesOfTarget[index]) | (lodBiasOf(unit, target) != 0 ? 8 : 0);
}

Code borderAxesCode(const TextureUnitState& unit, TextureTarget target)
{
    return unit.bindings[std::size_t(target)].sampling.borderAxes & axesOfTarget[std::size_t(target)];
}

float lodBiasOf(const TextureUnitState& unit, TextureTarget target)
{
    return unit.environment.lodBias + unit.bindings[std::size_t(target)].sampling.lodBias;
}

TextureTarget sampledTarget(const TextureUnitState& unit)
{
    for (std::size_t target = unit.bindings.size(); target-- > 0;)
        if ((unit.enabledTargets >> target & 1) && unit.bindings[target].baseFormat != 0) return TextureTarget(target);
    return TextureTarget::Count;
}

Matrixf textureMatrixOf(const TextureUnitState& unit)
{
    Matrixf matrix = unit.matrix.matrix;
    const TextureBinding& rectangle = unit.bindings[std::size_t(TextureTarget::Rectangle)];
    if (unit.matrix.scaleByRectangleSize && rectangle.baseFormat != 0)
        matrix.preMultScale(Vec3f(rectangle.width, rectangle.height, 1));
    return matrix;
}
} // namespace osg::pipeline
