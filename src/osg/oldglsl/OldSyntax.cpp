#include "OldSyntax.h"

#include "Declarations.h"
#include "Varyings.h"

namespace osg::oldglsl
{
namespace
{
/// The very expression of the composed modes, so that passes drawn by either have the same depths.
constexpr const char* fixedTransform = "(gl_ProjectionMatrix * (gl_ModelViewMatrix * gl_Vertex))";

void rewriteTransform(TokenEditor& tokens, std::size_t i)
{
    // Drivers give the usual product the depths of fixed function too, and scenes rely on it.
    const bool isProduct = tokens.matches(i - 1, {"=", "gl_ModelViewProjectionMatrix", "*", "gl_Vertex", ";"}) &&
                           tokens[i - 2] == "gl_Position";
    if (!isProduct && !tokens.matches(i, {"ftransform", "(", ")"})) return;
    tokens.erase(i, i + 3);
    tokens.replace(i, fixedTransform);
}

void rewriteQualifier(TokenEditor& tokens, std::size_t i, Shader::Type stage, bool isEs)
{
    const bool isMacroName = tokens[i - 1] == "define" || tokens[i - 1] == "undef";
    if (isMacroName) return;
    if (tokens[i] == "attribute") tokens.replace(i, "in");
    if (tokens[i] == "varying")
        tokens.replace(i, isAmong(tokens[i + 1], "in out") ? "" : stage == Shader::FRAGMENT ? "in" : "out");
    if (tokens[i] == "invariant" && stage == Shader::FRAGMENT && isEs) tokens.replace(i, "");
    if (!tokens.matches(i, {"unsigned", "int"})) return;
    tokens.replace(i, "");
    tokens.replace(i + 1, "uint");
}

/// Between stages that take whole primitives, the old varyings travel in a block of their own.
void rewritePrimitiveAccess(TokenEditor& tokens, std::size_t i)
{
    if (!tokens[i].starts_with("gl_") || tokens[i + 1] != "[") return;
    const std::size_t close = tokens.closing(i + 1);
    if (tokens[i] == "gl_in" || tokens[i] == "gl_out")
    {
        if (isOldVarying(tokens[close + 2])) tokens.replace(i, "osg_" + std::string(tokens[i]));
        return;
    }
    if (!tokens[i].ends_with("In")) return;
    const std::string member(tokens[i].substr(0, tokens[i].size() - 2));
    tokens.replace(i, isOldVarying(member) ? builtInPrefix + "in" : "gl_in");
    tokens.append(close, '.' + member);
}

/// Translation declares the old variables itself, and gl_ClipDistance on ES.
void eraseRedeclarations(TokenEditor& tokens, bool isEs)
{
    for (const Declaration& declaration : globalDeclarations(tokens))
    {
        const bool onlyQualifies = declaration.declarators.empty();
        const std::string_view name = tokens[onlyQualifies ? declaration.type : declaration.declarators[0].name];
        if (isOldVarying(name) || isAmong(name, "gl_Color gl_SecondaryColor gl_FragColor gl_FragData") ||
            (isEs && isAmong(name, "gl_ClipDistance gl_FragCoord gl_PointCoord")))
            tokens.erase(declaration.first, declaration.end + 1);
    }
}

std::pair<const char*, unsigned> geometryInputOf(GLint primitive)
{
    switch (primitive)
    {
    case GL_POINTS: return {"points", 1};
    case GL_LINES: return {"lines", 2};
    case GL_LINES_ADJACENCY: return {"lines_adjacency", 4};
    case GL_TRIANGLES_ADJACENCY: return {"triangles_adjacency", 6};
    default: return {"triangles", 3};
    }
}

/// EXT_geometry_shader4 had these as parameters of the program.
std::string geometryLayout(const Target& target)
{
    const char* output = target.geometryOutput == GL_POINTS       ? "points"
                         : target.geometryOutput == GL_LINE_STRIP ? "line_strip"
                                                                  : "triangle_strip";
    return std::string("layout(") + geometryInputOf(target.geometryInput).first + ") in;\nlayout(" + output +
           ", max_vertices = " + std::to_string(target.geometryVertices) + ") out;\n";
}
} // namespace

void modernizeSyntax(Unit& unit, const Target& target)
{
    TokenEditor tokens(unit.body);
    for (std::size_t i = 0; i < tokens.size(); ++i)
    {
        if (!tokens.isName(i)) continue;
        rewriteTransform(tokens, i);
        rewriteQualifier(tokens, i, unit.stage, target.isEs);
        rewritePrimitiveAccess(tokens, i);
        if (tokens[i] == "gl_VerticesIn")
            tokens.replace(i, std::to_string(geometryInputOf(target.geometryInput).second));
    }
    eraseRedeclarations(tokens, target.isEs);
    const bool lacksLayout = unit.stage == Shader::GEOMETRY && unit.mentions("main") && !unit.mentions("max_vertices");
    unit.setBody((lacksLayout ? geometryLayout(target) : "") + tokens.result());
}
} // namespace osg::oldglsl
