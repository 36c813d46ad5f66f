// Reads a ShaderMode from GLSL text with pragmas.
#include <osg/ShaderMode>

#include "osg/shaders/GlslText.h"

#include <osg/Notify>

#include <sstream>

namespace osg
{
namespace
{
template<class T> using WordTable = std::map<std::string, T>;

template<class T> bool lookUpWord(const WordTable<T>& table, const std::string& word, T& value)
{
    const auto found = table.find(word);
    if (found != table.end()) value = found->second;
    return found != table.end();
}

bool readNumber(const std::string& word, float& number)
{
    std::istringstream in(word);
    in.imbue(std::locale::classic());
    return in >> number && in.eof();
}

/// A sum of named positions and numbers.
bool readPosition(std::string text, float& sum)
{
    const WordTable<float> names = {
        {"SOURCE", ShaderMode::SOURCE_POSITION},   {"TRANSFORM", ShaderMode::TRANSFORM_POSITION},
        {"LIGHT", ShaderMode::LIGHT_POSITION},     {"MATERIAL", ShaderMode::MATERIAL_POSITION},
        {"TEXGEN", ShaderMode::TEXGEN_POSITION},   {"TEXMAT", ShaderMode::TEXMAT_POSITION},
        {"TEXTURE", ShaderMode::TEXTURE_POSITION}, {"COLOR_SUM", ShaderMode::COLOR_SUM_POSITION},
        {"FOG", ShaderMode::FOG_POSITION},         {"OUTPUT", ShaderMode::OUTPUT_POSITION}};
    sum = 0;
    do
    {
        const std::string word = glsl::takeWord(text);
        float term = 0;
        if (!lookUpWord(names, word, term) && !readNumber(word, term)) return false;
        sum += term;
    } while (!text.empty());
    return true;
}

class ModeSourceReader
{
public:
    explicit ModeSourceReader(ShaderMode& mode) : _mode(mode) {}

    /// Returns what is wrong with the line, or null.
    const char* read(const std::string& line)
    {
        std::string rest = line;
        if (glsl::takeWord(rest) == "#pragma")
        {
            const std::string keyword = glsl::takeWord(rest);
            if (keyword == "input" || keyword == "output") return readValue(rest, keyword == "input");
            if (keyword == "code") return startCode(rest);
            if (keyword == "position") return place(rest);
        }
        if (!_inCode) return glsl::tokenize(line).empty() ? nullptr : "code must follow a \"#pragma code\" line";
        _code.append(line) += '\n';
        return nullptr;
    }

    void finishCode()
    {
        if (_inCode) _mode.addCode(_stage, _phase, glsl::trim(_code));
        _code.clear();
    }

private:
    const char* readValue(const std::string& text, bool isInput)
    {
        const std::size_t equals = std::min(text.find('='), text.size());
        const std::string declaration = glsl::trim(text.substr(0, equals));
        const std::size_t gap = declaration.find_last_of(" \t");
        if (gap == std::string::npos) return "expected a type and a name";
        const std::string type(declaration.substr(0, gap)), name(declaration.substr(gap + 1));
        if (isInput)
            _mode.addInput(type, name, glsl::trim(text.substr(std::min(equals + 1, text.size()))));
        else
            _mode.addOutput(type, name);
        return nullptr;
    }

    const char* startCode(std::string text)
    {
        finishCode();
        const WordTable<Shader::Type> stages = {{"vertex", Shader::VERTEX},
                                                {"geometry", Shader::GEOMETRY},
                                                {"fragment", Shader::FRAGMENT},
                                                {"any", Shader::UNDEFINED}};
        const WordTable<ShaderMode::Phase> phases = {{"function", ShaderMode::FUNCTION},
                                                     {"vars", ShaderMode::VARS},
                                                     {"init", ShaderMode::INIT},
                                                     {"main", ShaderMode::MAIN}};
        _inCode = lookUpWord(stages, glsl::takeWord(text), _stage) && lookUpWord(phases, text, _phase);
        return _inCode ? nullptr : "expected vertex, geometry, fragment or any, then function, vars, init or main";
    }

    const char* place(const std::string& text)
    {
        float position = 0;
        if (!readPosition(text, position)) return "expected numbers, or names such as FOG";
        _mode.setPosition(position);
        return nullptr;
    }

    ShaderMode& _mode;
    bool _inCode = false;
    Shader::Type _stage = Shader::UNDEFINED;
    ShaderMode::Phase _phase = ShaderMode::MAIN;
    std::string _code;
};
} // namespace

bool ShaderMode::addSource(const std::string& text)
{
    ModeSourceReader reader(*this);
    const std::string body = glsl::splitDirectives(text, false).body;
    unsigned number = 0;
    for (const std::string& line : glsl::splitLines(body))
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
