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
        std::optional<std::uint8_t> samplerAxes;
        std::array<std::uint8_t, std::size_t(pipeline::TextureTarget::Count)> textureAxes{};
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

std::uint8_t clampableAxes(pipeline::TextureTarget target)
{
    switch (target)
    {
    case pipeline::TextureTarget::Texture1D: return 0b001;
    case pipeline::TextureTarget::Texture2D:
    case pipeline::TextureTarget::Rectangle: return 0b011;
    case pipeline::TextureTarget::Texture3D: return 0b111;
    default: return 0;
    }
}

void reportTexture(State& state, pipeline::TextureTarget target, pipeline::TextureBinding binding)
{
    const unsigned index = state.getActiveTextureUnit();
    if (index >= pipeline::maxTextureUnits || target == pipeline::TextureTarget::Count) return;
    if (samplersInUse.load(std::memory_order_relaxed))
    {
        SamplerUnits::Unit& unit = osg::get<SamplerUnits>(state.getContextID())->units[index];
        unit.textureAxes[std::size_t(target)] = binding.clampedAxes;
        binding.clampedAxes = unit.samplerAxes.value_or(binding.clampedAxes) & clampableAxes(target);
    }
    state.getFixedFunctionState().setTextureBinding(index, target, binding);
}

void reportSampler(State& state, std::optional<std::uint8_t> clampedAxes)
{
    const unsigned index = state.getActiveTextureUnit();
    if (index >= pipeline::maxTextureUnits || state.get<GLExtensions>()->isCompatibilityProfile) return;
    samplersInUse = true;

    SamplerUnits::Unit& unit = osg::get<SamplerUnits>(state.getContextID())->units[index];
    const bool hadSampler = unit.samplerAxes.has_value();
    unit.samplerAxes = clampedAxes;
    for (std::size_t target = 0; target < unit.textureAxes.size(); ++target)
    {
        pipeline::TextureBinding binding = state.getFixedFunctionState().unit(index).bindings[target];
        if (hadSampler) binding.clampedAxes = unit.textureAxes[target];
        reportTexture(state, pipeline::TextureTarget(target), binding);
    }
}
} // namespace osg::textures
