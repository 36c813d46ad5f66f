#include "Meshopt.h"

#ifndef OSG_WITHOUT_MESHOPTIMIZER

#include <algorithm>
#include <meshoptimizer.h>

namespace osgUtil::mesh::meshopt
{

Indices numberEqualRows(std::vector<std::byte> rows, std::size_t rowSize)
{
    constexpr std::size_t widestStream = 256, mostStreams = 16;
    if (rows.empty()) return {};
    if (rowSize > widestStream * mostStreams) throw Refusal{"a vertex has more than 4096 bytes"};

    // meshoptimizer insists on whole triangles. Rows added at the end change no number.
    const std::size_t count = rows.size() / rowSize;
    rows.resize((count + 2) / 3 * 3 * rowSize);
    std::vector<meshopt_Stream> streams;
    for (std::size_t start = 0; start < rowSize; start += widestStream)
        streams.push_back({&rows[start], std::min(widestStream, rowSize - start), rowSize});
    Indices numbers(rows.size() / rowSize);
    meshopt_generateVertexRemapMulti(numbers.data(), nullptr, numbers.size(), numbers.size(), streams.data(),
                                     streams.size());
    numbers.resize(count);
    return numbers;
}

Indices rankByFirstUse(std::span<const Index> indices, std::size_t vertexCount)
{
    // Here too it wants whole triangles. Repeating the last index changes no rank.
    Indices padded;
    if (const std::size_t extra = indices.size() % 3)
    {
        padded.assign(indices.begin(), indices.end());
        padded.resize(indices.size() + 3 - extra, indices.back());
        indices = padded;
    }
    Indices ranks(vertexCount);
    meshopt_optimizeVertexFetchRemap(ranks.data(), indices.data(), indices.size(), vertexCount);
    return ranks;
}

Indices orderForCache(const Indices& triangles, std::size_t vertexCount, unsigned cacheSize)
{
    cacheSize = std::max(cacheSize, 3u);
    const auto missesOf = [&](const Indices& order) {
        return meshopt_analyzeVertexCache(order.data(), order.size(), vertexCount, cacheSize, 0, 0)
            .vertices_transformed;
    };
    Indices ordered(triangles.size());
    meshopt_optimizeVertexCacheFifo(ordered.data(), triangles.data(), triangles.size(), vertexCount, cacheSize);
    if (missesOf(ordered) < missesOf(triangles)) return ordered;
    return triangles;
}

Indices makeStrips(const Indices& triangles, std::size_t vertexCount, unsigned cacheSize)
{
    // The order that gives the longest strips is made for a cache of this size, and would thrash a smaller one.
    constexpr unsigned stripOrderCache = 16;
    Indices ordered(triangles.size());
    if (cacheSize < stripOrderCache)
        ordered = orderForCache(triangles, vertexCount, cacheSize);
    else
        meshopt_optimizeVertexCacheStrip(ordered.data(), triangles.data(), triangles.size(), vertexCount);

    Indices strips(meshopt_stripifyBound(ordered.size()));
    strips.resize(meshopt_stripify(strips.data(), ordered.data(), ordered.size(), vertexCount, noIndex));
    return strips;
}

Collapsed collapseEdges(const Indices& triangles, std::span<const osg::Vec3> positions, std::size_t targetTriangles,
                        float maximumError)
{
    if (targetTriangles >= triangles.size() / 3) return {triangles};

    // Errors are relative to the mesh's extent, and get squared: a thousand times the extent is as good as no limit.
    const float scale = meshopt_simplifyScale(positions[0].ptr(), positions.size(), sizeof(osg::Vec3));
    const float limit = scale > 0 ? std::clamp(maximumError / scale, 0.0f, 1000.0f) : 0;
    Collapsed result{Indices(triangles.size())};
    result.triangles.resize(meshopt_simplify(result.triangles.data(), triangles.data(), triangles.size(),
                                             positions[0].ptr(), positions.size(), sizeof(osg::Vec3),
                                             3 * targetTriangles, limit, meshopt_SimplifyLockBorder, &result.error));
    result.error *= scale;
    return result;
}

} // namespace osgUtil::mesh::meshopt

#else

namespace osgUtil::mesh::meshopt
{
namespace
{
[[noreturn]] void refuse() { throw Refusal{"osgUtil was built without meshoptimizer"}; }
} // namespace

Indices numberEqualRows(std::vector<std::byte>, std::size_t) { refuse(); }
Indices rankByFirstUse(std::span<const Index>, std::size_t) { refuse(); }
Indices orderForCache(const Indices&, std::size_t, unsigned) { refuse(); }
Indices makeStrips(const Indices&, std::size_t, unsigned) { refuse(); }
Collapsed collapseEdges(const Indices&, std::span<const osg::Vec3>, std::size_t, float) { refuse(); }

} // namespace osgUtil::mesh::meshopt

#endif
