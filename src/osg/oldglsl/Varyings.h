#pragma once

#include "Target.h"
#include "Unit.h"

namespace osg::oldglsl
{
/// gl_FrontColor, gl_TexCoord and the others that core and ES lack.
bool isOldVarying(std::string_view name);

/// Declares those that a stage has to do with, and adds their new names to the renames. The fragment stage reads
/// colours by the names that the vertex stage writes.
std::string declareVaryings(std::span<const Unit> units, Shader::Type stage, const Target& target,
                            const Variation& variation, glsl::Renames& renames);
} // namespace osg::oldglsl
