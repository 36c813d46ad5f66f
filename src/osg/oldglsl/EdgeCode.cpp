#include "EdgeCode.h"

#include "osg/pipeline/BuiltInModes.h"
#include "osg/shaders/GlslText.h"

#include <algorithm>
#include <sstream>

namespace osg::oldglsl
{
namespace
{
using EdgeModes = std::vector<const ShaderMode*>;

EdgeModes modesWanted(std::initializer_list<std::pair<bool, const char*>> choices)
{
    EdgeModes modes;
    for (const auto& [wanted, name] : choices)
        if (wanted) modes.push_back(pipeline::builtInMode(name));
    return modes;
}

EdgeModes placingModes(const pipeline::EdgeStyle& style)
{
    return modesWanted({{true, "edgeEnds"},
                        {style.ofPolygons, "edgeFacing"},
                        {style.stippled, "stippleRuler"},
                        {style.offset, "edgeOffset"},
                        {style.isRibbon(), "wideLine"},
                        {style.culled, "edgeCulling"}});
}

EdgeModes coveringModes(const pipeline::EdgeStyle& style)
{
    return modesWanted(
        {{style.isRibbon(), "ribbonTrim"}, {style.stippled, "lineStipple"}, {style.smooth, "smoothLine"}});
}

/// The types, by name, of the values that go from the vertex stage to the fragment stage.
std::map<std::string, std::string> edgeVaryings(const pipeline::EdgeStyle& style)
{
    std::map<std::string, std::string> varyings;
    if (style.ofPolygons) varyings["frontFacing"] = "flat int";
    for (const ShaderMode* mode : coveringModes(style))
        for (const ShaderMode::Value& input : mode->getInputs())
            if (input.name != "color") varyings[input.name] = input.type;
    return varyings;
}

std::string withoutFlat(const std::string& type) { return type.substr(type.rfind(' ') + 1); }

std::string declareEdgeVarying(const std::string& direction, const std::string& name, const std::string& type)
{
    return (type.starts_with("flat ") ? "flat " : "") + direction + ' ' + withoutFlat(type) + " osg_edge_" + name +
           ";\n";
}

/// Modes that need the same uniform declare it in the same words.
std::string declarationsOf(const EdgeModes& modes)
{
    std::set<std::string> lines;
    for (const ShaderMode* mode : modes)
    {
        std::istringstream code(mode->getShader(0)->getCode(Shader::VARS));
        for (std::string line; std::getline(code, line);) lines.insert(line);
    }
    std::string text;
    for (const std::string& line : lines) text.append(line) += '\n';
    return text;
}

/// Runs the modes in turn, on local variables for the values that are not `declared` already.
std::string statementsOf(const EdgeModes& modes, std::set<std::string> declared)
{
    std::string text;
    for (const ShaderMode* mode : modes)
    {
        for (const ShaderMode::Value& output : mode->getOutputs())
            if (declared.insert(output.name).second) text += withoutFlat(output.type) + ' ' + output.name + ";\n";
        text += "{\n" + mode->getShader(0)->getCode(Shader::MAIN) + "\n}\n";
    }
    return text;
}
} // namespace

bool suitsEdgeCode(std::span<const Unit> units)
{
    if (!hasStage(units, Shader::VERTEX)) return hasStage(units, Shader::FRAGMENT);
    const auto uses = [&](const std::string& name) {
        return mentions(units, Shader::VERTEX, "gl_" + name) || mentions(units, Shader::VERTEX, "osg_" + name);
    };
    return uses("Vertex") && (uses("ModelViewProjectionMatrix") || uses("ProjectionMatrix")) && !uses("VertexID");
}

std::string edgePlacement(const pipeline::EdgeStyle& style)
{
    const EdgeModes modes = placingModes(style);
    // The user's code may have lowered the precision, and uniforms must have the same in both stages.
    std::string declarations = "precision highp float;\nprecision highp int;\n" + declarationsOf(modes), stores;
    for (const auto& [name, type] : edgeVaryings(style))
    {
        declarations += declareEdgeVarying("out", name, type);
        stores.append("osg_edge_").append(name).append(" = ").append(name) += ";\n";
    }
    // A shader that declares osg_Vertex itself may give it fewer components.
    return declarations +
           "vec4 osg_edge_point(vec2 v) { return vec4(v, 0.0, 1.0); }\n"
           "vec4 osg_edge_point(vec3 v) { return vec4(v, 1.0); }\n"
           "vec4 osg_edge_point(vec4 v) { return v; }\n"
           "void osg_placeEdge(inout vec4 clipPosition)\n{\n"
           "mat4 modelViewMatrix = gl_ModelViewMatrix;\n"
           "int frontFacing = 1, verticesPerEdge = " +
           std::to_string(style.vertices) + ", smoothLines = " + std::to_string(style.smooth) + ";\n" +
           glsl::rename(statementsOf(modes, {"clipPosition", "frontFacing"}),
                        {{"osg_Vertex", "osg_edge_point(osg_Vertex)"}}) +
           stores + "}\n";
}

std::string edgeCoverage(const pipeline::EdgeStyle& style)
{
    const EdgeModes modes = coveringModes(style);
    std::string declarations = declarationsOf(modes), loads;
    for (const auto& [name, type] : edgeVaryings(style))
    {
        declarations += declareEdgeVarying("in", name, type);
        loads.append(withoutFlat(type)).append(" ").append(name).append(" = osg_edge_").append(name) += ";\n";
    }
    return declarations + "void osg_coverEdge(inout vec4 color)\n{\n" + loads + statementsOf(modes, {"color"}) + "}\n";
}
} // namespace osg::oldglsl
