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

void reportTexture(State& state, pipeline::TextureTarget target, pipeline::TextureBinding binding);

/// A sampler object's parameters replace those of the unit's textures. Nothing means that there is no sampler.
void reportSampler(State& state, const std::optional<pipeline::ShaderSampling>& sampling);
} // namespace osg::textures
