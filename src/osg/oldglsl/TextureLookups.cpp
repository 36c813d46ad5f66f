#include "TextureLookups.h"

#include "Lookup.h"
#include "TokenEditor.h"

#include <algorithm>
#include <cstring>

namespace osg::oldglsl
{
namespace
{
/// The coordinate `p`, of the size given, for the 2D texture `s` that stands in for a 1D or rectangle one.
std::string coordinateAs2D(const Lookup& lookup, unsigned size)
{
    const std::string q = lookup.projects ? "p[" + std::to_string(size - 1) + ']' : "1.0";
    const std::string place =
        lookup.isRectangle() ? "p.xy / vec2(textureSize(s, 0))" : std::string(size == 1 ? "p" : "p.x") + ", 0.5 * " + q;
    return floatType(2 + lookup.compares() + lookup.projects) + '(' + place + (lookup.compares() ? ", p.z" : "") +
           (lookup.projects ? ", " + q : "") + ')';
}

std::string writeWrapper(const std::string& name, const Lookup& lookup, unsigned size, bool hasBias, bool as2D)
{
    std::string parameters = "sampler" + std::string(as2D ? "2D" : lookup.shape.name) +
                             (lookup.compares() ? "Shadow s, " : " s, ") + floatType(size) + " p";
    std::string arguments = "s, " + (as2D ? coordinateAs2D(lookup, size) : "p");
    if (lookup.hasLod || hasBias)
    {
        parameters += ", float level";
        arguments += ", level";
    }
    if (lookup.hasGradients)
        for (const std::string gradient : {"dx", "dy"})
        {
            parameters.append(", ").append(floatType(lookup.shape.axes)).append(" ") += gradient;
            arguments += !as2D                  ? ", " + gradient
                         : lookup.isRectangle() ? ", " + gradient + " / vec2(textureSize(s, 0))"
                                                : ", vec2(" + gradient + ", 0.0)";
        }
    const std::string call = lookup.newName() + '(' + arguments + ')';
    // A comparison gave its result as luminance.
    return "vec4 " + name + '(' + parameters + ") { return " +
           (lookup.compares() ? "vec4(vec3(" + call + "), 1.0)" : call) + "; }\n";
}

std::string writeWrappers(const std::string& name, const Lookup& lookup, Shader::Type stage, bool as2D)
{
    std::string text;
    for (const unsigned size : lookup.coordinateSizes())
    {
        text += writeWrapper(name, lookup, size, false, as2D);
        if (lookup.takesBias(stage)) text += writeWrapper(name, lookup, size, true, as2D);
    }
    return text;
}

/// Other uses of these names are the user's own variables.
std::set<std::string> calledLookups(std::span<const Unit> units, Shader::Type stage)
{
    std::set<std::string> names;
    for (const Unit& unit : units)
    {
        const TokenEditor tokens(unit.stage == stage ? std::string_view(unit.body) : "");
        for (std::size_t i = 0; i < tokens.size(); ++i)
            if ((tokens[i + 1] == "(" || tokens.inDirective(i)) && readLookup(tokens[i])) names.emplace(tokens[i]);
    }
    // A shader for several versions may define the old name itself.
    for (const Unit& unit : units)
        if (unit.stage == stage)
            std::erase_if(names, [&](const std::string& name) { return unit.macros.contains(name); });
    return names;
}
} // namespace

std::string replaceLookups(std::span<const Unit> units, Shader::Type stage, bool isEs, glsl::Renames& renames)
{
    if (isEs)
        renames.insert({{"sampler1D", "sampler2D"},
                        {"sampler2DRect", "sampler2D"},
                        {"sampler1DShadow", "sampler2DShadow"},
                        {"sampler2DRectShadow", "sampler2DShadow"}});
    std::string functions;
    for (const std::string& name : calledLookups(units, stage))
    {
        const Lookup lookup = readLookup(name).value_or(Lookup());
        const bool as2D = isEs && lookup.isMissingOnEs() && lookup.verb != "textureSize" && lookup.verb != "texelFetch";
        const bool isWrapped = (as2D || lookup.compares()) && !lookup.hasOffset;
        renames[name] = isWrapped ? "osg_" + name : lookup.newName();
        if (isWrapped) functions += writeWrappers(renames[name], lookup, stage, as2D);
    }
    return functions;
}

void nameLookupsByDimension(Unit& unit)
{
    if (!unit.mentions("sampler1D") && !unit.mentions("sampler2DRect")) return;
    TokenEditor tokens(unit.body);
    std::map<std::string_view, std::string_view> typeOfSampler;
    for (std::size_t i = 0; i < tokens.size(); ++i)
    {
        if (tokens[i].starts_with("sampler")) typeOfSampler[tokens[i + 1]] = tokens[i];
        if (!isAmong(tokens[i], "texture textureProj textureLod textureGrad") || tokens[i + 1] != "(") continue;
        if (const std::string_view type = typeOfSampler[tokens[i + 2]]; isAmong(type, "sampler1D sampler2DRect"))
            tokens.replace(i,
                           std::string(tokens[i]).insert(std::strlen("texture"), type.substr(std::strlen("sampler"))));
    }
    unit.setBody(tokens.result());
}
} // namespace osg::oldglsl
