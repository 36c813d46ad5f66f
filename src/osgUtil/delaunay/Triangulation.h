#pragma once

#include "PlaneGraph.h"

namespace osgUtil::delaunay
{

using Segment = std::array<Index, 2>;

/// The Delaunay triangulation of distinct points, sorted by isBefore, in O(n log n) time whatever they are.
PlaneGraph triangulate(std::span<const osg::Vec3> points);

/// Makes the segments edges of a triangulation, which stays as near to Delaunay's as they allow. A segment is split at
/// the points that lie on it. Returns those that were left out, from there on, because they cross an earlier one.
std::vector<Segment> enforce(PlaneGraph& graph, std::span<const Segment> segments);

/// Three corners for each, turning left.
mesh::Indices listTriangles(const PlaneGraph& graph);

} // namespace osgUtil::delaunay
