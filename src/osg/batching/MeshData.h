#pragma once

#include "InstanceMaterial.h"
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
    /// Whether the inputs of an InstanceMaterial are free, and only its normal and colour can become current values.
    bool leavesRoomForMaterials() const
    {
        constexpr unsigned first = pipeline::VertexTexCoord0 + InstanceMaterial::firstUnit;
        return !(components[first] | components[first + 1] | components[first + 2] | components[first + 3]) &&
               overallSlots < 1u << pipeline::VertexTexCoord0;
    }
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
    Vec3f center;                     ///< of its box
    bool isFlat = false;              ///< all of it lies in one plane, or nearly
    bool hasQuads = false;            ///< they are split in a way that is wrong for flat shading
};

/// Nothing for a geometry that a batch could not draw exactly, or that is too large to gain from one.
std::optional<MeshData> flatten(const Geometry& geometry);

/// Changes when anything that flatten() reads is replaced or dirtied.
/// Unless the geometry is DYNAMIC, their next edit counts as a watched one.
std::uint64_t fingerprintOf(const Geometry& geometry);
} // namespace osg::batching
