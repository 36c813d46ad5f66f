#pragma once

#include <osgTerrain/TerrainTile>

#include <optional>

namespace osgTerrain
{
/// A tile's heights at the resolution of its mesh, before the vertical scale.
///
/// If the Terrain equalizes boundaries, a point on an edge has the mean height of all the tiles that meet there, and
/// the grid goes on for one point into the neighbours. Each of those tiles then finds the same heights and normals.
class TileHeights
{
public:
    explicit TileHeights(TerrainTile& tile);

    int columns() const { return _columns; }
    int rows() const { return _rows; }
    double localX(int i) const { return i / (_columns - 1.0); }
    double localY(int j) const { return j / (_rows - 1.0); }

    /// From -1 to columns() and rows(). Empty in a hole, and where there is no neighbour.
    std::optional<float> at(int i, int j) const;

    /// Null if there is none, or if boundaries are not equalized. Each step is -1, 0 or 1.
    TerrainTile* neighbour(int stepX, int stepY) const { return _neighbours[stepY + 1][stepX + 1].get(); }

private:
    std::optional<float> sample(const Layer* layer, int i, int j) const;

    const Layer* _layer;
    int _columns, _rows;
    osg::ref_ptr<TerrainTile> _neighbours[3][3];
    const Layer* _layers[3][3] = {};
};
} // namespace osgTerrain
