#pragma once

#include "osg/pipeline/FixedFunctionState.h"

#include <optional>

namespace osg
{
class State;
}

/// Keeps FixedFunctionState informed of what the active unit samples.
namespace osg::textures
{
/// TextureTarget::Count for a target that only shaders can sample.
pipeline::TextureTarget fixedFunctionTarget(GLenum target);

/// The bits of TextureBinding::clampedAxes that have a meaning for the target.
std::uint8_t clampableAxes(pipeline::TextureTarget target);

void reportTexture(State& state, pipeline::TextureTarget target, pipeline::TextureBinding binding);

/// A sampler object's clamped axes replace those of the unit's textures. Nothing means that there is no sampler.
void reportSampler(State& state, std::optional<std::uint8_t> clampedAxes);
} // namespace osg::textures
