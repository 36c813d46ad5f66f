#include "GridMesh.h"

#include <algorithm>
#include <array>

namespace osgTerrain
{
namespace
{
/// The vertices round the edge, counter-clockwise.
std::vector<VertexIndex> rimOf(const VertexGrid& grid)
{
    const int right = grid.columns - 1, top = grid.rows - 1;
    std::vector<VertexIndex> rim;
    rim.reserve(2 * std::size_t(right + top));
    for (int i = 0; i < right; ++i) rim.push_back(grid.at(i, 0));
    for (int j = 0; j < top; ++j) rim.push_back(grid.at(right, j));
    for (int i = right; i > 0; --i) rim.push_back(grid.at(i, top));
    for (int j = top; j > 0; --j) rim.push_back(grid.at(0, j));
    return rim;
}

/// The corners are counter-clockwise from the lower left.
void addCell(std::array<VertexIndex, 4> corners, std::span<const osg::Vec3> normals,
             std::vector<VertexIndex>& triangles)
{
    const auto [a, b, c, d] = corners;
    if (const auto missing = std::ranges::count(corners, noVertex); missing > 0)
    {
        if (missing == 1) std::ranges::remove_copy(corners, std::back_inserter(triangles), noVertex);
        return;
    }
    const bool rises = normals.empty() || normals[a] * normals[c] > normals[b] * normals[d];
    for (const VertexIndex corner : {d, a, rises ? c : b, rises ? a : d, b, c}) triangles.push_back(corner);
}
} // namespace

void addSurface(const VertexGrid& grid, std::span<const osg::Vec3> normals, std::vector<VertexIndex>& triangles)
{
    triangles.reserve(triangles.size() + 6 * grid.vertices.size() + 12 * std::size_t(grid.columns + grid.rows));
    for (int j = 1; j < grid.rows; ++j)
        for (int i = 1; i < grid.columns; ++i)
            addCell({grid.at(i - 1, j - 1), grid.at(i, j - 1), grid.at(i, j), grid.at(i - 1, j)}, normals, triangles);
}

std::vector<VertexIndex> addSkirt(const VertexGrid& grid, VertexIndex firstNew, std::vector<VertexIndex>& triangles)
{
    const std::vector<VertexIndex> upper = rimOf(grid);
    std::vector<VertexIndex> lower, sources;
    for (const VertexIndex vertex : upper)
    {
        lower.push_back(vertex == noVertex ? noVertex : firstNew++);
        if (vertex != noVertex) sources.push_back(vertex);
    }
    for (std::size_t left = 0; left < upper.size(); ++left)
        if (const std::size_t right = (left + 1) % upper.size(); upper[left] != noVertex && upper[right] != noVertex)
            addCell({lower[left], lower[right], upper[right], upper[left]}, {}, triangles);
    return sources;
}

void reverseWinding(std::span<VertexIndex> triangles)
{
    for (std::size_t first = 0; first + 2 < triangles.size(); first += 3)
        std::swap(triangles[first], triangles[first + 1]);
}
} // namespace osgTerrain
