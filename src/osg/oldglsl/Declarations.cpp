#include "Declarations.h"

#include <algorithm>

namespace osg::oldglsl
{
namespace
{
constexpr std::string_view qualifierWords =
    "attribute varying uniform const in out centroid flat smooth noperspective invariant precise patch sample lowp "
    "mediump highp buffer shared coherent volatile restrict readonly writeonly unsigned";

bool opensBracket(std::string_view token) { return token == "(" || token == "[" || token == "{"; }

/// The first of the marks that is outside brackets and directives, or `end`.
std::size_t findOutside(const TokenEditor& tokens, std::size_t i, std::size_t end, std::string_view marks)
{
    for (; i < end; ++i)
    {
        if (tokens.inDirective(i)) continue;
        if (isAmong(tokens[i], marks)) return i;
        if (opensBracket(tokens[i])) i = tokens.closing(i);
    }
    return end;
}

std::size_t skipQualifiers(const TokenEditor& tokens, std::size_t i)
{
    for (;; ++i)
        if (tokens.matches(i, {"layout", "("}))
            i = tokens.closing(i + 1);
        else if (!tokens.inDirective(i) && !isAmong(tokens[i], qualifierWords))
            return i;
}

void readDeclarators(const TokenEditor& tokens, Declaration& declaration)
{
    std::size_t i = declaration.type + 1;
    if (tokens[declaration.type] == "struct" && tokens[i] != "{") ++i;
    if (tokens[i] == "{" && tokens[i - 1] != "struct") declaration.aggregate = tokens[i - 1];
    if (opensBracket(tokens[i])) i = tokens.closing(i) + 1;
    while (i < declaration.end && tokens.isName(i))
    {
        const std::size_t end = findOutside(tokens, i, declaration.end, ",");
        declaration.declarators.push_back({i, findOutside(tokens, i, end, "="), end});
        i = end + 1;
    }
}
} // namespace

bool Declaration::hasQualifier(const TokenEditor& tokens, std::string_view word) const
{
    return findOutside(tokens, first, type, word) != type;
}

std::string_view Declaration::location(const TokenEditor& tokens) const
{
    for (std::size_t i = first; i < type; ++i)
        if (tokens.matches(i, {"location", "="})) return tokens.between(i + 2, findOutside(tokens, i, type, ", )"));
    return {};
}

std::vector<Declaration> globalDeclarations(const TokenEditor& tokens)
{
    std::vector<Declaration> declarations;
    for (std::size_t i = 0; i < tokens.size(); ++i)
    {
        if (tokens.inDirective(i)) continue;
        Declaration declaration{i, skipQualifiers(tokens, i), 0, {}, {}};
        const bool isFunction = tokens[findOutside(tokens, declaration.type, tokens.size(), "( = ;")] == "(";
        i = declaration.end = findOutside(tokens, declaration.type, tokens.size(), isFunction ? "; {" : ";");
        if (tokens[i] == "{") i = tokens.closing(i);
        if (isFunction || tokens[declaration.type] == "precision") continue;
        readDeclarators(tokens, declaration);
        declarations.push_back(std::move(declaration));
    }
    return declarations;
}

void eraseDeclarators(TokenEditor& tokens, const Declaration& declaration, const std::vector<bool>& marked)
{
    if (std::ranges::find(marked, false) == marked.end()) return tokens.erase(declaration.first, declaration.end + 1);
    bool keptOne = false;
    for (std::size_t i = 0; i < marked.size(); ++i)
    {
        // One comma goes with it: that before, or else that after.
        const Declarator& declarator = declaration.declarators[i];
        if (marked[i]) tokens.erase(declarator.name - keptOne, declarator.end + !keptOne);
        keptOne |= !marked[i];
    }
}
} // namespace osg::oldglsl
