#pragma once

#include <osg/Export>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace osg::glsl
{
/// A word, a number or one other character, as a view into the text that it came from.
struct Token
{
    std::string_view text;
    bool inDirective; ///< on a preprocessor line
};

/// Comments and white space give no tokens.
std::vector<Token> tokenize(std::string_view text);
bool mentions(std::string_view text, std::string_view word);

using Renames = std::map<std::string, std::string, std::less<>>;
/// Replaces whole words outside comments.
std::string rename(std::string_view text, const Renames& renames);

/// Without their line ends, which may be LF or CRLF.
std::vector<std::string_view> splitLines(std::string_view text);
std::string numberLines(std::string_view text);
std::string_view trim(std::string_view text);
/// Removes the first word from the text and returns it.
std::string_view takeWord(std::string_view& text);

/// A source with the directives that must come first taken out. The body keeps its line numbers.
struct SplitSource
{
    int version = 0;         ///< 0 if the source names none
    std::string versionLine; ///< like the others, empty or with its line end
    std::string extensions;
    std::string body;
};
/// Moves `#extension` lines only if asked to, since they may depend on an `#if`. Drops a byte order mark.
SplitSource splitDirectives(std::string_view source, bool moveExtensions);

/// The statements that give ES the precision of desktop GLSL.
std::string highPrecisions();

struct LogEntry
{
    unsigned line;
    std::string_view message;
};
/// Reads one line of a compiler's log. Gives nothing for a warning, or if it names no line of the source.
std::optional<LogEntry> readLogError(std::string_view text);
} // namespace osg::glsl
