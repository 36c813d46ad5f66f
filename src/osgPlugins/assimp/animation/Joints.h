#pragma once

#include "osgPlugins/assimp/reading/Import.h"
#include "osgPlugins/assimp/reading/MeshLayout.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>

namespace osgAnimation
{
class Bone;
}

namespace osgPlugins::models
{
/// Makes the transforms of a model's nodes, so that animations can move them and skins can follow them.
///
/// A model has one Skeleton, around all its nodes. Every node that a skin follows is a Bone, and so are those above it.
class Joints
{
public:
    explicit Joints(const Import& import);

    bool hasSkins() const { return !_bones.empty(); }

    /// It has no children yet.
    osg::ref_ptr<osg::MatrixTransform> makeTransform(const aiNode& node, const osg::Matrix& matrix);

    /// Skins the geometry of one of `node`'s meshes. Call it when all transforms are made, and put the result directly
    /// in the Skeleton's coordinates.
    osg::ref_ptr<osg::Geometry> makeRig(osg::Geometry& source, const aiMesh& mesh, const MeshLayout& layout,
                                        const aiNode& node);

private:
    void findSkins(const aiNode& node);
    void addBone(const aiNode* node);
    std::string unusedName(const std::string& wanted);
    const std::string& boneFor(const aiNode& node, const osg::Matrix& inverseBind);

    const Import& _import;
    std::set<const aiNode*> _moved;
    std::map<const aiNode*, osgAnimation::Bone*> _bones;
    /// For each node, the Bones that have been given an inverse bind matrix.
    std::map<const aiNode*, std::vector<osgAnimation::Bone*>> _bound;
    std::set<std::string> _madeUpNames;
};
} // namespace osgPlugins::models
