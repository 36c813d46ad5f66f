#include "Morphs.h"

#include "osgPlugins/assimp/reading/Geometries.h"

#include <osgAnimation/MorphGeometry>

namespace osgPlugins::models
{
namespace
{
osg::ref_ptr<osg::Geometry> makeTarget(const aiAnimMesh& from, const aiMesh& mesh, const MeshLayout& layout)
{
    osg::ref_ptr<osg::Geometry> target = new osg::Geometry;
    target->setName(from.mName.C_Str());
    target->setVertexArray(placedPositions(from.mVertices ? from.mVertices : mesh.mVertices, layout, {}).get());
    if (layout.normals.empty()) return target;

    std::vector<osg::Vec3> normals = layout.normals;
    for (std::size_t vertex = 0; from.mNormals && mesh.mNormals && vertex < normals.size(); ++vertex)
        normals[vertex] = toOsg(from.mNormals[layout.sources[vertex]]);
    target->setNormalArray(placedNormals(normals, {}).get());
    return target;
}
} // namespace

osg::ref_ptr<osg::Geometry> makeMorph(const osg::Geometry& rest, const aiMesh& mesh, const MeshLayout& layout,
                                      Format format)
{
    const osg::ref_ptr<osgAnimation::MorphGeometry> morph = new osgAnimation::MorphGeometry(rest);
    if (mesh.mMethod == aiMorphingMethod_MORPH_RELATIVE) morph->setMethod(osgAnimation::MorphGeometry::RELATIVE);
    // For FBX, Assimp gives 1 in place of the weight at rest.
    for (const aiAnimMesh* target : all(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        morph->addMorphTarget(makeTarget(*target, mesh, layout).get(), format == Format::Fbx ? 0 : target->mWeight);
    return morph;
}

void listenForWeights(osg::Geode& geode, const aiNode& node, const Import& import)
{
    const auto hasTargets = [&](unsigned mesh) { return import.scene().mMeshes[mesh]->mNumAnimMeshes > 0; };
    if (import.nodeNamed(node.mName.C_Str()) == &node &&
        std::ranges::any_of(all(node.mMeshes, node.mNumMeshes), hasTargets))
        geode.setUpdateCallback(new osgAnimation::UpdateMorph(weightsTargetOf(node)));
}
} // namespace osgPlugins::models
