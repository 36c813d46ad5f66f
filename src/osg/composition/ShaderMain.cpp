#include <osg/ShaderMain>

#include "osg/shaders/GlslText.h"

#include <osg/State>

#include <algorithm>
#include <optional>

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
        for (const std::string_view line : glsl::splitLines(emitted))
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
            const std::size_t offset = token.text.data() - text.data();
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

    static bool isInterface(std::string_view statement)
    {
        const std::string_view first = glsl::takeWord(statement);
        return first == "uniform" || first == "in" || first == "out" || first == "layout" || first == "flat";
    }

    unsigned _nextLine = 1;
    std::set<std::string> _sections, _statements;
};

std::string versionLineFor(const GLExtensions& gl, Shader::Type stage, const glsl::SplitSource& split)
{
    if (!gl.isEsProfile) return split.version > 330 ? split.versionLine : "#version 330\n";
    // All stages of an ES program need one version, and only 3.20 has a geometry stage.
    const bool newest = gl.glVersion >= 3.2f || stage == Shader::GEOMETRY;
    return newest ? "#version 320 es\n" : "#version 300 es\n";
}
} // namespace

ShaderMain::ShaderMain(const std::vector<const Shader*>& pieces)
    : Shader(pieces.empty() ? UNDEFINED : pieces.front()->getType())
{
    std::multimap<float, std::pair<const Shader*, const std::string*>> injections;
    for (const Shader* piece : pieces)
        for (const auto& [position, code] : piece->getCodeInjectionMap()) injections.insert({position, {piece, &code}});
    const auto inside = injections.lower_bound(0), after = injections.upper_bound(1);

    MainBuilder builder;
    for (const Shader* piece : pieces) builder.addGlobal(piece->getName(), "VARS", piece->getCode(VARS));
    for (auto i = injections.begin(); i != inside; ++i)
        builder.addGlobal(i->second.first->getName(), "injection", *i->second.second);
    for (const Shader* piece : pieces)
    {
        builder.addGlobal(piece->getName(), "source", piece->getShaderSource());
        builder.addGlobal(piece->getName(), "FUNCTION", piece->getCode(FUNCTION));
    }
    builder.add("", "", "void main()\n{");
    for (const Shader* piece : pieces) builder.add(piece->getName(), "INIT", piece->getCode(INIT));
    for (const Shader* piece : pieces) builder.add(piece->getName(), "MAIN", piece->getCode(MAIN));
    for (auto i = inside; i != after; ++i) builder.add(i->second.first->getName(), "injection", *i->second.second);
    builder.add("", "", "}");
    for (auto i = after; i != injections.end(); ++i)
        builder.addGlobal(i->second.first->getName(), "injection", *i->second.second);

    setShaderSource(builder.source);
    // One piece's requirement must not take the whole stage away.
    _shaderRequirements.clear();
    _origins = std::move(builder.origins);
}

ShaderMain::ShaderMain(const ShaderMain& other, const CopyOp& copyop) : Shader(other, copyop), _origins(other._origins)
{}

std::string ShaderMain::createContextSource(State& state, const std::string& defines) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    const glsl::SplitSource split = glsl::splitDirectives(_shaderSource, true);
    std::string header = versionLineFor(gl, _type, split) + split.extensions + defines;
    if (gl.isEsProfile) header += glsl::highPrecisions();
    return header + "#line 1\n" + split.body;
}

/// Speaks only of the first section that has an error, in that section's line numbers. The text is then the same in
/// every program that has the faulty mode.
std::string ShaderMain::describeFailure(const std::string& log) const
{
    const Origin* faulty = nullptr;
    std::string errors;
    for (const std::string_view line : glsl::splitLines(log))
    {
        const std::optional<glsl::LogEntry> entry = glsl::readLogError(line);
        if (!entry) continue;
        // A missing semicolon or brace shows in the generator's code that follows, so that counts as the mode's.
        const Origin* origin = nullptr;
        for (const Origin& candidate : _origins)
            if (candidate.firstLine <= entry->line && !candidate.name.empty()) origin = &candidate;
        if (!faulty) faulty = origin;
        if (!origin || origin != faulty) break;
        const std::size_t number =
            std::min<std::size_t>(entry->line - origin->firstLine + 1, glsl::splitLines(origin->text).size());
        errors.append("line ").append(std::to_string(number)).append(": ").append(entry->message) += '\n';
    }
    if (!faulty) return Shader::describeFailure(log);
    return "Shader mode \"" + faulty->name + "\" does not compile, in its " + getTypename() + ' ' + faulty->section +
           " code:\n" + errors + glsl::numberLines(faulty->text);
}
} // namespace osg
