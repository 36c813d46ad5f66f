#include "SceneGraph.h"

#include "Axes.h"
#include "Geometries.h"

#include "osgPlugins/assimp/Conventions.h"
#include "osgPlugins/assimp/animation/Clips.h"
#include "osgPlugins/assimp/animation/Joints.h"
#include "osgPlugins/assimp/animation/Morphs.h"

#include <osg/FrontFace>
#include <osg/Geode>
#include <osg/MatrixTransform>
#include <osgAnimation/Bone>
#include <osgAnimation/Skeleton>
#include <osgUtil/UpdateVisitor>

namespace osgPlugins::models
{
namespace
{
/// glTF and its kin count a mirrored face's corners the other way round, and OpenGL must be told.
void keepFrontFaces(osg::Geode& geode, const osg::Matrix& world)
{
    if (mirrors(world)) geode.getOrCreateStateSet()->setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
}

/// Makes a Group with a Geode for each mesh, and no transforms.
class FlatBuilder
{
public:
    explicit FlatBuilder(const Import& import) : _import(import), _surfaces(import) {}

    osg::ref_ptr<osg::Node> build()
    {
        add(*_import.scene().mRootNode, axesOf(_import));
        if (_root->getNumChildren() == 0) throw ModelError("the file has nothing to draw");
        return _import.job.format == Format::Ply ? _root->getChild(0) : _root.get();
    }

private:
    void add(const aiNode& node, const osg::Matrix& above)
    {
        const osg::Matrix world = matrixInFile(node, _import.job.format) * above;
        for (const unsigned index : all(node.mMeshes, node.mNumMeshes))
        {
            const aiMesh& mesh = *_import.scene().mMeshes[index];
            const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
            // Assimp makes up names for what has none.
            const std::string name = node.mName.C_Str();
            if (node.mParent && name != unnamedGroup && !name.starts_with("<STL_")) geode->setName(name);
            for (const MeshLayout& layout : layOut(mesh, _import.job))
                geode->addDrawable(makeGeometry(mesh, layout, world, _surfaces, _import.job).get());
            keepFrontFaces(*geode, world);
            if (geode->getNumDrawables() > 0) _root->addChild(geode.get());
        }
        for (const aiNode* child : all(node.mChildren, node.mNumChildren)) add(*child, world);
    }

    const Import& _import;
    Surfaces _surfaces;
    const osg::ref_ptr<osg::Group> _root = new osg::Group;
};

/// Makes a MatrixTransform for each of the file's nodes, with a Geode for its meshes.
class TreeBuilder
{
public:
    explicit TreeBuilder(const Import& import) : _import(import), _surfaces(import), _joints(import) {}

    osg::ref_ptr<osg::Node> build()
    {
        const aiScene& scene = _import.scene();
        const osg::Matrix axes = axesOf(_import);
        const osg::ref_ptr<osg::Group> root = axes.isIdentity() ? new osg::Group : new osg::MatrixTransform(axes);
        const osg::ref_ptr<osg::Node> nodes = makeNode(*scene.mRootNode, axes);
        root->addChild(_joints.hasSkins() ? makeSkeleton(*nodes).get() : nodes.get());
        if (_isScaled || _joints.hasSkins() || scene.HasAnimations())
            root->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);

        // Skins and morphs get their shapes and bounds now, for whatever looks at them before the first frame.
        osgUtil::UpdateVisitor firstUpdate;
        firstUpdate.setFrameStamp(new osg::FrameStamp);
        root->accept(firstUpdate);
        addAnimations(*root, _import);
        return root;
    }

private:
    osg::ref_ptr<osg::Node> makeNode(const aiNode& node, const osg::Matrix& above)
    {
        const osg::Matrix matrix = matrixInFile(node, _import.job.format), world = matrix * above;
        _isScaled |= (matrix.getScale() - osg::Vec3d(1, 1, 1)).length() > 1e-4;
        const osg::ref_ptr<osg::MatrixTransform> transform = _joints.makeTransform(node, matrix);
        std::vector<osg::ref_ptr<osg::Node>> children;
        for (const aiNode* child : all(node.mChildren, node.mNumChildren)) children.push_back(makeNode(*child, world));
        // osgAnimation wants bones before their siblings.
        std::stable_partition(children.begin(), children.end(), [](const auto& child) {
            return dynamic_cast<const osgAnimation::Bone*>(child.get()) != nullptr;
        });
        for (const auto& child : children) transform->addChild(child.get());

        const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
        for (const unsigned index : all(node.mMeshes, node.mNumMeshes))
        {
            const aiMesh& mesh = *_import.scene().mMeshes[index];
            if (mesh.HasBones())
                _skins.emplace_back(&node, &mesh);
            else
                for (const auto& geometry : geometriesOf(mesh)) geode->addDrawable(geometry.get());
        }
        if (geode->getNumDrawables() == 0) return transform;
        keepFrontFaces(*geode, world);
        listenForWeights(*geode, node, _import);
        transform->addChild(geode.get());
        return transform;
    }

    /// A skin goes where its bones take it, whatever the place of its own node.
    osg::ref_ptr<osg::Node> makeSkeleton(osg::Node& nodes)
    {
        const osg::ref_ptr<osgAnimation::Skeleton> skeleton = new osgAnimation::Skeleton;
        skeleton->setDefaultUpdateCallback();
        skeleton->setDataVariance(osg::Object::DYNAMIC);
        skeleton->addChild(&nodes);
        for (const auto& [node, mesh] : _skins)
        {
            const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
            geode->setName(node->mName.C_Str());
            for (const MeshLayout& layout : layOut(*mesh, _import.job))
                geode->addDrawable(_joints.makeRig(*makeShape(*mesh, layout), *mesh, layout, *node).get());
            listenForWeights(*geode, *node, _import);
            skeleton->addChild(geode.get());
        }
        return skeleton;
    }

    /// Nodes share the geometries of a mesh, unless each needs morph weights of its own.
    const std::vector<osg::ref_ptr<osg::Geometry>>& geometriesOf(const aiMesh& mesh)
    {
        const auto [entry, isNew] = _geometries.try_emplace(&mesh);
        if (!isNew && mesh.mNumAnimMeshes == 0) return entry->second;
        entry->second.clear();
        for (const MeshLayout& layout : layOut(mesh, _import.job)) entry->second.push_back(makeShape(mesh, layout));
        return entry->second;
    }

    osg::ref_ptr<osg::Geometry> makeShape(const aiMesh& mesh, const MeshLayout& layout)
    {
        const osg::ref_ptr<osg::Geometry> geometry = makeGeometry(mesh, layout, {}, _surfaces, _import.job);
        geometry->setName(mesh.mName.C_Str());
        return mesh.mNumAnimMeshes > 0 ? makeMorph(*geometry, mesh, layout, _import.job.format) : geometry;
    }

    const Import& _import;
    Surfaces _surfaces;
    Joints _joints;
    std::map<const aiMesh*, std::vector<osg::ref_ptr<osg::Geometry>>> _geometries;
    std::vector<std::pair<const aiNode*, const aiMesh*>> _skins;
    bool _isScaled = false;
};
} // namespace

osg::ref_ptr<osg::Node> readModel(std::string bytes, const Job& job)
{
    const Import import(std::move(bytes), job);
    const bool isFlat = job.format == Format::Obj || job.format == Format::Stl || job.format == Format::Ply ||
                        (job.format == Format::ThreeDs && job.has("noMatrixTransforms"));
    return isFlat ? FlatBuilder(import).build() : TreeBuilder(import).build();
}
} // namespace osgPlugins::models
