#include "TextLines.h"
#include "Tidying.h"

namespace osgPlugins::models
{
/// Assimp refuses a colour that has white space before it, and reads a single number only up to a decimal comma.
std::string tidyCollada(std::string bytes)
{
    const std::string source = decodedText(std::move(bytes));
    std::string text;
    text.reserve(source.size());
    for (std::string_view rest = source; !rest.empty();)
    {
        const std::size_t tagEnd = std::min(rest.find('>'), rest.size() - 1) + 1;
        const std::string_view content = rest.substr(tagEnd, rest.find('<', tagEnd) - tagEnd);
        text += rest.substr(0, tagEnd);
        text += osg::text::trimmed(content);
        if (content.find(',') != content.npos && content.find_first_not_of("0123456789+-eE, \t\r\n") == content.npos)
            std::replace(text.end() - std::ssize(osg::text::trimmed(content)), text.end(), ',', '.');
        rest.remove_prefix(tagEnd + content.size());
    }
    return text;
}
} // namespace osgPlugins::models
