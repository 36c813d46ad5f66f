// Reads a ShaderMode from GLSL text with pragmas.
#include <osg/ShaderMode>

#include "osg/shaders/GlslText.h"

#include <osg/Notify>

#include <charconv>
#include <optional>

namespace osg
{
namespace
{
template<class T> using WordTable = std::map<std::string_view, T>;

template<class T> std::optional<T> lookUpWord(const WordTable<T>& table, std::string_view word)
{
    const auto found = table.find(word);
    return found == table.end() ? std::nullopt : std::optional(found->second);
}

/// A sum of named positions and numbers.
std::optional<float> readPosition(std::string_view text)
{
    const WordTable<float> names = {
        {"SOURCE", ShaderMode::SOURCE_POSITION},   {"TRANSFORM", ShaderMode::TRANSFORM_POSITION},
        {"LIGHT", ShaderMode::LIGHT_POSITION},     {"MATERIAL", ShaderMode::MATERIAL_POSITION},
        {"TEXGEN", ShaderMode::TEXGEN_POSITION},   {"TEXMAT", ShaderMode::TEXMAT_POSITION},
        {"TEXTURE", ShaderMode::TEXTURE_POSITION}, {"COLOR_SUM", ShaderMode::COLOR_SUM_POSITION},
        {"FOG", ShaderMode::FOG_POSITION},         {"OUTPUT", ShaderMode::OUTPUT_POSITION}};
    std::optional<float> sum;
    while (!text.empty())
    {
        const std::string_view word = glsl::takeWord(text);
        float term = 0;
        if (const std::optional<float> named = lookUpWord(names, word))
            term = *named;
        else if (std::from_chars(word.begin(), word.end(), term).ptr != word.end())
            return std::nullopt;
        sum = sum.value_or(0) + term;
    }
    return sum;
}

class ModeSourceReader
{
public:
    explicit ModeSourceReader(ShaderMode& mode) : _mode(mode) {}

    /// Returns what is wrong with the line, or null.
    const char* read(std::string_view line)
    {
        std::string_view rest = line;
        if (glsl::takeWord(rest) == "#pragma")
        {
            const std::string_view keyword = glsl::takeWord(rest);
            if (keyword == "input" || keyword == "output") return readValue(rest, keyword == "input");
            if (keyword == "code") return startCode(rest);
            if (keyword == "position") return place(rest);
        }
        if (!_phase) return glsl::tokenize(line).empty() ? nullptr : "code must follow a \"#pragma code\" line";
        _code.append(line) += '\n';
        return nullptr;
    }

    void finishCode()
    {
        if (_stage && _phase) _mode.addCode(*_stage, *_phase, std::string(glsl::trim(_code)));
        _code.clear();
    }

private:
    const char* readValue(std::string_view text, bool isInput)
    {
        const std::size_t equals = std::min(text.find('='), text.size());
        const std::string_view declaration = glsl::trim(text.substr(0, equals));
        const std::size_t gap = declaration.find_last_of(" \t");
        if (gap == std::string_view::npos) return "expected a type and a name";
        const std::string type(declaration.substr(0, gap)), name(declaration.substr(gap + 1));
        if (isInput)
            _mode.addInput(type, name, std::string(glsl::trim(text.substr(std::min(equals + 1, text.size())))));
        else
            _mode.addOutput(type, name);
        return nullptr;
    }

    const char* startCode(std::string_view text)
    {
        finishCode();
        _stage = lookUpWord<Shader::Type>({{"vertex", Shader::VERTEX},
                                           {"geometry", Shader::GEOMETRY},
                                           {"fragment", Shader::FRAGMENT},
                                           {"any", Shader::UNDEFINED}},
                                          glsl::takeWord(text));
        _phase = lookUpWord<Shader::Phase>(
            {{"function", Shader::FUNCTION}, {"vars", Shader::VARS}, {"init", Shader::INIT}, {"main", Shader::MAIN}},
            text);
        return _stage && _phase ? nullptr
                                : "expected vertex, geometry, fragment or any, then function, vars, init or main";
    }

    const char* place(std::string_view text)
    {
        const std::optional<float> position = readPosition(text);
        if (position) _mode.setPosition(*position);
        return position ? nullptr : "expected numbers, or names such as FOG";
    }

    ShaderMode& _mode;
    std::optional<Shader::Type> _stage;
    std::optional<Shader::Phase> _phase;
    std::string _code;
};
} // namespace

bool ShaderMode::addSource(const std::string& text)
{
    ModeSourceReader reader(*this);
    const std::string body = glsl::splitDirectives(text, false).body;
    unsigned number = 0;
    for (const std::string_view line : glsl::splitLines(body))
    {
        ++number;
        if (const char* fault = reader.read(line))
        {
            OSG_WARN << "Shader mode \"" << getFullName() << "\", line " << number << ": " << fault << std::endl;
            return false;
        }
    }
    reader.finishCode();
    return true;
}
} // namespace osg
