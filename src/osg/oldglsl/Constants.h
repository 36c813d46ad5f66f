// The values of constant expressions: in #if lines, in subscripts and in the initialisers of uniforms.
#pragma once

#include "osg/shaders/GlslText.h"

#include <optional>

namespace osg::oldglsl
{
/// The text that each macro or constant stands for.
using Macros = glsl::Renames;
/// Stands for a macro with parameters.
inline constexpr std::string_view functionLikeMacro = "@";
/// Stands for a macro that may or may not be defined.
inline constexpr std::string_view doubtfulMacro = "?";

/// The components, with those of a matrix by columns. Empty if the expression is beyond literals, operators,
/// constructors and normalize().
std::vector<double> evaluate(std::string_view expression, const Macros& macros);

/// Nothing if only the driver can tell, as with the macro of an extension.
std::optional<bool> evaluateCondition(std::string_view expression, const Macros& macros);
} // namespace osg::oldglsl
