#pragma once

#include "Mesh.h"

// All that is asked of meshoptimizer. In a build without it, each function throws a Refusal.
namespace osgUtil::mesh::meshopt
{

/// Numbers rows of bytes in order, and gives equal rows one number. The row size is a multiple of 4.
Indices numberEqualRows(std::vector<std::byte> rows, std::size_t rowSize);

/// The place of each vertex in the order of first use, or noIndex.
Indices rankByFirstUse(std::span<const Index> indices, std::size_t vertexCount);

/// The triangles, each with its corners unturned, in an order that misses the cache no more often than before.
Indices orderForCache(const Indices& triangles, std::size_t vertexCount, unsigned cacheSize);

/// Strips, with noIndex between them.
Indices makeStrips(const Indices& triangles, std::size_t vertexCount, unsigned cacheSize);

struct Collapsed
{
    Indices triangles;
    float error = 0; ///< in the units of the positions
};

/// Stops at the target or the error, whichever comes first. Open borders stay.
Collapsed collapseEdges(const Indices& triangles, std::span<const osg::Vec3> positions, std::size_t targetTriangles,
                        float maximumError);

} // namespace osgUtil::mesh::meshopt
