#include "Varyings.h"

#include "osg/pipeline/FixedFunctionState.h"

#include <algorithm>

namespace osg::oldglsl
{
namespace
{
struct Varying
{
    std::string_view name;
    std::string_view type;
    unsigned count = 0; ///< the most elements of an array
};

constexpr Varying oldVaryings[] = {{"gl_FrontColor", "vec4"},
                                   {"gl_BackColor", "vec4"},
                                   {"gl_FrontSecondaryColor", "vec4"},
                                   {"gl_BackSecondaryColor", "vec4"},
                                   {"gl_TexCoord", "vec4", pipeline::maxTextureUnits},
                                   {"gl_FogFragCoord", "float"},
                                   {"gl_ClipVertex", "vec4"}};

/// The old ones, and those that only the code around the user's has.
std::vector<Varying> varyingsFor(const Target& target)
{
    std::vector<Varying> varyings(std::begin(oldVaryings), std::end(oldVaryings));
    varyings.push_back({"gl_PointDiameter", "float"});
    if (target.isEs) varyings.push_back({"gl_ClipDistance", "float", 8});
    return varyings;
}

/// An interface block is the only way to give a geometry stage an array for each vertex.
std::string declareBlocks(const std::string& members, Shader::Type stage)
{
    if (members.empty()) return {};
    const std::string block = builtInPrefix + "Varyings\n{\n" + members + "}";
    std::string text;
    if (stage != Shader::VERTEX) text += "in " + block + (stage == Shader::FRAGMENT ? ";\n" : " osg_gl_in[];\n");
    if (stage != Shader::FRAGMENT) text += "out " + block + (stage == Shader::TESSCONTROL ? " osg_gl_out[];\n" : ";\n");
    return text;
}
} // namespace

bool isOldVarying(std::string_view name)
{
    return std::ranges::find(oldVaryings, name, &Varying::name) != std::end(oldVaryings);
}

std::string declareVaryings(std::span<const Unit> units, Shader::Type stage, const Target& target,
                            const Variation& variation, glsl::Renames& renames)
{
    const bool usesBlocks = hasStage(units, Shader::GEOMETRY) || hasStage(units, Shader::TESSEVALUATION);
    std::string text;
    for (const Varying& varying : varyingsFor(target))
    {
        // What no later stage reads is a plain variable, and takes none of the few places between the stages.
        const bool travels = mentions(units, usesBlocks ? Shader::UNDEFINED : Shader::FRAGMENT, varying.name);
        if (!travels && !mentions(units, stage, varying.name)) continue;
        const std::string& name = renames[std::string(varying.name)] = "osg_" + std::string(varying.name);
        if (travels && variation.flat && name.ends_with("Color")) text += "flat ";
        if (travels && !usesBlocks) text += stage == Shader::FRAGMENT ? "in " : "out ";
        text.append(varying.type).append(" ") += name;
        if (varying.count)
            text.append("[").append(std::to_string(elementsUsed(units, varying.name, varying.count))) += ']';
        text += ";\n";
    }
    return usesBlocks ? declareBlocks(text, stage) : text;
}
} // namespace osg::oldglsl
