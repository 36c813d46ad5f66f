#include "StageJoiner.h"

#include "ReservedNames.h"
#include "osg/util/WarnOnce.h"

#include <algorithm>

namespace osg::oldglsl
{
namespace
{
/// As a constructor call, so that a whole number given to a float is one.
std::string initializerOf(const TokenEditor& tokens, const Declaration& declaration, const Declarator& declarator)
{
    const bool isArray = tokens[declarator.name + 1] == "[" || tokens[declaration.type + 1] == "[";
    const std::string value(tokens.between(declarator.equals + 1, declarator.end));
    return (isArray ? "" : std::string(tokens[declaration.type])) + '(' + value + ')';
}
} // namespace

void StageJoiner::add(const std::string& source)
{
    const Macros macros = preprocess(source, {}).macros;
    Macros values = macros;
    TokenEditor tokens(source);
    std::vector<std::string_view> names;
    for (const Declaration& declaration : globalDeclarations(tokens))
    {
        if (!declaration.aggregate.empty()) names.push_back(declaration.aggregate);
        for (const Declarator& declarator : declaration.declarators)
        {
            names.push_back(tokens[declarator.name]);
            if (declaration.hasQualifier(tokens, "const"))
                values.emplace(names.back(), initializerOf(tokens, declaration, declarator));
        }
        if (declaration.hasQualifier(tokens, "uniform")) takeInitializers(tokens, declaration, values);
        if (_target.isEs && _stage == Shader::FRAGMENT) locateOutput(tokens, declaration);
        eraseRepeats(tokens, declaration);
    }
    for (const std::string_view name : names) _declared.emplace(name);

    _text += tokens.result();
    for (const auto& [name, text] : macros)
        if (!name.starts_with("GL_")) _text.append("#undef ").append(name) += '\n';
}

/// ES has no initialisers for uniforms, and that of a repeated declaration would be erased with it.
void StageJoiner::takeInitializers(TokenEditor& tokens, const Declaration& declaration, const Macros& macros)
{
    for (const Declarator& declarator : declaration.declarators)
    {
        const std::string name(tokens[declarator.name]);
        if (declarator.equals == declarator.end || !(_target.isEs || _declared.contains(name))) continue;
        const std::vector<double>& value = _initialValues[name] =
            evaluate(initializerOf(tokens, declaration, declarator), macros);
        if (value.empty())
            warnOnce("Uniform \"" + withUsersNames(name) +
                     "\" starts as 0 on this context: its initialiser holds more "
                     "than literals, constants, operators, constructors and normalize()");
        tokens.erase(declarator.equals, declarator.end);
        // An array may have had its size from the initialiser.
        const std::size_t open = tokens[declaration.type + 1] == "[" ? declaration.type + 1 : declarator.name + 1;
        const std::size_t elementSize = evaluate(std::string(tokens[declaration.type]) + "(0)", {}).size();
        if (tokens.matches(open, {"[", "]"}) && elementSize)
            tokens.replace(open, '[' + std::to_string(value.size() / elementSize));
    }
}

/// ES has no call that binds an output, and wants a location for each if there are several.
void StageJoiner::locateOutput(TokenEditor& tokens, const Declaration& declaration)
{
    if (!declaration.hasQualifier(tokens, "out") || !declaration.location(tokens).empty() ||
        declaration.declarators.size() != 1)
        return;
    const std::string_view name = tokens[declaration.declarators[0].name];
    if (_declared.contains(name)) return;
    const auto isBoundTo = [this](unsigned location) {
        return std::ranges::any_of(_target.outputLocations,
                                   [=](const auto& entry) { return entry.second == location; });
    };
    const auto bound = _target.outputLocations.find(withUsersNames(std::string(name)));
    while (isBoundTo(_nextOutput)) ++_nextOutput;
    const unsigned location = bound != _target.outputLocations.end() ? bound->second : _nextOutput++;
    tokens.replace(declaration.first,
                   "layout(location = " + std::to_string(location) + ") " + std::string(tokens[declaration.first]));
}

void StageJoiner::eraseRepeats(TokenEditor& tokens, const Declaration& declaration) const
{
    std::vector<bool> repeated;
    repeated.reserve(declaration.declarators.size());
    for (const Declarator& declarator : declaration.declarators)
        repeated.push_back(_declared.contains(tokens[declarator.name]));
    const bool repeatsAggregate = _declared.contains(declaration.aggregate);
    if (!repeatsAggregate && std::ranges::find(repeated, true) == repeated.end()) return;
    if (repeatsAggregate && tokens[declaration.type] == "struct")
    {
        // The struct's name stays as the type of any new variables.
        tokens.erase(declaration.type, declaration.type + 1);
        tokens.erase(declaration.type + 2, tokens.closing(declaration.type + 2) + 1);
    }
    eraseDeclarators(tokens, declaration, repeated);
}
} // namespace osg::oldglsl
