#include "ShelfPacking.h"

#include <algorithm>
#include <map>
#include <optional>

namespace osgUtil::passes
{
namespace
{

/// The tiles that have no place yet, by falling height and then falling width.
class TileStock
{
public:
    explicit TileStock(std::span<const Tile> tiles)
    {
        for (auto i = unsigned(tiles.size()); i-- > 0;) _tiles[tiles[i].height][tiles[i].width].push_back(i);
    }

    bool empty() const { return _tiles.empty(); }

    std::optional<unsigned> takeLargest(int mostWidth, int mostHeight)
    {
        for (auto row = _tiles.lower_bound(mostHeight); row != _tiles.end(); ++row)
        {
            const auto pile = row->second.lower_bound(mostWidth);
            if (pile == row->second.end()) continue;
            const unsigned tile = pile->second.back();
            pile->second.pop_back();
            if (pile->second.empty()) row->second.erase(pile);
            if (row->second.empty()) _tiles.erase(row);
            return tile;
        }
        return std::nullopt;
    }

private:
    std::map<int, std::map<int, std::vector<unsigned>, std::greater<>>, std::greater<>> _tiles;
};

/// Adds a shelf on top of the sheet. Its first tile sets its height.
bool addShelf(Sheet& sheet, TileStock& stock, std::span<Tile> tiles, int width, int room)
{
    const int y = sheet.height;
    int x = 0;
    while (const std::optional<unsigned> index = stock.takeLargest(width - x, room))
    {
        Tile& tile = tiles[*index];
        if (x == 0) room = tile.height;
        tile.x = x;
        tile.y = y;
        x += tile.width;
        sheet.tiles.push_back(*index);
    }
    if (x == 0) return false;
    sheet.width = std::max(sheet.width, x);
    sheet.height += room;
    return true;
}

} // namespace

std::vector<Sheet> packOnShelves(std::span<Tile> tiles, int width, int height)
{
    std::vector<Sheet> sheets;
    for (TileStock stock(tiles); !stock.empty();)
    {
        Sheet& sheet = sheets.emplace_back();
        while (addShelf(sheet, stock, tiles, width, height - sheet.height))
        {}
    }
    return sheets;
}

} // namespace osgUtil::passes
