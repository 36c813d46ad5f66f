#include <osg/ShaderMain>

#include "ShaderPhases.h"
#include "osg/shaders/GlslText.h"

#include <algorithm>
#include <set>

namespace osg
{
namespace
{
/// Builds the source section by section, and notes where each one lands.
class MainBuilder
{
public:
    void add(const std::string& name, const char* section, const std::string& text) { add(name, section, text, text); }

    /// Outside main(), what an earlier section has declared is left out.
    void addGlobal(const std::string& name, const char* section, const std::string& text)
    {
        if (_sections.insert(text).second) add(name, section, text, withoutRepeatedDeclarations(text));
    }

    std::string source;
    std::vector<ShaderMain::Origin> origins;

private:
    void add(const std::string& name, const char* section, const std::string& written, const std::string& emitted)
    {
        if (emitted.empty()) return;
        origins.push_back({_nextLine, name, section, written});
        for (const std::string& line : glsl::splitLines(emitted))
        {
            source.append(line) += '\n';
            ++_nextLine;
        }
    }

    /// Two modes may well both want osg_FrameTime. Repeats become blanks, which keeps the line numbers.
    std::string withoutRepeatedDeclarations(const std::string& text)
    {
        std::string result = text, statement;
        std::size_t start = 0;
        int depth = 0, conditions = 0;
        for (const glsl::Token& token : glsl::tokenize(text))
        {
            if (token.inDirective)
            {
                conditions += token.text == "if" || token.text == "ifdef" || token.text == "ifndef";
                conditions -= token.text == "endif";
                continue;
            }
            const std::size_t offset = token.offset;
            if (statement.empty()) start = offset;
            statement.append(token.text) += ' ';
            depth += (token.text == "{") - (token.text == "}");
            if (depth != 0 || (token.text != ";" && token.text != "}")) continue;
            if (token.text == ";" && conditions == 0 && isInterface(statement) && !_statements.insert(statement).second)
                std::replace_if(
                    &result[start], &result[offset] + 1, [](char c) { return c != '\n'; }, ' ');
            statement.clear();
        }
        return result;
    }

    static bool isInterface(std::string statement)
    {
        const std::string first = glsl::takeWord(statement);
        return first == "uniform" || first == "in" || first == "out" || first == "layout" || first == "flat";
    }

    unsigned _nextLine = 1;
    std::set<std::string> _sections, _statements;
};
} // namespace

ShaderMain::ShaderMain(const std::vector<const Shader*>& pieces)
    : Shader(pieces.empty() ? UNDEFINED : pieces.front()->getType())
{
    std::multimap<float, std::pair<const Shader*, std::string>> injections;
    for (const Shader* piece : pieces)
        for (const auto& injection : composition::injectionsOf(*piece))
            injections.insert({injection.first, {piece, injection.second}});
    const auto inside = injections.lower_bound(0), after = injections.upper_bound(1);

    MainBuilder builder;
    for (const Shader* piece : pieces)
        builder.addGlobal(piece->getName(), "VARS", composition::codeOf(*piece, ShaderMode::VARS));
    for (auto i = injections.begin(); i != inside; ++i)
        builder.addGlobal(i->second.first->getName(), "injection", i->second.second);
    for (const Shader* piece : pieces)
    {
        builder.addGlobal(piece->getName(), "source", piece->getShaderSource());
        builder.addGlobal(piece->getName(), "FUNCTION", composition::codeOf(*piece, ShaderMode::FUNCTION));
    }
    builder.add("", "", "void main()\n{");
    for (const Shader* piece : pieces)
        builder.add(piece->getName(), "INIT", composition::codeOf(*piece, ShaderMode::INIT));
    for (const Shader* piece : pieces)
        builder.add(piece->getName(), "MAIN", composition::codeOf(*piece, ShaderMode::MAIN));
    for (auto i = inside; i != after; ++i) builder.add(i->second.first->getName(), "injection", i->second.second);
    builder.add("", "", "}");
    for (auto i = after; i != injections.end(); ++i)
        builder.addGlobal(i->second.first->getName(), "injection", i->second.second);

#ifdef OSG_COMPOSED_VERSION
    setShaderSource(builder.source);
#else
    const glsl::SplitSource split = glsl::splitDirectives(builder.source, true);
    const std::string version = std::to_string(std::max(split.version, 330));
    setShaderSource("#version " + version + " compatibility\n" + split.extensions + "#line 1\n" + split.body);
#endif
    // One piece's requirement must not take the whole stage away.
    _shaderRequirements.clear();
    _origins = std::move(builder.origins);
}

ShaderMain::ShaderMain(const ShaderMain& other, const CopyOp& copyop) : Shader(other, copyop), _origins(other._origins)
{}
} // namespace osg
