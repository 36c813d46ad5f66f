#pragma once

#include <algorithm>
#include <cassert>
#include <span>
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
} // namespace osg::composition
