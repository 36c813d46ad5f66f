#include "TileHeights.h"

#include "osgTerrain/layers/LayerData.h"
#include "osgTerrain/tiles/Neighbourhood.h"

#include <osgTerrain/Terrain>

#include <cmath>

namespace osgTerrain
{
namespace
{
/// A tile with no heights still has to bend round a globe.
constexpr int flatResolution = 20;
constexpr int coarsestResolution = 16;
/// Keeps a wild sample ratio from asking for all the memory.
constexpr int finestAddedResolution = 1024;

int resampled(int points, float ratio)
{
    const float wanted = ratio > 0 ? points * std::sqrt(ratio) : 0;
    return static_cast<int>(std::clamp<float>(wanted, coarsestResolution, std::max(points, finestAddedResolution)));
}

/// The first and last step to the tiles that hold a point, along one axis.
std::pair<int, int> stepsTo(int index, int points)
{
    const int last = points - 1;
    return {index <= 0 ? -1 : index > last, index >= last ? 1 : -(index < 0)};
}
} // namespace

TileHeights::TileHeights(TerrainTile& tile)
    : _layer(resolved(tile.getElevationLayer())), _columns(_layer ? _layer->getNumColumns() : flatResolution),
      _rows(_layer ? _layer->getNumRows() : flatResolution)
{
    _layers[1][1] = _layer;
    Terrain* terrain = tile.getTerrain();
    if (!terrain) return;

    if (terrain->getSampleRatio() != 1 && std::min(_columns, _rows) > coarsestResolution)
    {
        _columns = resampled(_columns, terrain->getSampleRatio());
        _rows = resampled(_rows, terrain->getSampleRatio());
    }
    if (!terrain->getEqualizeBoundaries() || !tile.getTileID().valid()) return;
    for (const Direction& direction : directions)
    {
        const osg::ref_ptr<TerrainTile> next = terrain->getRefTile(direction.from(tile.getTileID()));
        _neighbours[direction.y + 1][direction.x + 1] = next;
        _layers[direction.y + 1][direction.x + 1] = next ? resolved(next->getElevationLayer()) : nullptr;
    }
}

std::optional<float> TileHeights::sample(const Layer* layer, int i, int j) const
{
    if (!layer) return {};
    float height = 0;
    const bool fits = int(layer->getNumColumns()) == _columns && int(layer->getNumRows()) == _rows;
    const bool found =
        fits ? layer->getValidValue(i, j, height) : layer->getInterpolatedValidValue(localX(i), localY(j), height);
    return found && std::isfinite(height) ? std::optional(height) : std::nullopt;
}

std::optional<float> TileHeights::at(int i, int j) const
{
    if (i >= 0 && i < _columns && j >= 0 && j < _rows)
    {
        const std::optional<float> own = _layer ? sample(_layer, i, j) : 0.0f;
        if (!own || !_layer || (i > 0 && i < _columns - 1 && j > 0 && j < _rows - 1)) return own;
    }

    const auto [firstX, lastX] = stepsTo(i, _columns);
    const auto [firstY, lastY] = stepsTo(j, _rows);
    double sum = 0;
    int count = 0;
    for (int y = firstY; y <= lastY; ++y)
        for (int x = firstX; x <= lastX; ++x)
            if (const auto height = sample(_layers[y + 1][x + 1], i - x * (_columns - 1), j - y * (_rows - 1)))
            {
                sum += *height;
                ++count;
            }
    return count > 0 ? std::optional<float>(sum / count) : std::nullopt;
}
} // namespace osgTerrain
