#pragma once

#include <span>
#include <vector>

namespace osgUtil::passes
{

struct Tile
{
    int width = 0, height = 0;
    int x = 0, y = 0;
};

struct Sheet
{
    /// Of the part that is used.
    int width = 0, height = 0;
    std::vector<unsigned> tiles;
};

/// Gives each tile a place on a sheet of the given size, which none may exceed. Tiles go on shelves, tallest first,
/// and smaller ones fill the ends of shelves and the tops of sheets.
std::vector<Sheet> packOnShelves(std::span<Tile> tiles, int width, int height);

} // namespace osgUtil::passes
