#include "Numbering.h"

#include "Meshopt.h"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace osgUtil::mesh
{
namespace
{

/// Closes the gaps between the numbers in use, and returns those numbers.
Indices closeGaps(std::span<Index> indices)
{
    Indices used(indices.begin(), indices.end());
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (Index& index : indices) index = Index(std::lower_bound(used.begin(), used.end(), index) - used.begin());
    return used;
}

/// The rows' places, in lots such that equal rows are in the same one.
std::vector<Indices> dealIntoLots(std::span<const std::byte> rows, std::size_t rowSize, std::size_t lotCount)
{
    std::vector<Indices> lots(lotCount);
    for (std::size_t row = 0; row < rows.size() / rowSize; ++row)
    {
        const std::string_view bytes(reinterpret_cast<const char*>(&rows[row * rowSize]), rowSize);
        lots[std::hash<std::string_view>()(bytes) % lotCount].push_back(Index(row));
    }
    return lots;
}

} // namespace

Indices numberEqualRows(std::vector<std::byte> rows, std::size_t rowSize)
{
    constexpr std::size_t bytesPerLot = 1 << 19;
    if (rows.size() < 4 * bytesPerLot) return meshopt::numberEqualRows(std::move(rows), rowSize);

    // First each row gets the place of the earliest that equals it.
    Indices numbers(rows.size() / rowSize);
    for (const Indices& lot : dealIntoLots(rows, rowSize, rows.size() / bytesPerLot))
    {
        std::vector<std::byte> own(lot.size() * rowSize);
        for (std::size_t i = 0; i < lot.size(); ++i) std::memcpy(&own[i * rowSize], &rows[lot[i] * rowSize], rowSize);
        const Indices within = meshopt::numberEqualRows(std::move(own), rowSize), firsts = firstAppearances(within);
        for (std::size_t i = 0; i < lot.size(); ++i) numbers[lot[i]] = lot[firsts[within[i]]];
    }
    Index next = 0;
    for (Index row = 0; row < numbers.size(); ++row)
        numbers[row] = numbers[row] == row ? next++ : numbers[numbers[row]];
    return numbers;
}

Indices numberByFirstUse(std::span<Index> indices)
{
    if (indices.empty()) return {};
    std::size_t range = std::size_t(1) + *std::max_element(indices.begin(), indices.end());

    // Many small meshes may share one huge array, and a table of its size for each would take quadratic time.
    Indices used;
    if (range / 16 > indices.size())
    {
        used = closeGaps(indices);
        range = used.size();
    }

    const Indices ranks = meshopt::rankByFirstUse(indices, range);
    Indices origins(range - std::count(ranks.begin(), ranks.end(), noIndex));
    for (Index vertex = 0; vertex < range; ++vertex)
        if (ranks[vertex] != noIndex) origins[ranks[vertex]] = used.empty() ? vertex : used[vertex];
    translate(indices, ranks);
    return origins;
}

Indices numberByFirstUse(Parts& parts)
{
    if (parts.size() == 1) return numberByFirstUse(parts[0].indices);

    Indices all;
    for (const Part& part : parts) all.insert(all.end(), part.indices.begin(), part.indices.end());
    Indices origins = numberByFirstUse(all);
    auto next = all.begin();
    for (Part& part : parts)
        for (Index& index : part.indices) index = *next++;
    return origins;
}

Indices firstAppearances(std::span<const Index> numbers)
{
    Indices firsts;
    for (Index i = 0; i < numbers.size(); ++i)
        if (numbers[i] == firsts.size()) firsts.push_back(i);
    return firsts;
}

Indices numberPlaces(Positions positions)
{
    // Bytes are compared, and adding 0 turns -0 into 0.
    for (osg::Vec3d& position : positions) position += osg::Vec3d();
    const auto bytes = std::as_bytes(std::span(positions));
    return numberEqualRows({bytes.begin(), bytes.end()}, sizeof(osg::Vec3d));
}

} // namespace osgUtil::mesh
