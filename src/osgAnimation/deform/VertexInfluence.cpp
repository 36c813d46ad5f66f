#include <osgAnimation/VertexInfluence>

#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>

#include <algorithm>
#include <set>

namespace osgAnimation
{
namespace
{
using BoneNames = std::set<std::string>;

void collectNames(const VertexInfluenceMap& influences, BoneNames& names)
{
    for (const auto& [name, influence] : influences)
        if (!influence.empty()) names.insert(name);
}

struct InfluenceFinder : osg::NodeVisitor
{
    InfluenceFinder() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) { setNodeMaskOverride(~0u); }

    void apply(osg::Geometry& geometry) override
    {
        const auto* rig = dynamic_cast<const RigGeometry*>(&geometry);
        if (rig && rig->getInfluenceMap()) collectNames(*rig->getInfluenceMap(), names);
    }

    BoneNames names;
};

void pruneBones(osg::Group& parent, const BoneNames& used)
{
    for (unsigned i = parent.getNumChildren(); i-- > 0;)
    {
        auto* bone = dynamic_cast<Bone*>(parent.getChild(i));
        if (!bone) continue;
        pruneBones(*bone, used);
        if (bone->getNumChildren() == 0 && !used.contains(bone->getName())) parent.removeChild(i);
    }
}
} // namespace

VertexInfluenceMap::VertexInfluenceMap() = default;

VertexInfluenceMap::VertexInfluenceMap(const VertexInfluenceMap& other, const osg::CopyOp& copyop)
    : std::map<std::string, VertexInfluence>(other), osg::Object(other, copyop)
{}

void VertexInfluenceMap::normalize(unsigned int vertexCount)
{
    std::map<unsigned, float> sums;
    for (const auto& entry : *this)
        for (const auto& [vertex, weight] : entry.second) sums[vertex] += weight;
    for (auto& entry : *this)
        for (auto& [vertex, weight] : entry.second)
            if (vertex < vertexCount && sums[vertex] > 0) weight /= sums[vertex];
}

void VertexInfluenceMap::cullInfluenceCountPerVertex(unsigned int mostBones, float leastWeight, bool renormalize)
{
    using Claim = std::pair<float, VertexInfluence*>;
    std::map<unsigned, std::vector<Claim>> claims;
    for (auto& [name, influence] : *this)
    {
        for (const auto& [vertex, weight] : influence)
            if (weight > leastWeight) claims[vertex].emplace_back(weight, &influence);
        influence.clear();
    }
    for (auto& [vertex, list] : claims)
    {
        std::ranges::stable_sort(list, std::greater(), &Claim::first);
        list.resize(std::min<std::size_t>(list.size(), mostBones));
        for (const auto& [weight, influence] : list) influence->emplace_back(vertex, weight);
    }
    std::erase_if(*this, [](const value_type& entry) { return entry.second.empty(); });
    if (renormalize) normalize(~0u);
}

void VertexInfluenceMap::computePerVertexInfluenceList(std::vector<BoneWeightList>& perVertex,
                                                       unsigned int vertexCount) const
{
    perVertex.assign(vertexCount, {});
    for (const auto& [name, influence] : *this)
        for (const auto& [vertex, weight] : influence)
            if (vertex < vertexCount) perVertex[vertex].emplace_back(name, weight);
}

void VertexInfluenceMap::computeMinimalVertexGroupList(std::vector<VertexGroup>& groups, unsigned int vertexCount) const
{
    std::vector<BoneWeightList> perVertex;
    computePerVertexInfluenceList(perVertex, vertexCount);
    std::map<BoneWeightList, std::size_t> places;
    groups.clear();
    for (unsigned vertex = 0; vertex < vertexCount; ++vertex)
    {
        const auto [place, isNew] = places.emplace(perVertex[vertex], groups.size());
        if (isNew) groups.emplace_back().setBoneWeights(perVertex[vertex]);
        groups[place->second].vertIDs().push_back(vertex);
    }
}

void VertexInfluenceMap::removeUnexpressedBones(Skeleton& skeleton) const
{
    InfluenceFinder finder;
    skeleton.accept(finder);
    collectNames(*this, finder.names);
    pruneBones(skeleton, finder.names);
}
} // namespace osgAnimation
