#include "ShaderSources.h"

#include "CompilerLog.h"
#include "osg/oldglsl/ReservedNames.h"
#include "osg/oldglsl/TypedConversion.h"
#include "osg/util/WarnOnce.h"

#include <osg/Notify>
#include <osg/ShaderMain>
#include <osg/State>

namespace osg::glsl
{
namespace
{
/// Speaks of the first shader that has an error.
std::string describeTranslatedFailure(Shader::Type stage, const std::string& log,
                                      std::span<const ref_ptr<const Shader>> origins)
{
    const Shader* faulty = nullptr;
    std::string errors;
    for (const std::string_view line : splitLines(log))
    {
        const std::optional<LogEntry> entry = readLogError(line);
        const unsigned index = entry ? entry->line / oldglsl::linesPerShader : 0;
        if (!entry || index >= origins.size() || origins[index]->getType() != stage) continue;
        if (!faulty) faulty = origins[index].get();
        if (faulty != origins[index]) break;
        errors.append("line ")
            .append(std::to_string(entry->line % oldglsl::linesPerShader))
            .append(": ")
            .append(entry->message) += '\n';
    }
    if (faulty) return failureMessage(*faulty, oldglsl::withUsersNames(errors));

    // A missing brace shows only in the code that follows the user's.
    for (const ref_ptr<const Shader>& origin : origins)
        if (origin->getType() == stage) faulty = origin.get();
    return faulty ? failureMessage(*faulty, oldglsl::withUsersNames(log))
                  : "The stage that completes a Program does not compile:\n" + log;
}
} // namespace

std::string substituteSettings(const std::string& source, const DisplaySettings& settings)
{
    if (source.find('$') == std::string::npos) return source;
    const std::vector<Token> tokens = tokenize(source);
    std::string result;
    std::size_t copied = 0;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i)
    {
        if (tokens[i].text != "$" || tokens[i].offset + 1 != tokens[i + 1].offset) continue;
        std::string value;
        settings.getValue(tokens[i + 1].text, value);
        result.append(source, copied, tokens[i].offset - copied).append(value);
        ++i;
        copied = tokens[i].offset + tokens[i].text.size();
    }
    return result.append(source, copied);
}

bool takesPart(const Shader& shader, State& state)
{
    if (shader.getType() != Shader::UNDEFINED) return state.supportsShaderRequirements(shader.getShaderRequirements());
    OSG_WARN << "Shader \"" << shader.getName() << "\" has no type, so it is left out" << std::endl;
    return false;
}

bool isComposed(const Shader& shader) { return dynamic_cast<const ShaderMain*>(&shader); }

bool isComposed(const Program& program)
{
    for (unsigned i = 0; i < program.getNumShaders(); ++i)
        if (isComposed(*program.getShader(i))) return true;
    return false;
}

oldglsl::Unit unitOf(const Shader& shader, unsigned index, const std::string& defines, State& state)
{
    return oldglsl::makeUnit(shader.getType(), index, defines,
                             substituteSettings(shader.getShaderSource(), *state.getActiveDisplaySettings()),
                             state.get<GLExtensions>()->isEsProfile);
}

oldglsl::Target targetOf(const GLExtensions& gl, const Program* program)
{
    oldglsl::Target target;
    target.isEs = gl.isEsProfile;
    target.esVersion = gl.glVersion >= 3.15f ? 320 : gl.glVersion >= 3.05f ? 310 : 300;
    if (!program) return target;
    target.geometryInput = program->getParameter(GL_GEOMETRY_INPUT_TYPE_EXT);
    target.geometryOutput = program->getParameter(GL_GEOMETRY_OUTPUT_TYPE_EXT);
    target.geometryVertices = program->getParameter(GL_GEOMETRY_VERTICES_OUT_EXT);
    target.outputLocations = program->getFragDataBindingList();
    return target;
}

GLuint createShader(const GLExtensions& gl, GLenum stage)
{
    bool exists = gl.isGlslSupported;
    if (stage == Shader::GEOMETRY) exists = gl.isGeometryShader4Supported || gl.hasExtension("GL_EXT_geometry_shader4");
    if (stage == Shader::TESSCONTROL || stage == Shader::TESSEVALUATION) exists = gl.areTessellationShadersSupported;
    if (stage == Shader::COMPUTE) exists = gl.glDispatchCompute;
    return exists ? gl.glCreateShader(stage) : 0;
}

void startCompile(const GLExtensions& gl, GLuint handle, const std::string& source)
{
    const GLchar* text = source.c_str();
    gl.glShaderSource(handle, 1, &text, nullptr);
    gl.glCompileShader(handle);
}

bool hasCompiled(const GLExtensions& gl, GLuint handle)
{
    GLint compiled = GL_FALSE;
    gl.glGetShaderiv(handle, GL_COMPILE_STATUS, &compiled);
    return compiled == GL_TRUE;
}

bool compileSource(const GLExtensions& gl, GLuint handle, const std::string& source)
{
    startCompile(gl, handle, source);
    return hasCompiled(gl, handle);
}

bool compileTranslated(const GLExtensions& gl, GLuint handle, const oldglsl::TranslatedStage& stage, int version,
                       std::span<const ref_ptr<const Shader>> origins)
{
    if (handle && compileSource(gl, handle, stage.header + stage.body)) return true;
    std::string log = "the context has no such shader stage", advice;
    if (handle) gl.getShaderInfoLog(handle, log);

    if (handle && !stage.desktopHeader.empty())
    {
        using Outcome = oldglsl::TypedConversion::Outcome;
        const oldglsl::TypedConversion conversion =
            oldglsl::convertWithTypes(stage.stage, stage.desktopHeader + stage.body, version);
        if (conversion.outcome == Outcome::Converted && compileSource(gl, handle, conversion.text)) return true;
        // The driver's log would also object to much that is right in the user's language.
        if (conversion.outcome == Outcome::Invalid) log = conversion.text;
        if (conversion.outcome == Outcome::Unavailable)
            advice = "If it is valid desktop GLSL, it needs the module that converts types for ES: " + conversion.text;
    }
    warnOnce(describeTranslatedFailure(stage.stage, log, origins) + advice);
    return false;
}

std::string failureMessage(const Shader& shader, std::string_view log)
{
    const std::string& name = shader.getName().empty() ? shader.getFileName() : shader.getName();
    return std::string(shader.getTypename()) + " shader \"" + name + "\" does not compile:\n" + std::string(trim(log)) +
           '\n' + numberLines(shader.getShaderSource());
}
} // namespace osg::glsl
