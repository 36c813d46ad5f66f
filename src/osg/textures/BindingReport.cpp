#include "BindingReport.h"

#include <osg/ContextData>
#include <osg/State>

#include <atomic>

namespace osg::textures
{
namespace
{
/// Textures and samplers are applied in either order, so each unit remembers the wishes of both.
struct SamplerUnits : Referenced
{
    struct Unit
    {
        std::optional<pipeline::ShaderSampling> ofSampler;
        std::array<pipeline::ShaderSampling, std::size_t(pipeline::TextureTarget::Count)> ofTextures{};
    };

    explicit SamplerUnits(unsigned /*contextID*/) {}
    std::array<Unit, pipeline::maxTextureUnits> units;
};

/// Most programs have no samplers, and their textures then skip the look-up.
std::atomic<bool> samplersInUse = false;
} // namespace

pipeline::TextureTarget fixedFunctionTarget(GLenum target)
{
    switch (target)
    {
    case GL_TEXTURE_1D: return pipeline::TextureTarget::Texture1D;
    case GL_TEXTURE_2D: return pipeline::TextureTarget::Texture2D;
    case GL_TEXTURE_RECTANGLE: return pipeline::TextureTarget::Rectangle;
    case GL_TEXTURE_3D: return pipeline::TextureTarget::Texture3D;
    case GL_TEXTURE_CUBE_MAP: return pipeline::TextureTarget::CubeMap;
    default: return pipeline::TextureTarget::Count;
    }
}

void reportTexture(State& state, pipeline::TextureTarget target, pipeline::TextureBinding binding)
{
    const unsigned index = state.getActiveTextureUnit();
    if (index >= pipeline::maxTextureUnits || target == pipeline::TextureTarget::Count) return;
    if (samplersInUse.load(std::memory_order_relaxed))
    {
        SamplerUnits::Unit& unit = osg::get<SamplerUnits>(state.getContextID())->units[index];
        unit.ofTextures[std::size_t(target)] = binding.sampling;
        binding.sampling = unit.ofSampler.value_or(binding.sampling);
    }
    state.getFixedFunctionState().setTextureBinding(index, target, binding);
}

void reportSampler(State& state, const std::optional<pipeline::ShaderSampling>& sampling)
{
    const unsigned index = state.getActiveTextureUnit();
    if (index >= pipeline::maxTextureUnits || state.get<GLExtensions>()->isCompatibilityProfile) return;
    samplersInUse = true;

    SamplerUnits::Unit& unit = osg::get<SamplerUnits>(state.getContextID())->units[index];
    const bool hadSampler = unit.ofSampler.has_value();
    unit.ofSampler = sampling;
    for (std::size_t target = 0; target < unit.ofTextures.size(); ++target)
    {
        pipeline::TextureBinding binding = state.getFixedFunctionState().unit(index).bindings[target];
        if (hadSampler) binding.sampling = unit.ofTextures[target];
        reportTexture(state, pipeline::TextureTarget(target), binding);
    }
}
} // namespace osg::textures
