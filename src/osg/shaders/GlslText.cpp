#include "GlslText.h"

#include <algorithm>
#include <charconv>

namespace osg::glsl
{
namespace
{
constexpr std::string_view blanks = " \t\r\n\f\v";

bool isWordCharacter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// 0 if the text does not begin with a comment. A line comment leaves its line end.
std::size_t commentLength(std::string_view text)
{
    if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
    if (!text.starts_with("/*")) return 0;
    const std::size_t end = text.find("*/", 2);
    return end == std::string_view::npos ? text.size() : end + 2;
}

std::size_t offsetOf(const Token& token, std::string_view text) { return token.text.data() - text.data(); }
} // namespace

std::vector<Token> tokenize(std::string_view text)
{
    std::vector<Token> tokens;
    bool inDirective = false, continued = false;
    while (!text.empty())
    {
        std::size_t length = commentLength(text);
        if (length == 0)
        {
            const char first = text.front();
            length = isWordCharacter(first) ? std::ranges::find_if_not(text, isWordCharacter) - text.begin() : 1;
            if (first == '#') inDirective = true;
            if (first == '\n' && !continued) inDirective = false;
            if (first != '\r') continued = first == '\\';
            if (blanks.find(first) == std::string_view::npos) tokens.push_back({text.substr(0, length), inDirective});
        }
        text.remove_prefix(length);
    }
    return tokens;
}

bool mentions(std::string_view text, std::string_view word)
{
    if (text.find(word) == std::string_view::npos) return false;
    return std::ranges::any_of(tokenize(text), [word](const Token& token) { return token.text == word; });
}

std::string rename(std::string_view text, const Renames& renames)
{
    std::string result;
    std::size_t copied = 0;
    for (const Token& token : tokenize(text))
    {
        const auto found = renames.find(token.text);
        if (found == renames.end()) continue;
        result.append(text, copied, offsetOf(token, text) - copied).append(found->second);
        copied = offsetOf(token, text) + token.text.size();
    }
    return result.append(text, copied);
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty())
    {
        const std::size_t end = std::min(text.find('\n'), text.size());
        lines.push_back(text.substr(0, end > 0 && text[end - 1] == '\r' ? end - 1 : end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return lines;
}

std::string numberLines(std::string_view text)
{
    std::string result;
    unsigned count = 0;
    for (const std::string_view line : splitLines(text))
    {
        const std::string number = std::to_string(++count);
        result.append(number.size() < 4 ? 4 - number.size() : 0, ' ').append(number).append(": ").append(line) += '\n';
    }
    return result;
}

std::string_view trim(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view takeWord(std::string_view& text)
{
    text = trim(text);
    const std::string_view word = text.substr(0, text.find_first_of(blanks));
    text = trim(text.substr(word.size()));
    return word;
}

SplitSource splitDirectives(std::string_view source, bool moveExtensions)
{
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    SplitSource split;
    std::size_t copied = 0;
    const std::vector<Token> tokens = tokenize(source);
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i)
    {
        const bool isVersion = tokens[i + 1].text == "version";
        if (tokens[i].text != "#" || !(isVersion || (moveExtensions && tokens[i + 1].text == "extension"))) continue;
        const std::size_t start = offsetOf(tokens[i], source);
        if (start < copied) continue;
        const std::size_t end = std::min(source.find_first_of("\r\n", start), source.size());
        const std::string line = std::string(source.substr(start, end - start)) + '\n';
        split.body.append(source, copied, start - copied);
        copied = end;

        int version = 0;
        std::from_chars(tokens[i + 2].text.begin(), tokens[i + 2].text.end(), version);
        if (!isVersion)
            split.extensions += line;
        else if (version >= split.version)
        {
            split.version = version;
            split.versionLine = line;
        }
    }
    split.body.append(source, copied);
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

/// Drivers write "0:12(5): error ...", "0(12) : error ..." or "ERROR: 0:12: ...".
std::optional<LogEntry> readLogError(std::string_view text)
{
    const std::size_t place = std::min(text.find("0:"), text.find("0("));
    if (place == std::string_view::npos || text.find("warning") != std::string_view::npos ||
        text.starts_with("WARNING"))
        return std::nullopt;
    unsigned line = 0;
    const auto [end, fault] = std::from_chars(text.begin() + place + 2, text.end(), line);
    const std::size_t colon = text.find(':', end - text.begin());
    if (fault != std::errc() || colon == std::string_view::npos) return std::nullopt;
    return LogEntry{line, trim(text.substr(colon + 1))};
}
} // namespace osg::glsl
