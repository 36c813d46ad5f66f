#include "Unit.h"

#include "TokenEditor.h"
#include "osg/util/Text.h"

#include <algorithm>

namespace osg::oldglsl
{
namespace
{
/// Also gives __VERSION__ the value that the author saw.
std::string withLinesFrom(unsigned offset, const Unit& unit)
{
    TokenEditor tokens(unit.body);
    for (std::size_t i = 0; i < tokens.size(); ++i)
    {
        if (tokens[i] == "__VERSION__") tokens.replace(i, std::to_string(unit.version));
        if (!tokens.matches(i, {"#", "line"})) continue;
        // Before GLSL 3.30, ES aside, the directive numbers itself and not the line after it.
        if (const std::optional<unsigned> line = text::toNumber<unsigned>(tokens[i + 2]))
            tokens.replace(i + 2, std::to_string(offset + *line + (unit.version < 330 && !unit.isEs)));
    }
    return tokens.result();
}
} // namespace

void Unit::setBody(std::string text)
{
    body = std::move(text);
    words.clear();
    for (const glsl::Token& token : glsl::tokenize(body)) words.emplace(token.text);
}

Unit makeUnit(Shader::Type stage, unsigned index, std::string_view defines, std::string_view source, bool isEsContext)
{
    const glsl::SplitSource split = glsl::splitDirectives(withoutComments(source), false);
    Unit unit;
    unit.stage = stage;
    unit.isGenerated = index == generatedIndex;
    unit.version = split.version ? split.version : unit.isGenerated ? 330 : 110;
    unit.isEs = unit.version == 100 || glsl::mentions(split.versionLine, "es");
    unit.isCompatibility = glsl::mentions(split.versionLine, "compatibility");

    Macros predefined{{"__VERSION__", std::to_string(unit.version)}};
    if (isEsContext) predefined["GL_ES"] = "1";
    static_cast<Preprocessed&>(unit) = preprocess(std::string(defines) + "\n" + split.body, std::move(predefined));
    unit.body = withLinesFrom(index * linesPerShader, unit);

    std::size_t start = 0;
    for (auto lines = std::ranges::count(defines, '\n') + 1; lines > 0; --lines)
        start = unit.body.find('\n', start) + 1;
    const auto lineDirective = [](unsigned shader) {
        return "#line " + std::to_string(shader * linesPerShader + 1) + '\n';
    };
    unit.setBody(lineDirective(generatedIndex) + unit.body.insert(start, lineDirective(index)));
    return unit;
}

bool mentions(std::span<const Unit> units, Shader::Type stage, std::string_view word)
{
    return std::ranges::any_of(units, [&](const Unit& unit) {
        return (stage == Shader::UNDEFINED || unit.stage == stage) && unit.mentions(word);
    });
}

bool hasStage(std::span<const Unit> units, Shader::Type stage)
{
    return std::ranges::find(units, stage, &Unit::stage) != units.end();
}

unsigned elementsUsed(std::span<const Unit> units, std::string_view array, unsigned most)
{
    unsigned count = 0;
    for (const Unit& unit : units)
    {
        if (!unit.mentions(array)) continue;
        const TokenEditor tokens(unit.body);
        for (std::size_t i = 0; i < tokens.size(); ++i)
        {
            if (tokens[i] != array) continue;
            if (tokens[i + 1] != "[") return most;
            const std::vector<double> index = evaluate(tokens.between(i + 2, tokens.closing(i + 1)), unit.macros);
            if (index.size() != 1 || !(index[0] >= 0 && index[0] < most)) return most;
            count = std::max(count, unsigned(index[0]) + 1);
        }
    }
    return count;
}
} // namespace osg::oldglsl
