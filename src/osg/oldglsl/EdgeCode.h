// The built-in modes for expanded edges, as functions that go around a Program's own shaders. The ends of an edge are
// where the Program puts them. Its direction and facing come from gl_Vertex and the usual matrices.
#pragma once

#include "Target.h"
#include "Unit.h"

namespace osg::oldglsl
{
/// Stands in for gl_FrontFacing on the edges of polygons.
inline const std::string edgeFacesFront = "(osg_edge_frontFacing != 0)";

/// Whether the shaders leave room for the functions, and seem to place vertices as the functions assume.
bool suitsEdgeCode(std::span<const Unit> units);

/// Defines osg_placeEdge(inout vec4 clipPosition). It must follow the user's declarations, which may be its own too.
std::string edgePlacement(const pipeline::EdgeStyle& style);

/// Defines osg_coverEdge(inout vec4 color).
std::string edgeCoverage(const pipeline::EdgeStyle& style);
} // namespace osg::oldglsl
