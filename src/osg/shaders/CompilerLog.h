#pragma once

#include <optional>
#include <string_view>

namespace osg::glsl
{
struct LogEntry
{
    unsigned line;
    std::string_view message;
};

/// Reads one line of a compiler's log. Gives nothing for a warning, or if it names no line of the source.
std::optional<LogEntry> readLogError(std::string_view text);
} // namespace osg::glsl
