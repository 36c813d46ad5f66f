// Linear blend skinning as plain functions, which know nothing of the scene graph.
#pragma once

#include <osg/BoundingBox>

#include <cstdint>
#include <span>
#include <vector>

namespace osgAnimation::skinning
{
using Lanes = float __attribute__((vector_size(16)));

/// The rows of a matrix that multiplies points from the right. The last lane of each is unused.
struct Affine
{
    Lanes x, y, z, origin;
};

struct Weight
{
    std::uint32_t bone;
    float share;
};

/// The weights of a mesh. Vertices that have the same ones form a group, whose matrix is blended once.
struct Weights
{
    std::span<const Weight> ofGroup(std::size_t group) const
    {
        return {all.data() + groupStarts[group], all.data() + groupStarts[group + 1]};
    }
    std::span<const Weight> ofVertex(std::size_t vertex) const { return ofGroup(groupOfVertex[vertex]); }
    std::size_t groupCount() const { return groupStarts.size() - 1; }

    std::vector<std::uint32_t> groupOfVertex;
    std::vector<std::uint32_t> groupStarts{0};
    std::vector<Weight> all;
};

/// Makes each vertex's shares add up to 1. Where they cannot, the vertex follows `idleBone` alone.
Weights groupWeights(std::vector<std::vector<Weight>> perVertex, std::uint32_t idleBone);

struct Mesh
{
    std::span<const osg::Vec3> positions, normals;
};

/// Writes as many positions and normals as `rest` has: one for each vertex of the weights, or no normals at all. They
/// may be written over those of `rest`. Returns the box around the positions.
osg::BoundingBox pose(const Weights& weights, std::span<const Affine> bones, Mesh rest, osg::Vec3* positions,
                      osg::Vec3* normals);

/// For each bone, the box around the positions that it moves.
std::vector<osg::BoundingBox> boxesOfBones(const Weights& weights, std::size_t boneCount,
                                           std::span<const osg::Vec3> positions);

osg::BoundingBox moved(const osg::BoundingBox& box, const Affine& matrix);
} // namespace osgAnimation::skinning
