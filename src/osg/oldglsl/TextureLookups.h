#pragma once

#include "Unit.h"

namespace osg::oldglsl
{
/// Adds to the renames what replaces each of the old look-up functions and sampler types that a stage names. Returns
/// the functions that those replacements call.
std::string replaceLookups(std::span<const Unit> units, Shader::Type stage, bool isEs, glsl::Renames& renames);

/// ES keeps 1D and rectangle textures as 2D ones, so texture() and its kin get their old names back on such samplers.
void nameLookupsByDimension(Unit& unit);
} // namespace osg::oldglsl
