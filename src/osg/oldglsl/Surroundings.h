#pragma once

#include "Target.h"
#include "Unit.h"

namespace osg::oldglsl
{
/// Code that goes before and after the user's in one stage, and does what OpenGL did around a shader. It is itself
/// old GLSL, and is translated with the rest.
struct Surroundings
{
    std::string before, after;
    /// For the user's code only: main() becomes a function that `after` calls, for one.
    glsl::Renames renames;
    bool writesPointSize = false; ///< though the application has not asked for that

    bool empty() const { return before.empty() && after.empty() && renames.empty(); }
};

Surroundings surroundingsOf(std::span<const Unit> units, Shader::Type stage, const Target& target,
                            const Variation& variation);
} // namespace osg::oldglsl
