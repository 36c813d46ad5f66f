#include "Numbering.h"

#include "Meshopt.h"

#include <algorithm>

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

} // namespace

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
    return meshopt::numberEqualRows({bytes.begin(), bytes.end()}, sizeof(osg::Vec3d));
}

} // namespace osgUtil::mesh
