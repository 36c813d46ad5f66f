#include "ReservedNames.h"

#include "TokenEditor.h"

namespace osg::oldglsl
{
namespace
{
struct TakenNames
{
    int version; ///< in which the desktop language took them
    std::string_view names;
};

constexpr TakenNames takenKeywords[] = {
    {120, "centroid invariant"},
    {130, "flat smooth noperspective uint uvec2 uvec3 uvec4 case lowp mediump highp precision superp filter common "
          "partition active row_major"},
    {140, "layout"},
    {1000, "sample patch subroutine precise buffer shared coherent restrict readonly writeonly atomic_uint resource"}};

/// ES lets no global variable hide a built-in function, however old that is.
constexpr TakenNames takenFunctions[] = {
    {110, "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract "
          "mod min max clamp mix step smoothstep length distance dot cross normalize faceforward reflect refract "
          "lessThan greaterThan equal notEqual any all not dFdx dFdy fwidth"},
    {120, "transpose outerProduct"},
    {130, "sinh cosh tanh asinh acosh atanh trunc round roundEven modf isnan isinf texture textureProj textureLod "
          "textureGrad textureOffset textureSize texelFetch"},
    {140, "inverse"},
    {150, "determinant"},
    {330, "floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat"},
    {400, "fma frexp ldexp packUnorm2x16 unpackUnorm2x16 packSnorm2x16 unpackSnorm2x16 packHalf2x16 unpackHalf2x16 "
          "packUnorm4x8 unpackUnorm4x8 bitCount findLSB findMSB textureGather"},
    {1000, "noise1 noise2 noise3 noise4"}};

/// 0 if it is not in the table.
int versionThatTook(std::span<const TakenNames> table, std::string_view name)
{
    for (const TakenNames& entry : table)
        if (isAmong(name, entry.names)) return entry.version;
    return 0;
}

/// A type comes before a name that is being declared. A keyword has another word after it.
bool isDeclaredAt(const TokenEditor& tokens, std::size_t i)
{
    if (tokens.inDirective(i) || tokens.isName(i + 1) || tokens.inDirective(i - 1)) return false;
    if (tokens[i - 1] == ",") return tokens[i + 1] == ";" || tokens[i + 1] == "=";
    return tokens.isName(i - 1) && !isAmong(tokens[i - 1], "return else in out inout uniform const");
}

struct UsersNames
{
    std::set<std::string, std::less<>> variables, functions;

    void collect(const Unit& unit)
    {
        const TokenEditor tokens(unit.body);
        for (std::size_t i = 0; i < tokens.size(); ++i)
        {
            if (!tokens.isName(i)) continue;
            const int version =
                std::max(versionThatTook(takenKeywords, tokens[i]), versionThatTook(takenFunctions, tokens[i]));
            if (version == 0) continue;
            const bool isCalled = tokens[i + 1] == "(";
            const bool listed = tokens[i - 1] == "," && tokens[i + 1] == "," && !tokens.inDirective(i);
            if (!isCalled && (listed || isDeclaredAt(tokens, i))) variables.emplace(tokens[i]);
            // In a version that has the function, the user's is an overload and the calls may mean either.
            if (isCalled && unit.version < version && isDeclaredAt(tokens, i)) functions.emplace(tokens[i]);
        }
    }

    void rename(Unit& unit) const
    {
        TokenEditor tokens(unit.body);
        for (std::size_t i = 0; i < tokens.size(); ++i)
        {
            const bool isCalled = tokens[i + 1] == "(";
            if (!(isCalled ? functions : variables).contains(tokens[i])) continue;
            const int keywordSince = versionThatTook(takenKeywords, tokens[i]);
            if (keywordSince == 0 || unit.version < keywordSince)
                tokens.replace(i, userPrefix + std::string(tokens[i]));
        }
        unit.setBody(tokens.result());
    }
};
} // namespace

void renameReservedNames(Units& units)
{
    UsersNames names;
    for (const Unit& unit : units) names.collect(unit);
    if (names.variables.empty() && names.functions.empty()) return;
    for (Unit& unit : units) names.rename(unit);
}

std::string withUsersNames(std::string text)
{
    for (std::size_t at = 0; (at = text.find("osg_", at)) != std::string::npos;)
        if (text.compare(at, userPrefix.size(), userPrefix) == 0)
            text.erase(at, userPrefix.size());
        else if (text.compare(at, builtInPrefix.size(), builtInPrefix) == 0)
            text.replace(at, builtInPrefix.size(), "gl_");
        else
            ++at;
    return text;
}
} // namespace osg::oldglsl
