#include "CompilerLog.h"

#include "GlslText.h"

#include <charconv>

namespace osg::glsl
{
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
