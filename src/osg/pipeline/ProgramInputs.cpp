#include "ProgramInputs.h"

#include "UniformLayouts.h"

#include <atomic>

namespace osg::pipeline
{
namespace
{
constexpr unsigned clockIdentityShift = 48;
}

PartClock::PartClock()
{
    static std::atomic<std::uint64_t> clocks{0};
    _now = ++clocks << clockIdentityShift;
}

ProgramInputs::ProgramInputs(const Program::PerContextProgram& program, const GLExtensions& gl)
{
    std::size_t samplers = 0;
    for (unsigned unit = 0; unit < maxTextureUnits; ++unit)
    {
        const GLint location = program.getUniformLocation("osg_ff_Sampler" + std::to_string(unit));
        if (location < 0) continue;
        gl.glUniform1i(location, unit);
        ++samplers;
    }
    for (const UniformLayout& layout : uniformLayouts())
        for (std::uint8_t i = 0; i < std::max(layout.count, 1u); ++i)
        {
            const GLint location = program.getUniformLocation(layout.name + (layout.count ? std::to_string(i) : ""));
            const auto part = [&](unsigned which) { return std::uint8_t(layout.parts[which] + i); };
            if (location >= 0) _inputs.push_back({layout.upload, location, i, {part(0), part(1)}});
        }
    _hasOtherUniforms = program.getActiveUniforms().size() > _inputs.size() + samplers;

    for (const auto& entry : program.getActiveAttribs())
        if (entry.second._location < GLint(VertexSlotCount)) _vertexSlots |= 1u << entry.second._location;
}

void ProgramInputs::uploadChanged(const State& state, const PartClock& clock)
{
    // Contexts that share their objects share this program too, and another's values may be in it.
    const bool all = (_uploadedAt ^ clock.now()) >> clockIdentityShift != 0;
    for (const Input& input : _inputs)
        if (all || std::max(clock.changedAt(input.parts[0]), clock.changedAt(input.parts[1])) > _uploadedAt)
            input.upload(state, input.location, input.index);
    _uploadedAt = clock.now();
}
} // namespace osg::pipeline
