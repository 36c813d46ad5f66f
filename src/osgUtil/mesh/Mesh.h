#pragma once

#include <osg/GL>
#include <osg/Vec3>
#include <osg/Vec3d>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace osgUtil::mesh
{

using Index = std::uint32_t;
using Indices = std::vector<Index>;
using Positions = std::vector<osg::Vec3d>;

constexpr Index noIndex = ~Index(0);

/// Thrown, with the cause, to leave a Geometry as it is. The tools catch it: applications never see it.
struct Refusal
{
    std::string cause;
};

/// What the state on any path to a Geometry may make visible of how its surfaces are put together.
struct Exposure
{
    bool provokingVertex = false;
    bool edges = false;
    bool numbers = false; ///< of vertices or primitives
};

/// One draw call.
struct Part
{
    GLenum mode = GL_TRIANGLES;
    Indices indices;
    unsigned source = 0; ///< the primitive set that gives it a name and per-set values
    int instances = 0;
    bool isSource = false; ///< that set itself is to be drawn, and the indices mean nothing

    static Part keeping(unsigned set) { return {GL_TRIANGLES, {}, set, 0, true}; }
    Part with(GLenum otherMode, Indices otherIndices) const
    {
        return {otherMode, std::move(otherIndices), source, instances};
    }
};
using Parts = std::vector<Part>;

/// A vertex made from earlier ones. The weights add up to 1.
struct Blend
{
    std::array<Index, 4> from{};
    std::array<float, 4> weights{1, 0, 0, 0};
    Index shadedLike = noIndex; ///< if given, this vertex's colours and normal are taken instead
};

/// What a Geometry is to become. Tools work this out on any thread, and store() carries it out.
struct Mesh
{
    Parts parts;
    std::optional<Indices> origins; ///< the Geometry's vertex for each of ours; none if they stay as they are
    std::vector<Blend> added;       ///< numbered on from those
    std::vector<osg::Vec3> normals; ///< if any, one for each vertex
};

constexpr bool isSurface(GLenum mode) { return mode >= GL_TRIANGLES && mode <= GL_POLYGON; }

/// Replaces each index by its entry in the table.
inline void translate(std::span<Index> indices, std::span<const Index> table)
{
    for (Index& index : indices) index = table[index];
}

/// The same for both directions.
constexpr std::uint64_t edgeKey(Index a, Index b)
{
    return a < b ? std::uint64_t(a) << 32 | b : std::uint64_t(b) << 32 | a;
}

} // namespace osgUtil::mesh
