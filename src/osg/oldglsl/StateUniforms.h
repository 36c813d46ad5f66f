// The uniforms that old GLSL has built in: how each is declared, and where its value comes from.
#pragma once

#include "Unit.h"
#include "osg/pipeline/ProgramInputs.h"

#include <functional>

namespace osg::oldglsl
{
/// Declares those that a stage names, and adds their new names to the renames. An array has the same size in all.
std::string declareStateUniforms(std::span<const Unit> units, Shader::Type stage, glsl::Renames& renames);

/// Feeds those of one linked program.
class StateUniforms
{
public:
    StateUniforms() = default;
    StateUniforms(GLuint program, const GLExtensions& gl);

    /// Uploads what has changed. A material's tracked terms show the current colour.
    void upload(const State& state, const pipeline::PartClock& clock, const Vec4f& currentColor);

    struct Sources;
    using Upload = std::function<void(const Sources& sources, GLint location, unsigned index)>;

private:
    struct Input
    {
        const Upload* upload;
        GLint location;
        unsigned index;
        unsigned parts[2];
    };

    std::vector<Input> _inputs;
    std::uint64_t _uploadedAt = 0;
    Vec4f _uploadedColor;
};
} // namespace osg::oldglsl
