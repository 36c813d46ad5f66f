#pragma once

#include "Mesh.h"

namespace osgUtil::mesh
{

/// Renumbers vertices from 0 as they are first used, and returns the old number for each new one. The cost depends on
/// the number of indices, however large the arrays that they point into.
Indices numberByFirstUse(std::span<Index> indices);
Indices numberByFirstUse(Parts& parts);

/// For numbers that first appear in rising order from 0: where each first appears.
Indices firstAppearances(std::span<const Index> numbers);

/// As meshopt::numberEqualRows, and in time that stays linear when the rows outgrow the cache.
Indices numberEqualRows(std::vector<std::byte> rows, std::size_t rowSize);

/// The same number for vertices at the same position, first appearing in rising order from 0.
Indices numberPlaces(Positions positions);

} // namespace osgUtil::mesh
