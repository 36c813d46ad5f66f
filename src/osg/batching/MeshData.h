#pragma once

#include "osg/pipeline/FixedFunctionState.h"

#include <optional>
#include <vector>

namespace osg
{
class Geometry;
}

namespace osg::batching
{
/// Interleaved floats. Meshes can share a draw call only if their layouts are equal.
struct VertexLayout
{
    std::array<std::uint8_t, pipeline::VertexSlotCount> components{}; ///< 0 for a slot that has no array
    std::uint16_t overallSlots = 0; ///< as bits: those with one value for the mesh, which is repeated in each vertex

    unsigned floatsPerVertex() const;
    // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 in the generated comparison for a pointer
    auto operator<=>(const VertexLayout&) const = default;
};

/// A Geometry as one list of triangles.
struct MeshData
{
    VertexLayout layout;
    std::uint32_t vertexCount = 0;
    std::vector<float> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Vec4f> overallValues; ///< in order of slot
    bool hasQuads = false;            ///< they are split in a way that is wrong for flat shading
};

/// Nothing for a geometry that a batch could not draw exactly, or that is too large to gain from one.
std::optional<MeshData> flatten(const Geometry& geometry);

/// Changes when anything that flatten() reads is replaced or dirtied.
std::uint64_t fingerprintOf(const Geometry& geometry);
} // namespace osg::batching
