#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <string>
#include <string_view>

namespace osg::composition
{
/// One entry of what CMake's osg_embed_text writes.
struct GlslFile
{
    std::string_view name, text;
};

inline std::string_view textOf(std::span<const GlslFile> files, std::string_view name)
{
    const auto file = std::ranges::find(files, name, &GlslFile::name);
    assert(file != files.end());
    return file->text;
}

/// With a digit, such as a light's or a unit's number, in place of each `@`.
inline std::string numberedTextOf(std::span<const GlslFile> files, std::string_view name, unsigned digit)
{
    assert(digit < 10);
    std::string text(textOf(files, name));
    std::ranges::replace(text, '@', static_cast<char>('0' + digit));
    return text;
}
} // namespace osg::composition
