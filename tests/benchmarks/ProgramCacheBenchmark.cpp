#include "Allocations.h"
#include "osg/pipeline/Pipeline.h"

#include <osg/GraphicsContext>

#include <benchmark/benchmark.h>

namespace
{
/// Lit and textured, with 48 combinations of the rest.
void chooseCombination(osg::pipeline::FixedFunctionState& state, unsigned number)
{
    static constexpr GLenum environments[] = {GL_MODULATE, GL_DECAL, GL_BLEND, GL_ADD};
    static constexpr GLenum fogModes[] = {GL_LINEAR, GL_EXP, GL_EXP2};
    state.editTexEnv(0).mode = environments[number & 3];
    state.editLightModel().localViewer = number & 4;
    state.editLightModel().separateSpecular = number & 8;
    state.editFog().mode = fogModes[number >> 4];
}
constexpr unsigned combinationCount = 48;

osg::ref_ptr<osg::GraphicsContext> makeCurrentContext()
{
    const osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
    traits->pbuffer = true;
    traits->width = traits->height = 16;
    traits->profile = osg::DisplaySettings::CORE_CONTEXT;
    osg::ref_ptr<osg::GraphicsContext> context = osg::GraphicsContext::createGraphicsContext(traits.get());
    return context && context->realize() && context->makeCurrent() ? context : nullptr;
}

/// The argument is the number of attributes that change before each draw, so that it needs another program than the
/// last. The time covers those edits, the update of the key, and the lookup.
void programCacheHit(benchmark::State& timer)
{
    const osg::ref_ptr<osg::GraphicsContext> context = makeCurrentContext();
    if (!context) return timer.SkipWithError("no core context");
    osg::pipeline::Pipeline& pipeline = context->getState()->getPipeline();
    osg::pipeline::FixedFunctionState& state = pipeline.fixedFunctionState();
    for (const GLenum mode : {GL_LIGHTING, GL_LIGHT0, GL_FOG}) state.setMode(mode, true);
    osg::pipeline::TextureBinding texture;
    texture.baseFormat = GL_RGBA;
    state.setTextureBinding(0, osg::pipeline::TextureTarget::Texture2D, texture);
    state.setTextureMode(0, GL_TEXTURE_2D, true);
    for (unsigned i = 0; i < combinationCount; ++i)
    {
        chooseCombination(state, i);
        pipeline.resolve({});
    }

    const auto& counters = context->getState()->getShaderComposer()->getCounters();
    const auto hitsBefore = counters.cacheHits;
    const auto changing = timer.range(0);
    const std::size_t allocationsBefore = benchmarks::allocationCount();
    unsigned number = 0;
    for ([[maybe_unused]] const auto round : timer)
    {
        number = number + 1 < combinationCount ? number + 1 : 0;
        if (changing == 1) state.editFog().mode = number & 1 ? GL_EXP : GL_LINEAR;
        if (changing == 3) chooseCombination(state, number);
        benchmark::DoNotOptimize(&pipeline.resolve({}));
    }
    const std::size_t allocations = benchmarks::allocationCount() - allocationsBefore;
    timer.counters["allocations"] = double(allocations);
    timer.counters["lookups"] = {double(counters.cacheHits - hitsBefore), benchmark::Counter::kAvgIterations};
}
BENCHMARK(programCacheHit)->ArgName("changing")->Arg(0)->Arg(1)->Arg(3);
} // namespace
