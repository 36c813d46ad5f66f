// The small numbers by which the built-in modes know OpenGL's choices. Each mode's .glsl file lists its own.
#pragma once

#include "FixedFunctionState.h"

namespace osg::pipeline
{
using Code = std::uint8_t;
using Codes4 = std::array<Code, 4>;

Code normalScalingCode(const FixedFunctionState& state);
Code lightKindCode(const LightState& light);
Code trackingCode(const MaterialState& material);
Code fogModeCode(const FogState& fog);
Code fogSourceCode(const FogState& fog);
Code alphaFunctionCode(const AlphaTestState& test);
Codes4 texGenCodes(const TextureUnitState& unit);
Code environmentCode(const TexEnvState& environment);
Codes4 combinerCodes(const Combiner& combiner, unsigned unit);
Code formatCode(const TextureBinding& binding);
Code quirksCode(const TextureUnitState& unit, TextureTarget target);
Code borderAxesCode(const TextureUnitState& unit, TextureTarget target);

/// That of the unit, and that of its texture if the context does not apply it.
float lodBiasOf(const TextureUnitState& unit, TextureTarget target);
/// The enabled target of highest priority that has a usable texture, or Count.
TextureTarget sampledTarget(const TextureUnitState& unit);
/// With the scaling by a rectangle texture's size, if that is asked for.
Matrixf textureMatrixOf(const TextureUnitState& unit);
} // namespace osg::pipeline
