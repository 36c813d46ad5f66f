#include "GlslText.h"

#include <cstdlib>
#include <cstring>

namespace osg
{
namespace glsl
{
namespace
{
bool isWordCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// 0 if no comment begins there. A line comment leaves its line end.
std::size_t commentLength(const std::string& text, std::size_t start)
{
    if (text[start] != '/') return 0;
    if (text[start + 1] == '/') return std::min(text.find('\n', start), text.size()) - start;
    if (text[start + 1] != '*') return 0;
    const std::size_t end = text.find("*/", start + 2);
    return (end == std::string::npos ? text.size() : end + 2) - start;
}
} // namespace

std::vector<Token> tokenize(const std::string& text)
{
    std::vector<Token> tokens;
    bool inDirective = false, continued = false;
    for (std::size_t start = 0, length = 0; start < text.size(); start += length)
    {
        length = commentLength(text, start);
        if (length > 0) continue;
        const char first = text[start];
        length = 1;
        while (isWordCharacter(first) && isWordCharacter(text[start + length])) ++length;
        if (first == '#') inDirective = true;
        if (first == '\n' && !continued) inDirective = false;
        if (first != '\r') continued = first == '\\';
        if (!std::strchr(blanks, first)) tokens.push_back({text.substr(start, length), start, inDirective});
    }
    return tokens;
}

bool mentions(const std::string& text, const std::string& word)
{
    if (text.find(word) == std::string::npos) return false;
    const std::vector<Token> tokens = tokenize(text);
    return std::any_of(tokens.begin(), tokens.end(), [&word](const Token& token) { return token.text == word; });
}

std::string rename(const std::string& text, const Renames& renames)
{
    std::string result;
    std::size_t copied = 0;
    for (const Token& token : tokenize(text))
    {
        const auto found = renames.find(token.text);
        if (found == renames.end()) continue;
        result.append(text, copied, token.offset - copied).append(found->second);
        copied = token.offset + token.text.size();
    }
    return result + text.substr(copied);
}

std::string numberLines(const std::string& text)
{
    std::string result;
    unsigned count = 0;
    for (const std::string& line : splitLines(text))
    {
        const std::string number = std::to_string(++count);
        result.append(number.size() < 4 ? 4 - number.size() : 0, ' ').append(number).append(": ").append(line) += '\n';
    }
    return result;
}

SplitSource splitDirectives(const std::string& source, bool moveExtensions)
{
    SplitSource split;
    std::size_t copied = source.compare(0, 3, "\xEF\xBB\xBF") == 0 ? 3 : 0;
    const std::vector<Token> tokens = tokenize(source);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i)
    {
        const bool isVersion = tokens[i + 1].text == "version";
        if (tokens[i].text != "#" || !(isVersion || (moveExtensions && tokens[i + 1].text == "extension"))) continue;
        const std::size_t start = tokens[i].offset;
        if (start < copied) continue;
        const std::size_t end = std::min(source.find_first_of("\r\n", start), source.size());
        const std::string line = source.substr(start, end - start) + '\n';
        split.body.append(source, copied, start - copied);
        copied = end;

        const int version = static_cast<int>(std::strtol(tokens[i + 2].text.c_str(), nullptr, 10));
        if (!isVersion)
            split.extensions += line;
        else if (version >= split.version)
        {
            split.version = version;
            split.versionLine = line;
        }
    }
    split.body += source.substr(copied);
    return split;
}

std::string highPrecisions()
{
    std::string text;
    for (const char* type : {"float", "int", "sampler2DShadow", "samplerCubeShadow", "sampler2DArrayShadow"})
        text.append("precision highp ").append(type) += ";\n";
    for (const char* prefix : {"", "i", "u"})
        for (const char* type : {"sampler2D", "sampler3D", "samplerCube", "sampler2DArray"})
            text.append("precision highp ").append(prefix).append(type) += ";\n";
    return text;
}
} // namespace glsl
} // namespace osg
