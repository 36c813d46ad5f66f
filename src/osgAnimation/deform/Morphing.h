// What the two kinds of MorphTransform both need to know of a MorphGeometry.
#pragma once

#include "MeshArrays.h"

#include <osgAnimation/MorphGeometry>

namespace osgAnimation
{
/// Fills in missing sources, and gives the geometry arrays of their size that are its own. False, after a message, if
/// it has no vertices that can be morphed.
bool prepareMorph(MorphGeometry& morph);

/// Whether the geometry's arrays are still as prepareMorph left them.
bool isMorphPrepared(const MorphGeometry& morph);

/// Empty if normals are not to be morphed, or cannot be.
ConstPoints restNormalsOf(const MorphGeometry& morph);

/// Puts the shape at rest into the geometry's arrays.
void returnToRest(MorphGeometry& morph);

/// Adds what one target changes, times a weight. The normals may be empty. A target that does not fit the source
/// changes nothing, and is reported once.
void addTargetChange(const MorphGeometry& morph, std::size_t target, float weight, Points positions, Points normals);
} // namespace osgAnimation
