#pragma once

#include <osgTerrain/TerrainTile>

namespace osgTerrain
{
/// The way to one of the eight tiles around another.
struct Direction
{
    int x, y;
    /// The part of that tile which touches the one in the middle.
    int facingPart;

    TileID from(const TileID& id) const
    {
        // A file may hold any number, and only unsigned sums may wrap.
        return {id.level, static_cast<int>(unsigned(id.x) + x), static_cast<int>(unsigned(id.y) + y)};
    }
};

constexpr Direction directions[] = {
    {-1, -1, TerrainTile::TOP_RIGHT_CORNER_DIRTY}, {0, -1, TerrainTile::TOP_EDGE_DIRTY},
    {1, -1, TerrainTile::TOP_LEFT_CORNER_DIRTY},   {-1, 0, TerrainTile::RIGHT_EDGE_DIRTY},
    {1, 0, TerrainTile::LEFT_EDGE_DIRTY},          {-1, 1, TerrainTile::BOTTOM_RIGHT_CORNER_DIRTY},
    {0, 1, TerrainTile::BOTTOM_EDGE_DIRTY},        {1, 1, TerrainTile::BOTTOM_LEFT_CORNER_DIRTY}};
} // namespace osgTerrain
