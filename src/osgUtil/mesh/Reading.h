#pragma once

#include "Arrays.h"

namespace osgUtil::mesh
{

/// A part for each run of each primitive set. Empty if there are no vertices, or if a set is of a class that may draw
/// in a way of its own. Throws a Refusal if an index is out of range or one of the arrays is too short.
Parts readParts(const osg::Geometry& geometry, const Slots& slots);

bool hasValuesPerSet(const Slots& slots);
bool isFullyIndexed(const osg::Geometry& geometry);
bool areAllSurfaces(const Parts& parts);

/// Turns surfaces into lists of triangles that keep their provoking vertex, and joins neighbouring lists: those of
/// different sets too, if acrossSets. Quads and polygons stay whole where the exposure would show their diagonals.
Parts triangulate(Parts parts, Exposure exposure, bool acrossSets);

/// The same, with all surfaces split. Flat quads keep their provoking vertex, at the cost of their diagonal.
Parts triangulateAll(Parts parts, Exposure exposure, bool acrossSets);

/// Gives vertices that are equal in all of the slots one number, in the order of first use, and drops the unused.
Mesh weld(Parts parts, const Slots& slots);

} // namespace osgUtil::mesh
