#pragma once

#include <osg/Export>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

namespace osg
{
namespace glsl
{
/// A word, a number or one other character.
struct Token
{
    std::string text;
    std::size_t offset;
    bool inDirective; ///< on a preprocessor line
};

/// Comments and white space give no tokens.
std::vector<Token> tokenize(const std::string& text);
bool mentions(const std::string& text, const std::string& word);

using Renames = std::map<std::string, std::string>;
/// Replaces whole words outside comments.
std::string rename(const std::string& text, const Renames& renames);

std::string numberLines(const std::string& text);

// These three give strings of a string, and views of a view.

/// Without their line ends, which may be LF or CRLF.
template<class Text> std::vector<Text> splitLines(const Text& text)
{
    std::vector<Text> lines;
    for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1)
    {
        end = std::min(text.find('\n', start), text.size());
        lines.push_back(text.substr(start, end - start - (end > start && text[end - 1] == '\r')));
    }
    return lines;
}

constexpr const char* blanks = " \t\r\n\f\v";

template<class Text> Text trim(const Text& text)
{
    const std::size_t first = text.find_first_not_of(blanks);
    return first == Text::npos ? Text() : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

/// Removes the first word from the text and returns it.
template<class Text> Text takeWord(Text& text)
{
    text = trim(text);
    Text word = text.substr(0, text.find_first_of(blanks));
    text = trim(text.substr(word.size()));
    return word;
}

/// A source with the directives that must come first taken out. The body keeps its line numbers.
struct SplitSource
{
    int version = 0;         ///< 0 if the source names none
    std::string versionLine; ///< like the others, empty or with its line end
    std::string extensions;
    std::string body;
};
/// Moves `#extension` lines only if asked to, since they may depend on an `#if`. Drops a byte order mark.
SplitSource splitDirectives(const std::string& source, bool moveExtensions);

/// The statements that give ES the precision of desktop GLSL.
std::string highPrecisions();
} // namespace glsl
} // namespace osg
