#pragma once

#include "Target.h"
#include "Unit.h"

namespace osg::oldglsl
{
/// Rewrites what takes more than a new name: the old qualifiers, ftransform(), the inputs and layout of a geometry
/// shader, and declarations of built-in variables.
void modernizeSyntax(Unit& unit, const Target& target);
} // namespace osg::oldglsl
