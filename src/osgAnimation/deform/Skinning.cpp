#include "Skinning.h"

#include <algorithm>
#include <numeric>

namespace osgAnimation::skinning
{
namespace
{
Lanes lesser(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes greater(Lanes a, Lanes b) { return a > b ? a : b; }
osg::Vec3 asVec3(Lanes lanes) { return {lanes[0], lanes[1], lanes[2]}; }

Lanes turned(const osg::Vec3& v, const Affine& matrix)
{
    return v.x() * matrix.x + v.y() * matrix.y + v.z() * matrix.z;
}

void normalize(std::vector<Weight>& weights, std::uint32_t idleBone)
{
    constexpr float leastSum = 1e-4f;
    std::erase_if(weights, [](const Weight& weight) { return weight.share == 0 || !std::isfinite(weight.share); });
    float sum = 0;
    for (const Weight& weight : weights) sum += weight.share;
    for (Weight& weight : weights) weight.share /= sum;
    if (sum < leastSum || !std::isfinite(sum)) weights = {{idleBone, 1}};
}

/// Short lists come first, so that the loop which blends them keeps its length for long.
bool precedes(const std::vector<Weight>& a, const std::vector<Weight>& b)
{
    const auto key = [](const Weight& weight) { return std::pair(weight.bone, weight.share); };
    return a.size() != b.size() ? a.size() < b.size() : std::ranges::lexicographical_compare(a, b, {}, key, key);
}

Affine blend(std::span<const Weight> weights, std::span<const Affine> bones)
{
    Affine sum{};
    for (const auto [index, share] : weights)
    {
        const Affine& bone = bones[index];
        sum = {sum.x + share * bone.x, sum.y + share * bone.y, sum.z + share * bone.z,
               sum.origin + share * bone.origin};
    }
    return sum;
}

osg::BoundingBox poseVertices(const Weights& weights, std::span<const Affine> bones, Mesh rest, osg::Vec3* positions,
                              osg::Vec3* normals)
{
    thread_local std::vector<Affine> scratch;
    const std::size_t groupCount = weights.groupCount();
    if (scratch.size() < groupCount) scratch.resize(groupCount);
    Affine* const blended = scratch.data();
    for (std::size_t group = 0; group < groupCount; ++group) blended[group] = blend(weights.ofGroup(group), bones);

    // The vertices go in their own order, so that all four arrays are streamed.
    const std::uint32_t* const groups = weights.groupOfVertex.data();
    Lanes low = Lanes{} + FLT_MAX, high = -low;
    for (std::size_t i = 0; i < rest.positions.size(); ++i)
    {
        const Affine matrix = blended[groups[i]];
        const Lanes position = turned(rest.positions[i], matrix) + matrix.origin;
        low = lesser(position, low);
        high = greater(position, high);
        positions[i] = asVec3(position);
        if (!rest.normals.empty()) normals[i] = asVec3(turned(rest.normals[i], matrix));
    }
    return {asVec3(low), asVec3(high)};
}

#if defined(__x86_64__)
/// AVX spreads a coordinate over the lanes as it loads it. The results are the same to the last bit.
[[gnu::target("avx"), gnu::flatten]] osg::BoundingBox poseWithAvx(const Weights& weights, std::span<const Affine> bones,
                                                                  Mesh rest, osg::Vec3* positions, osg::Vec3* normals)
{
    return poseVertices(weights, bones, rest, positions, normals);
}
#endif
} // namespace

Weights groupWeights(std::vector<std::vector<Weight>> perVertex, std::uint32_t idleBone)
{
    for (std::vector<Weight>& list : perVertex) normalize(list, idleBone);
    std::vector<std::uint32_t> order(perVertex.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return precedes(perVertex[a], perVertex[b]); });

    Weights weights;
    weights.groupOfVertex.resize(order.size());
    for (std::size_t i = 0; i < order.size(); ++i)
    {
        const std::vector<Weight>& list = perVertex[order[i]];
        if (i == 0 || precedes(perVertex[order[i - 1]], list))
        {
            weights.all.insert(weights.all.end(), list.begin(), list.end());
            weights.groupStarts.push_back(std::uint32_t(weights.all.size()));
        }
        weights.groupOfVertex[order[i]] = std::uint32_t(weights.groupCount() - 1);
    }
    return weights;
}

osg::BoundingBox pose(const Weights& weights, std::span<const Affine> bones, Mesh rest, osg::Vec3* positions,
                      osg::Vec3* normals)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx")) return poseWithAvx(weights, bones, rest, positions, normals);
#endif
    return poseVertices(weights, bones, rest, positions, normals);
}

std::vector<osg::BoundingBox> boxesOfBones(const Weights& weights, std::size_t boneCount,
                                           std::span<const osg::Vec3> positions)
{
    std::vector<osg::BoundingBox> boxes(boneCount);
    for (std::size_t i = 0; i < positions.size(); ++i)
        for (const Weight& weight : weights.ofVertex(i)) boxes[weight.bone].expandBy(positions[i]);
    return boxes;
}

osg::BoundingBox moved(const osg::BoundingBox& box, const Affine& matrix)
{
    const auto size = [](Lanes lanes) { return greater(lanes, -lanes); };
    const Lanes centre = turned(box.center(), matrix) + matrix.origin;
    const Affine sizes{size(matrix.x), size(matrix.y), size(matrix.z), Lanes{}};
    const Lanes reach = turned((box._max - box._min) / 2, sizes);
    return {asVec3(centre - reach), asVec3(centre + reach)};
}
} // namespace osgAnimation::skinning
