#include "Collapsing.h"

#include "Meshopt.h"
#include "Numbering.h"

#include <algorithm>
#include <set>

namespace osgUtil::mesh
{

unsigned countTriangles(const Parts& parts)
{
    std::size_t corners = 0;
    for (const Part& part : parts)
        if (part.mode == GL_TRIANGLES) corners += part.indices.size();
    return unsigned(corners / 3);
}

Collapser::Collapser(const Parts& parts, const Positions& positions, const Positions& pinned)
    : _triangles(countTriangles(parts))
{
    const std::set<osg::Vec3d> pins(pinned.begin(), pinned.end());
    for (const Part& part : parts)
    {
        Patch& patch = _patches.emplace_back(Patch{part, {}, {}});
        patch.origins = numberByFirstUse(patch.part.indices);

        // Relative to a vertex, a model far from the origin keeps its detail as floats.
        const osg::Vec3d& base = positions[patch.origins[0]];
        for (Index vertex : patch.origins) patch.positions.emplace_back(positions[vertex] - base);

        // meshoptimizer never moves a position that has three or more vertices.
        for (Index vertex : patch.origins)
            if (pins.contains(positions[vertex]))
                patch.positions.insert(patch.positions.end(), 2, positions[vertex] - base);
    }
}

Collapser::Attempt Collapser::attempt(unsigned targetTriangles, float maximumError) const
{
    Attempt result;
    for (const Patch& patch : _patches)
    {
        meshopt::Collapsed collapsed{patch.part.indices};
        if (patch.part.mode == GL_TRIANGLES)
        {
            const std::size_t share = std::uint64_t(targetTriangles) * (patch.part.indices.size() / 3) / _triangles;
            collapsed = meshopt::collapseEdges(patch.part.indices, patch.positions, share, maximumError);
        }
        translate(collapsed.triangles, patch.origins);
        if (!collapsed.triangles.empty())
            result.parts.push_back(patch.part.with(patch.part.mode, std::move(collapsed.triangles)));
        result.error = std::max(result.error, collapsed.error);
    }
    result.triangles = countTriangles(result.parts);
    return result;
}

} // namespace osgUtil::mesh
