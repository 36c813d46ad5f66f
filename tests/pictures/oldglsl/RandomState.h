#pragma once

#include "OldPrograms.h"

namespace oldGlslTests
{
/// Turns each part of fixed function on with that chance, and gives it random settings.
ref_ptr<osg::StateSet> randomFixedFunction(Dice& dice, float chance);

/// Wide, stippled or smooth lines, and unfilled polygons.
void addRandomRasterisation(Dice& dice, osg::StateSet& state);

/// Old GLSL that uses a random choice of what is built in. It may lack a stage.
ref_ptr<osg::Program> randomOldProgram(Dice& dice);
} // namespace oldGlslTests
