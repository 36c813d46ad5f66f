#pragma once

#include "VertexLayout.h"

#include <osg/Program>

#include <bit>

namespace osg::pipeline
{
class ProgramVariant;

/// The parts that change with nearly every draw, and never change a program's code.
constexpr PartSet matrixParts = partBit(PartModelView) | partBit(PartProjection) | partBit(PartView);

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
    /// Contexts that share their objects share their programs too, and another's values may be in one.
    bool hasShown(std::uint64_t time) const { return (time ^ _now) >> identityShift == 0; }
    std::uint64_t changedAt(unsigned part) const { return _changedAt[part]; }

private:
    static constexpr unsigned identityShift = 48;

    std::uint64_t _now;
    std::array<std::uint64_t, PartCount> _changedAt{};
};

/// The fixed-function values that one linked program reads: the matrices and the osg_ff_ uniforms.
class ProgramInputs : public Referenced
{
public:
    explicit ProgramInputs(const VertexLayout& layout) : _layout(layout) {}

    /// Linking makes it, unless a subclass of the program object links in its own way.
    static ProgramInputs& of(const Program::PerContextProgram& program, const GLExtensions& gl)
    {
        ref_ptr<Referenced>& data = program.pipelineData();
        if (!data) makeFor(program, gl);
        return static_cast<ProgramInputs&>(*data);
    }

    /// Follows a successful link.
    virtual void read(const Program::PerContextProgram& program, const GLExtensions& gl);
    virtual ProgramVariant* asVariant() { return nullptr; }

    /// Uploads what has changed since this program last had it.
    void upload(const State& state, const PartClock& clock)
    {
        if (_uploadedAt != clock.now()) uploadChanged(state, clock);
    }

    const VertexLayout& layout() const { return _layout; }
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

    static void makeFor(const Program::PerContextProgram& program, const GLExtensions& gl);
    void uploadChanged(const State& state, const PartClock& clock);

    const VertexLayout& _layout;
    std::vector<Input> _inputs;
    std::vector<std::pair<GLint, unsigned>> _samplers; ///< the location and the unit
    std::uint64_t _uploadedAt = 0;
    unsigned _vertexSlots = 0;
    bool _hasOtherUniforms = false;
};
} // namespace osg::pipeline
