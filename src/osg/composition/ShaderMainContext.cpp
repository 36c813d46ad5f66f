// What a ShaderMain gives a context's compiler, and what it makes of the answer.
#include <osg/ShaderMain>

#include "osg/shaders/CompilerLog.h"
#include "osg/shaders/GlslText.h"

#include <osg/State>

namespace osg
{
namespace
{
std::string versionLineFor(const GLExtensions& gl, Shader::Type stage, const glsl::SplitSource& split)
{
    if (!gl.isEsProfile) return split.version > 330 ? split.versionLine : "#version 330\n";
    // All stages of an ES program need one version, and only 3.20 has a geometry stage.
    const bool newest = gl.glVersion >= 3.2f || stage == Shader::GEOMETRY;
    return newest ? "#version 320 es\n" : "#version 300 es\n";
}
} // namespace

std::string ShaderMain::createContextSource(State& state, const std::string& defines) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    const glsl::SplitSource split = glsl::splitDirectives(_shaderSource, true);
    std::string header = versionLineFor(gl, _type, split) + split.extensions + defines;
    if (gl.isEsProfile) header += glsl::highPrecisions();
    return header + "#line 1\n" + split.body;
}

/// Speaks only of the first section that has an error, in that section's line numbers. The text is then the same in
/// every program that has the faulty mode.
std::string ShaderMain::describeFailure(const std::string& log) const
{
    const Origin* faulty = nullptr;
    std::string errors;
    for (const std::string& line : glsl::splitLines(log))
    {
        const std::optional<glsl::LogEntry> entry = glsl::readLogError(line);
        if (!entry) continue;
        // A missing semicolon or brace shows in the generator's code that follows, so that counts as the mode's.
        const Origin* origin = nullptr;
        for (const Origin& candidate : _origins)
            if (candidate.firstLine <= entry->line && !candidate.name.empty()) origin = &candidate;
        if (!faulty) faulty = origin;
        if (!origin || origin != faulty) break;
        const std::size_t number =
            std::min<std::size_t>(entry->line - origin->firstLine + 1, glsl::splitLines(origin->text).size());
        errors.append("line ").append(std::to_string(number)).append(": ").append(entry->message) += '\n';
    }
    if (!faulty) return Shader::describeFailure(log);
    return "Shader mode \"" + faulty->name + "\" does not compile, in its " + getTypename() + ' ' + faulty->section +
           " code:\n" + errors + glsl::numberLines(faulty->text);
}
} // namespace osg
