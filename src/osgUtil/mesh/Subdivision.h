#pragma once

#include "Mesh.h"

#include <functional>

namespace osgUtil::mesh
{

/// Is asked before each step, with the length of the edge and the number of triangles so far.
using GoOnHalving = std::function<bool(float length, unsigned triangles)>;

/// Halves the longest edge of the TRIANGLES parts again and again, in every triangle that has it, so that no cracks
/// open. There is a position for each vertex of the mesh.
void halveLongestEdges(Mesh& mesh, const Positions& positions, const GoOnHalving& goOn);

} // namespace osgUtil::mesh
