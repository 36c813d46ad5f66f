#include "ClampedLookups.h"

#include "Declarations.h"
#include "Lookup.h"
#include "ReservedNames.h"

#include <osg/State>

#include <utility>

namespace osg::oldglsl
{
namespace
{
constexpr std::pair<std::string_view, pipeline::TextureTarget> clampingShapes[] = {
    {"1D", pipeline::TextureTarget::Texture1D},
    {"2D", pipeline::TextureTarget::Texture2D},
    {"2DRect", pipeline::TextureTarget::Rectangle},
    {"3D", pipeline::TextureTarget::Texture3D}};

/// It holds the shape, since on ES one type of sampler stands for three.
std::string rangeNameOf(std::string_view shape, std::string_view sampler)
{
    return (builtInPrefix + "range").append(shape).append("Of") + withUsersNames(std::string(sampler));
}

/// Those that no parameter hides.
std::set<std::string_view> uniformSamplers(const TokenEditor& tokens)
{
    std::set<std::string_view> names;
    for (const Declaration& declaration : globalDeclarations(tokens))
        for (const Declarator& declarator : declaration.declarators)
            if (tokens[declaration.type].starts_with("sampler")) names.insert(tokens[declarator.name]);
    for (std::size_t i = 0; i < tokens.size(); ++i)
        if (tokens[i].starts_with("sampler") && isAmong(tokens[i - 1], "( , in const")) names.erase(tokens[i + 1]);
    return names;
}

bool canClamp(const Lookup& lookup)
{
    return isAmong(lookup.verb, "texture shadow") && isAmong(lookup.shape.name, "1D 2D 3D 2DRect") &&
           !lookup.hasGradients && !lookup.hasOffset;
}

/// Samples at `inside`. The level comes from `whole`, since clamping flattens the gradients.
std::string clampedCall(const Lookup& lookup, Shader::Type stage, bool hasBias)
{
    const std::string plain = std::string(lookup.verb).append(lookup.shape.name);
    const std::string place = !lookup.compares()       ? "inside"
                              : lookup.shape.axes == 1 ? "vec3(inside, 0.0, p.z / q)"
                                                       : "vec3(inside, p.z / q)";
    if (lookup.hasLod) return plain + "Lod(s, " + place + ", level)";
    if (stage != Shader::FRAGMENT || lookup.isRectangle()) return plain + "(s, " + place + ')';
    const std::string scale = hasBias ? " * exp2(level)" : "";
    return plain + "GradARB(s, " + place + ", dFdx(whole)" + scale + ", dFdy(whole)" + scale + ')';
}

std::string writeClampingOverload(const std::string& name, const Lookup& lookup, Shader::Type stage, unsigned size,
                                  bool hasBias)
{
    const bool hasLevel = hasBias || lookup.hasLod;
    const std::string type = floatType(lookup.shape.axes), axes = std::string(".xyz", 1 + lookup.shape.axes);
    return "vec4 " + builtInPrefix + name + "(vec3 range, sampler" + std::string(lookup.shape.name) +
           (lookup.compares() ? "Shadow" : "") + " s, " + floatType(size) +
           (hasLevel ? " p, float level)\n{\n" : " p)\n{\n") + "if (range == vec3(0.0)) return " + name +
           (hasLevel ? "(s, p, level);\n" : "(s, p);\n") +
           "float q = " + (lookup.projects ? "p[" + std::to_string(size - 1) + ']' : "1.0") + ";\n" + type +
           " whole = p" + (size > 1 ? axes : "") + " / q;\n" + type + " inside = mix(whole, clamp(whole, " + type +
           "(0.0), range" + axes + "), sign(range" + axes + "));\n" + "return " + clampedCall(lookup, stage, hasBias) +
           ";\n}\n";
}

std::string writeClampingFunction(const std::string& name, const Lookup& lookup, Shader::Type stage)
{
    std::string text;
    for (const unsigned size : lookup.coordinateSizes())
    {
        text += writeClampingOverload(name, lookup, stage, size, false);
        if (lookup.takesBias(stage)) text += writeClampingOverload(name, lookup, stage, size, true);
    }
    return text;
}

Vec3f rangeAt(const pipeline::TextureUnitState& unit, pipeline::TextureTarget target)
{
    using enum pipeline::TextureTarget;
    const pipeline::TextureBinding& binding = unit.bindings[std::size_t(target)];
    const unsigned axes = binding.sampling.clampedAxes;
    if (target == Rectangle) return Vec3f(axes & 1 ? binding.width : 0, axes & 2 ? binding.height : 0, 0);
    return Vec3f(axes & 1, target != Texture1D && (axes & 2), target == Texture3D && (axes & 4));
}
} // namespace

void clampLookups(Units& units)
{
    std::set<std::pair<Shader::Type, std::string>> written;
    for (Unit& unit : units)
    {
        TokenEditor tokens(unit.body);
        const std::set<std::string_view> samplers = uniformSamplers(tokens);
        std::string support;
        for (std::size_t i = 0; i < tokens.size(); ++i)
        {
            if (tokens[i + 1] != "(" || tokens[i + 3] != "," || !samplers.contains(tokens[i + 2])) continue;
            const std::string name(tokens[i]);
            const std::optional<Lookup> lookup = readLookup(name);
            if (!lookup || !canClamp(*lookup) || !unit.mentions(name)) continue;
            const std::string range = rangeNameOf(lookup->shape.name, tokens[i + 2]);
            if (written.emplace(unit.stage, range).second) support.append("uniform vec3 ").append(range) += ";\n";
            if (written.emplace(unit.stage, name).second) support += writeClampingFunction(name, *lookup, unit.stage);
            tokens.replace(i, builtInPrefix + name);
            tokens.append(i + 1, range + ", ");
        }
        unit.setBody(support + tokens.result());
    }
}

ClampRanges::ClampRanges(const Program::PerContextProgram& program, const GLExtensions& gl)
    : _program(program.getHandle())
{
    GLint count = 0;
    gl.glGetProgramiv(_program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; ++i)
    {
        GLchar name[256] = {};
        GLint size = 0;
        GLenum type = 0;
        gl.glGetActiveUniform(_program, i, sizeof name, nullptr, &size, &type, name);
        for (const auto& [shape, target] : clampingShapes)
            if (const GLint range = gl.glGetUniformLocation(_program, rangeNameOf(shape, name).c_str()); range >= 0)
                _samplers.push_back(
                    {Uniform::getNameID(withUsersNames(name)), gl.glGetUniformLocation(_program, name), range, target});
    }
}

void ClampRanges::upload(const State& state)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    for (Sampler& sampler : _samplers)
    {
        const Uniform* uniform = state.getCurrentUniform(sampler.nameID);
        if (const IntArray* values = uniform ? uniform->getIntArray() : nullptr; values && !values->empty())
            sampler.unit = values->front();
        else if (sampler.unit < 0)
            gl.glGetUniformiv(_program, sampler.location, &sampler.unit);
        const bool isTracked = unsigned(sampler.unit) < pipeline::maxTextureUnits;
        const Vec3f range =
            isTracked ? rangeAt(state.getFixedFunctionState().unit(sampler.unit), sampler.target) : Vec3f();
        if (std::exchange(sampler.range, range) != range) gl.glUniform3fv(sampler.rangeLocation, 1, range.ptr());
    }
}
} // namespace osg::oldglsl
