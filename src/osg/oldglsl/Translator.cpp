#include "Translator.h"

#include "ClampedLookups.h"
#include "OldSyntax.h"
#include "ReservedNames.h"
#include "StateUniforms.h"
#include "Surroundings.h"
#include "TextureLookups.h"
#include "Varyings.h"
#include "osg/pipeline/VertexLayout.h"

#include <algorithm>

namespace osg::oldglsl
{
namespace
{
constexpr Shader::Type allStages[] = {Shader::VERTEX,   Shader::TESSCONTROL, Shader::TESSEVALUATION,
                                      Shader::GEOMETRY, Shader::FRAGMENT,    Shader::COMPUTE};

/// The matrices and attributes have the names that stock gives them, which shaders may also declare for themselves.
std::string declareMatricesAndAttributes(std::span<const Unit> units, Shader::Type stage, glsl::Renames& renames)
{
    std::string text;
    const auto declare = [&](const char* type, const std::string& name) {
        if (mentions(units, stage, "gl_" + name))
            text.append(type).append(renames["gl_" + name] = "osg_" + name) += ";\n";
    };
    for (const char* name : {"ModelViewMatrix", "ProjectionMatrix", "ModelViewProjectionMatrix"})
        declare("uniform mat4 ", name);
    declare("uniform mat3 ", "NormalMatrix");
    for (unsigned slot = 0; slot < pipeline::VertexSlotCount && stage == Shader::VERTEX; ++slot)
        declare(slot == pipeline::VertexNormal     ? "in vec3 "
                : slot == pipeline::VertexFogCoord ? "in float "
                                                   : "in vec4 ",
                pipeline::nameOfSlot(slot));
    return text;
}

void addPlainRenames(bool isEs, glsl::Renames& renames)
{
    renames.insert({{"gl_InstanceIDARB", "gl_InstanceID"},
                    {"gl_InstanceIDEXT", "gl_InstanceID"},
                    {"gl_FragDepthEXT", "gl_FragDepth"},
                    {"gl_MaxLights", std::to_string(pipeline::maxLights)},
                    {"gl_MaxClipPlanes", std::to_string(pipeline::maxClipPlanes)},
                    {"gl_MaxTextureUnits", std::to_string(pipeline::maxTextureUnits)},
                    {"gl_MaxTextureCoords", std::to_string(pipeline::maxTextureUnits)},
                    {"gl_MaxVaryingFloats", "60"}});
    if (isEs) renames.insert({{"gl_MaxVertexUniformComponents", "1024"}, {"gl_MaxFragmentUniformComponents", "896"}});
}

/// Drivers give 0 for the noise functions, which ES lacks.
std::string defineNoise(std::span<const Unit> units, Shader::Type stage, glsl::Renames& renames)
{
    std::string text;
    for (const auto& [name, type] :
         {std::pair("noise1", "float"), {"noise2", "vec2"}, {"noise3", "vec3"}, {"noise4", "vec4"}})
    {
        if (!mentions(units, stage, name)) continue;
        renames[name] = builtInPrefix + name;
        for (const char* parameter : {"float", "vec2", "vec3", "vec4"})
            text.append(type)
                .append(" ")
                .append(renames[name])
                .append("(")
                .append(parameter)
                .append(" x) { return ")
                .append(type) += "(0.0); }\n";
    }
    return text;
}

/// Declares all that a stage takes as built in and the newer language lacks.
std::string declareBuiltIns(std::span<const Unit> units, Shader::Type stage, const Target& target,
                            const Variation& variation, glsl::Renames& renames)
{
    addPlainRenames(target.isEs, renames);
    std::string text = declareMatricesAndAttributes(units, stage, renames);
    text += declareStateUniforms(units, stage, renames);
    if (stage != Shader::COMPUTE) text += declareVaryings(units, stage, target, variation, renames);
    text += replaceLookups(units, stage, target.isEs, renames);
    text += defineNoise(units, stage, renames);
    return text;
}

bool isNative(const Unit& unit, const Target& target)
{
    if (target.isEs ? !unit.isEs || unit.version < 300 : unit.isEs || unit.version < 150 || unit.isCompatibility)
        return false;
    Unit modernized = unit;
    modernizeSyntax(modernized, target);
    glsl::Renames renames = {{"gl_FragColor", ""}, {"gl_FragData", ""}, {"gl_Color", ""}, {"gl_SecondaryColor", ""}};
    declareBuiltIns({&unit, 1}, unit.stage, target, {}, renames);
    return modernized.body == unit.body && glsl::rename(unit.body, renames) == unit.body;
}

/// All stages of an ES program must have one version.
int versionFor(std::span<const Unit> units, const Target& target)
{
    int version = target.isEs ? 300 : 330;
    for (const Unit& unit : units)
    {
        const bool hasNewStage = unit.stage != Shader::VERTEX && unit.stage != Shader::FRAGMENT;
        if (unit.isEs == target.isEs)
            version = std::max(version, unit.version);
        else if (target.isEs && (unit.version >= 400 || hasNewStage))
            version = std::max(version, target.esVersion);
        else if (!target.isEs && unit.version > 300)
            version = std::max(version, 430);
    }
    return version;
}

void writeHeaders(std::span<const Unit> units, const Target& target, int version, TranslatedStage& result)
{
    std::string extensions;
    bool isAllEs = true;
    for (const Unit& unit : units)
        if (unit.stage == result.stage)
        {
            extensions += unit.extensions;
            isAllEs &= unit.isEs || unit.isGenerated;
        }
    result.header = "#version " + std::to_string(version) + (target.isEs ? " es\n" : " core\n") + extensions;
    if (!target.isEs) return;
    result.header += glsl::highPrecisions();
    if (!isAllEs) result.desktopHeader = (version > 300 ? "#version 450 core\n" : "#version 330 core\n") + extensions;
}

/// Returns whether any stage needed it.
bool surround(Units& units, const Target& target, const Variation& variation, Translation& translation)
{
    std::map<Shader::Type, Surroundings> stages;
    for (const Shader::Type stage : allStages)
        if (hasStage(units, stage)) stages[stage] = surroundingsOf(units, stage, target, variation);
    for (Unit& unit : units) unit.setBody(glsl::rename(unit.body, stages[unit.stage].renames));

    bool any = false;
    for (const auto& [stage, surroundings] : stages)
    {
        any |= !surroundings.empty();
        translation.writesPointSize |= surroundings.writesPointSize;
        units.insert(units.begin(), makeUnit(stage, generatedIndex, "", surroundings.before, target.isEs));
        units.push_back(makeUnit(stage, generatedIndex, "", surroundings.after, target.isEs));
    }
    return any;
}

/// Other passes may draw the same vertices by fixed function. It has to come first, and before a gl_PerVertex cannot.
const char* invarianceFor(std::span<const Unit> units, Shader::Type stage)
{
    const bool wanted =
        stage == Shader::VERTEX && mentions(units, stage, "gl_Vertex") && !mentions(units, stage, "gl_PerVertex");
    return wanted ? "invariant gl_Position;\n" : "";
}
} // namespace

Translator::Translator(Units units, Target target) : _units(std::move(units)), _target(std::move(target))
{
    for (const Unit& unit : _units)
        _isNative &=
            isNative(unit, _target) && !(_target.isEs && std::ranges::count(_units, unit.stage, &Unit::stage) > 1);
    if (_isNative) return;
    renameReservedNames(_units);
    for (Unit& unit : _units)
    {
        modernizeSyntax(unit, _target);
        if (_target.isEs) nameLookupsByDimension(unit);
    }
    clampLookups(_units);
}

std::vector<VertexInput> Translator::vertexInputs() const
{
    std::vector<VertexInput> inputs;
    for (const Unit& unit : _units)
    {
        const TokenEditor tokens(unit.stage == Shader::VERTEX ? std::string_view(unit.body) : "");
        for (const Declaration& declaration : globalDeclarations(tokens))
        {
            if (!declaration.hasQualifier(tokens, "in")) continue;
            const std::vector<double> location = evaluate(declaration.location(tokens), unit.macros);
            const bool isLocated = !location.empty() && location[0] >= 0 && location[0] < 256;
            const std::string_view type = tokens[declaration.type];
            const unsigned columns = type.starts_with("mat") && type.size() > 3 ? std::clamp(type[3] - '0', 1, 4) : 1;
            for (const Declarator& declarator : declaration.declarators)
                inputs.push_back(
                    {withUsersNames(std::string(tokens[declarator.name])), isLocated ? int(location[0]) : -1, columns});
        }
    }
    return inputs;
}

Translation Translator::translate(const Variation& variation, const Units& generated) const
{
    Units units = _units;
    units.insert(units.end(), generated.begin(), generated.end());
    Translation translation;
    translation.version = versionFor(_units, _target);
    if (!surround(units, _target, variation, translation) && _isNative && generated.empty()) return translation;

    for (const Shader::Type stage : allStages)
    {
        if (!hasStage(units, stage)) continue;
        glsl::Renames renames;
        const std::string builtIns =
            invarianceFor(units, stage) + declareBuiltIns(units, stage, _target, variation, renames);
        StageJoiner joiner(stage, _target, translation.initialValues);
        joiner.add(makeUnit(stage, generatedIndex, "", builtIns, _target.isEs).body);
        for (const Unit& unit : units)
            if (unit.stage == stage) joiner.add(glsl::rename(unit.body, renames));
        writeHeaders(units, _target, translation.version,
                     translation.stages.emplace_back(TranslatedStage{stage, "", "", joiner.text()}));
    }
    return translation;
}
} // namespace osg::oldglsl
