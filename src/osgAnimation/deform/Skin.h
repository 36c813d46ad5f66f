#pragma once

#include "MeshArrays.h"
#include "Skinning.h"

#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>

namespace osgAnimation
{
/// A rig's weights, joined to the bones of its skeleton. Both kinds of transform work from one.
class Skin : public osg::Referenced
{
public:
    /// Null, after a message, if the rig has no source or influence map to work with.
    static osg::ref_ptr<Skin> of(const RigGeometry& rig, const BoneMap& bones);

    /// False once the rig has another source, influence map, skeleton or number of vertices.
    bool fits(const RigGeometry& rig) const;

    /// Reads the bones. The matrices lead from the rig's coordinates to the skeleton's, and back.
    void follow(const osg::Matrix& toSkeleton, const osg::Matrix& fromSkeleton);

    const skinning::Weights& weights() const { return _weights; }
    const std::vector<osg::observer_ptr<Bone>>& bones() const { return _bones; }
    /// A matrix for each bone, and then an identity if some vertices follow none.
    std::span<const skinning::Affine> palette() const { return _palette; }
    /// The names in the influence map that are no bone's.
    const std::vector<std::string>& missingBones() const { return _missingBones; }

private:
    Skin(const RigGeometry& rig, const BoneMap& bones);

    // These three are only compared.
    const osg::Geometry* _source;
    const VertexInfluenceMap* _influences;
    const Skeleton* _skeleton;

    skinning::Weights _weights;
    std::vector<osg::observer_ptr<Bone>> _bones; ///< not held, since a rig may be below its own bones
    std::vector<skinning::Affine> _palette;
    std::vector<std::string> _missingBones;
};

/// Hidden bones too.
BoneMap bonesOf(const Skeleton& skeleton);

/// Whether the rig has a source with vertices that can be posed, and an influence map. Says once why not.
bool canBeSkinned(const RigGeometry& rig);
} // namespace osgAnimation
