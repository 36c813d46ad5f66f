#include "ProgramInputs.h"

#include "UniformLayouts.h"

#include <osg/State>

#include <atomic>

namespace osg::pipeline
{
PartClock::PartClock()
{
    static std::atomic<std::uint64_t> clocks{0};
    _now = ++clocks << identityShift;
}

void ProgramInputs::makeFor(const Program::PerContextProgram& program, const GLExtensions& gl)
{
    auto* inputs = new ProgramInputs(standardLayout);
    program.pipelineData() = inputs;
    inputs->read(program, gl);
}

void ProgramInputs::read(const Program::PerContextProgram& program, const GLExtensions&)
{
    for (unsigned unit = 0; unit < maxTextureUnits; ++unit)
    {
        const GLint location = program.getUniformLocation("osg_ff_Sampler" + std::to_string(unit));
        if (location >= 0) _samplers.emplace_back(location, unit);
    }
    for (const UniformLayout& layout : uniformLayouts())
        for (std::uint8_t i = 0; i < std::max(layout.count, 1u); ++i)
        {
            const GLint location = program.getUniformLocation(layout.name + (layout.count ? std::to_string(i) : ""));
            const auto part = [&](unsigned which) { return std::uint8_t(layout.parts[which] + i); };
            if (location >= 0) _inputs.push_back({layout.upload, location, i, {part(0), part(1)}});
        }
    _hasOtherUniforms = program.getActiveUniforms().size() > _inputs.size() + _samplers.size();

    for (const auto& entry : program.getActiveAttribs())
        if (const unsigned slot = _layout.slotAt(entry.second._location); slot < VertexSlotCount)
            _vertexSlots |= 1u << slot;
}

void ProgramInputs::uploadChanged(const State& state, const PartClock& clock)
{
    const bool all = !clock.hasShown(_uploadedAt);
    if (all)
        for (const auto& [location, unit] : _samplers) state.get<GLExtensions>()->glUniform1i(location, unit);
    for (const Input& input : _inputs)
        if (all || std::max(clock.changedAt(input.parts[0]), clock.changedAt(input.parts[1])) > _uploadedAt)
            input.upload(state, input.location, input.index);
    _uploadedAt = clock.now();
}
} // namespace osg::pipeline
