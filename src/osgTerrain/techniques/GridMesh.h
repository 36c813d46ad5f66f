#pragma once

#include <osg/Vec3>

#include <cstdint>
#include <span>
#include <vector>

namespace osgTerrain
{
using VertexIndex = std::uint32_t;
constexpr VertexIndex noVertex = ~VertexIndex(0);

/// Which vertex stands at each point of a grid, row by row from the bottom. A hole has noVertex.
struct VertexGrid
{
    int columns = 0, rows = 0;
    std::vector<VertexIndex> vertices;

    VertexIndex at(int i, int j) const { return vertices[std::size_t(j) * columns + i]; }
};

/// Adds two counter-clockwise triangles for each cell, or one if a corner is missing. With normals, a cell is split
/// between the corners that face most alike, so that the edge follows a ridge or a valley.
void addSurface(const VertexGrid& grid, std::span<const osg::Vec3> normals, std::vector<VertexIndex>& triangles);

/// Adds walls that face outwards, below the grid's edges. Their lower vertices are numbered from `firstNew`; the
/// result has the vertex that each hangs from.
std::vector<VertexIndex> addSkirt(const VertexGrid& grid, VertexIndex firstNew, std::vector<VertexIndex>& triangles);

void reverseWinding(std::span<VertexIndex> triangles);
} // namespace osgTerrain
