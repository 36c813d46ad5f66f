#pragma once

#include "Configuration.h"
#include "osg/oldglsl/Unit.h"

namespace osg::pipeline
{
/// Whether a Program with these shaders leaves its vertex or its fragment stage to fixed function.
bool lacksAStage(const oldglsl::Units& units);

/// Composes those stages from the built-in modes, as old GLSL that meets the Program's in the built-in varyings.
oldglsl::Units composeMissingStages(const oldglsl::Units& units, const Configuration& configuration, bool isEs);
} // namespace osg::pipeline
