#include "Skin.h"

#include "osg/nodes/Describe.h"
#include "osg/util/WarnOnce.h"

#include <osgAnimation/BoneMapVisitor>

#include <algorithm>

namespace osgAnimation
{
namespace
{
constexpr skinning::Affine unmoved{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};

skinning::Affine affineOf(const osg::Matrix& m)
{
    const auto row = [&](int i) {
        return skinning::Lanes{float(m(i, 0)), float(m(i, 1)), float(m(i, 2)), float(m(i, 3))};
    };
    return {row(0), row(1), row(2), row(3)};
}

std::size_t vertexCountOf(const RigGeometry& rig)
{
    return rig.getSourceGeometry() ? pointsOf(rig.getSourceGeometry()->getVertexArray()).size() : 0;
}

void warnOfInfluence(const RigGeometry& rig, const std::string& bone, const std::string& cause)
{
    osg::warnOnce(osg::nodes::describe(rig) + " ignores weights of the bone \"" + bone + "\": " + cause + '.');
}
} // namespace

bool canBeSkinned(const RigGeometry& rig)
{
    if (!rig.getSourceGeometry()) return refusePose(rig, "it has no source geometry");
    if (vertexCountOf(rig) == 0) return refusePose(rig, "its source geometry has no Vec3Array of vertices");
    return rig.getInfluenceMap() || refusePose(rig, "it has no influence map");
}

BoneMap bonesOf(const Skeleton& skeleton)
{
    BoneMapVisitor finder;
    finder.setNodeMaskOverride(~0u);
    const_cast<Skeleton&>(skeleton).accept(finder);
    return finder.getBoneMap();
}

osg::ref_ptr<Skin> Skin::of(const RigGeometry& rig, const BoneMap& bones)
{
    return canBeSkinned(rig) ? new Skin(rig, bones) : nullptr;
}

Skin::Skin(const RigGeometry& rig, const BoneMap& bones)
    : _source(rig.getSourceGeometry()), _influences(rig.getInfluenceMap()), _skeleton(rig.getSkeleton())
{
    std::vector<std::vector<skinning::Weight>> perVertex(vertexCountOf(rig));
    for (const auto& [name, influence] : *_influences)
    {
        const auto bone = bones.find(name);
        if (bone == bones.end())
        {
            warnOfInfluence(rig, name, "the skeleton has none of that name");
            _missingBones.push_back(name);
            continue;
        }
        std::size_t strays = 0;
        for (const auto& [vertex, share] : influence)
        {
            strays += vertex >= perVertex.size();
            if (vertex < perVertex.size()) perVertex[vertex].push_back({std::uint32_t(_bones.size()), share});
        }
        if (strays) warnOfInfluence(rig, name, "the source has only " + std::to_string(perVertex.size()) + " vertices");
        _bones.emplace_back(bone->second.get());
    }
    const auto idleBone = std::uint32_t(_bones.size());
    _weights = skinning::groupWeights(std::move(perVertex), idleBone);
    _palette.assign(idleBone + (std::ranges::count(_weights.all, idleBone, &skinning::Weight::bone) > 0), unmoved);
}

bool Skin::fits(const RigGeometry& rig) const
{
    return rig.getSourceGeometry() == _source && rig.getInfluenceMap() == _influences &&
           rig.getSkeleton() == _skeleton && vertexCountOf(rig) == _weights.groupOfVertex.size();
}

void Skin::follow(const osg::Matrix& toSkeleton, const osg::Matrix& fromSkeleton)
{
    const bool sharesFrame = toSkeleton.isIdentity();
    for (std::size_t i = 0; i < _bones.size(); ++i)
    {
        // The vertices of a bone that has been deleted stay where it left them.
        const Bone* bone = _bones[i].get();
        if (!bone) continue;
        const osg::Matrix change = bone->getInvBindMatrixInSkeletonSpace() * bone->getMatrixInSkeletonSpace();
        _palette[i] = sharesFrame ? affineOf(change) : affineOf(toSkeleton * change * fromSkeleton);
    }
}
} // namespace osgAnimation
