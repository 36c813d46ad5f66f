#pragma once

#include "FixedFunctionState.h"

#include <osg/Program>

#include <bit>

namespace osg::pipeline
{
/// When each part of the fixed-function state last changed, by a count of its own.
class PartClock
{
public:
    PartClock();

    void advance(PartSet changed)
    {
        ++_now;
        for (changed &= partBit(PartCount) - 1; changed; changed &= changed - 1)
            _changedAt[std::countr_zero(changed)] = _now;
    }
    /// The high bits are different for each clock.
    std::uint64_t now() const { return _now; }
    std::uint64_t changedAt(unsigned part) const { return _changedAt[part]; }

private:
    std::uint64_t _now;
    std::array<std::uint64_t, PartCount> _changedAt{};
};

/// The fixed-function values that one linked program reads: the matrices and the osg_ff_ uniforms.
class ProgramInputs : public Referenced
{
public:
    /// Made at first use. The program must be in use.
    static ProgramInputs& of(const Program::PerContextProgram& program, const GLExtensions& gl)
    {
        ref_ptr<Referenced>& data = program.pipelineData();
        if (!data) data = new ProgramInputs(program, gl);
        return static_cast<ProgramInputs&>(*data);
    }

    /// Uploads what has changed since this program last had it.
    void upload(const State& state, const PartClock& clock)
    {
        if (_uploadedAt != clock.now()) uploadChanged(state, clock);
    }

    /// A bit for each VertexSlot that the program reads.
    unsigned vertexSlots() const { return _vertexSlots; }
    /// Whether the program has uniforms that StateSets or attributes supply.
    bool hasOtherUniforms() const { return _hasOtherUniforms; }

    using Upload = void (*)(const State& state, GLint location, unsigned index);

private:
    struct Input
    {
        Upload upload;
        GLint location;
        std::uint8_t index;
        std::uint8_t parts[2];
    };

    ProgramInputs(const Program::PerContextProgram& program, const GLExtensions& gl);
    void uploadChanged(const State& state, const PartClock& clock);

    std::vector<Input> _inputs;
    std::uint64_t _uploadedAt = 0;
    unsigned _vertexSlots = 0;
    bool _hasOtherUniforms = false;
};
} // namespace osg::pipeline
