#include "Joints.h"

#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/StackedMatrixElement>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedScaleElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>

namespace osgPlugins::models
{
namespace
{
/// The elements have the names that the channels have.
void stackParts(osgAnimation::StackedTransform& stack, const aiMatrix4x4& matrix)
{
    aiVector3D scale, position;
    aiQuaternion rotation;
    matrix.Decompose(scale, rotation, position);
    stack.push_back(new osgAnimation::StackedTranslateElement("translate", toOsg(position)));
    stack.push_back(new osgAnimation::StackedQuaternionElement("quaternion", toOsg(rotation)));
    stack.push_back(new osgAnimation::StackedScaleElement("scale", toOsg(scale)));
}

/// For each of the mesh's vertices, the layout's that stand for it.
std::vector<std::vector<unsigned>> copiesOfVertices(const aiMesh& mesh, const MeshLayout& layout)
{
    std::vector<std::vector<unsigned>> copies(mesh.mNumVertices);
    for (unsigned vertex = 0; vertex < layout.sources.size(); ++vertex)
        copies[layout.sources[vertex]].push_back(vertex);
    return copies;
}
} // namespace

Joints::Joints(const Import& import) : _import(import)
{
    const aiScene& scene = import.scene();
    for (const aiAnimation* animation : all(scene.mAnimations, scene.mNumAnimations))
        for (const aiNodeAnim* track : all(animation->mChannels, animation->mNumChannels))
            _moved.insert(import.nodeNamed(track->mNodeName.C_Str()));
    findSkins(*scene.mRootNode);
}

void Joints::findSkins(const aiNode& node)
{
    for (const unsigned index : all(node.mMeshes, node.mNumMeshes))
    {
        const aiMesh& mesh = *_import.scene().mMeshes[index];
        if (mesh.HasBones()) addBone(&node);
        for (const aiBone* bone : all(mesh.mBones, mesh.mNumBones)) addBone(_import.nodeNamed(bone->mName.C_Str()));
    }
    for (const aiNode* child : all(node.mChildren, node.mNumChildren)) findSkins(*child);
}

void Joints::addBone(const aiNode* node)
{
    while (node && _bones.try_emplace(node).second) node = node->mParent;
}

std::string Joints::unusedName(const std::string& wanted)
{
    for (std::size_t number = _madeUpNames.size() + 1;; ++number)
    {
        std::string name = wanted + '_' + std::to_string(number);
        if (!_import.nodeNamed(name) && _madeUpNames.insert(name).second) return name;
    }
}

osg::ref_ptr<osg::MatrixTransform> Joints::makeTransform(const aiNode& node, const osg::Matrix& matrix)
{
    const bool isBone = _bones.contains(&node), isMoved = _moved.contains(&node);
    std::string name = node.mName.C_Str();
    // Skins find their bones by name.
    if (isBone && _import.nodeNamed(name) != &node) name = unusedName(name);

    osg::ref_ptr<osg::MatrixTransform> transform =
        isBone ? _bones[&node] = new osgAnimation::Bone : new osg::MatrixTransform;
    transform->setName(name);
    transform->setMatrix(matrix);
    if (!isBone && !isMoved) return transform;

    const osg::ref_ptr<osgAnimation::UpdateMatrixTransform> update =
        isBone ? new osgAnimation::UpdateBone(name) : new osgAnimation::UpdateMatrixTransform(name);
    if (isMoved)
        stackParts(update->getStackedTransforms(), node.mTransformation);
    else
        update->getStackedTransforms().push_back(new osgAnimation::StackedMatrixElement("matrix", matrix));
    transform->setUpdateCallback(update.get());
    transform->setDataVariance(osg::Object::DYNAMIC);
    return transform;
}

/// A Bone has one inverse bind matrix, but meshes may each have their own. So further ones get a child of the Bone.
const std::string& Joints::boneFor(const aiNode& node, const osg::Matrix& inverseBind)
{
    std::vector<osgAnimation::Bone*>& bound = _bound[&node];
    for (const osgAnimation::Bone* bone : bound)
        if (bone->getInvBindMatrixInSkeletonSpace() == inverseBind) return bone->getName();

    osgAnimation::Bone* bone = _bones.at(&node);
    if (!bound.empty())
    {
        bone = new osgAnimation::Bone(unusedName(bone->getName()));
        bone->setDefaultUpdateCallback();
        bone->setDataVariance(osg::Object::DYNAMIC);
        bound.front()->insertChild(0, bone);
    }
    bone->setInvBindMatrixInSkeletonSpace(inverseBind);
    return bound.emplace_back(bone)->getName();
}

osg::ref_ptr<osg::Geometry> Joints::makeRig(osg::Geometry& source, const aiMesh& mesh, const MeshLayout& layout,
                                            const aiNode& node)
{
    const osg::ref_ptr<osgAnimation::VertexInfluenceMap> influences = new osgAnimation::VertexInfluenceMap;
    const auto influenceOf = [&](const std::string& bone) -> osgAnimation::VertexInfluence& {
        (*influences)[bone].setName(bone);
        return (*influences)[bone];
    };
    const std::vector<std::vector<unsigned>> copies = copiesOfVertices(mesh, layout);
    std::vector<bool> isHeld(layout.sources.size());
    for (const aiBone* bone : all(mesh.mBones, mesh.mNumBones))
    {
        const aiNode* joint = _import.nodeNamed(bone->mName.C_Str());
        if (!joint) _import.job.warn("the bone \"" + std::string(bone->mName.C_Str()) + "\" is not in the scene");
        osgAnimation::VertexInfluence* influence = nullptr;
        for (const aiVertexWeight& weight : all(bone->mWeights, joint ? bone->mNumWeights : 0))
            for (const unsigned vertex : copies[weight.mVertexId])
            {
                if (!(weight.mWeight > 0)) continue;
                if (!influence) influence = &influenceOf(boneFor(*joint, toOsg(bone->mOffsetMatrix)));
                influence->emplace_back(vertex, weight.mWeight);
                isHeld[vertex] = true;
            }
    }
    // What no bone holds moves with the mesh's own node.
    for (unsigned vertex = 0; vertex < isHeld.size(); ++vertex)
        if (!isHeld[vertex]) influenceOf(boneFor(node, {})).emplace_back(vertex, 1.0f);
    influences->normalize(unsigned(isHeld.size()));

    const osg::ref_ptr<osgAnimation::RigGeometry> rig = new osgAnimation::RigGeometry;
    rig->setName(source.getName());
    rig->setSourceGeometry(&source);
    rig->setInfluenceMap(influences.get());
    return rig;
}
} // namespace osgPlugins::models
