#include "SceneGraph.h"

#include "Axes.h"
#include "Geometries.h"

#include "osgPlugins/assimp/Conventions.h"

#include <osg/FrontFace>
#include <osg/Geode>
#include <osg/MatrixTransform>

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
    explicit TreeBuilder(const Import& import) : _import(import), _surfaces(import) {}

    osg::ref_ptr<osg::Node> build()
    {
        const osg::Matrix axes = axesOf(_import);
        const osg::ref_ptr<osg::Group> root = axes.isIdentity() ? new osg::Group : new osg::MatrixTransform(axes);
        root->addChild(makeNode(*_import.scene().mRootNode, axes).get());
        if (_isScaled) root->getOrCreateStateSet()->setMode(GL_NORMALIZE, osg::StateAttribute::ON);
        return root;
    }

private:
    osg::ref_ptr<osg::Node> makeNode(const aiNode& node, const osg::Matrix& above)
    {
        const osg::Matrix matrix = matrixInFile(node, _import.job.format), world = matrix * above;
        _isScaled |= (matrix.getScale() - osg::Vec3d(1, 1, 1)).length() > 1e-4;
        const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform(matrix);
        transform->setName(node.mName.C_Str());
        for (const aiNode* child : all(node.mChildren, node.mNumChildren))
            transform->addChild(makeNode(*child, world).get());

        const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
        for (const unsigned mesh : all(node.mMeshes, node.mNumMeshes))
            for (const auto& geometry : sharedGeometries(mesh)) geode->addDrawable(geometry.get());
        keepFrontFaces(*geode, world);
        if (geode->getNumDrawables() > 0) transform->addChild(geode.get());
        return transform;
    }

    const std::vector<osg::ref_ptr<osg::Geometry>>& sharedGeometries(unsigned index)
    {
        const auto [entry, isNew] = _geometries.try_emplace(index);
        if (!isNew) return entry->second;
        const aiMesh& mesh = *_import.scene().mMeshes[index];
        for (const MeshLayout& layout : layOut(mesh, _import.job))
            entry->second.emplace_back(makeGeometry(mesh, layout, {}, _surfaces, _import.job))
                ->setName(mesh.mName.C_Str());
        return entry->second;
    }

    const Import& _import;
    Surfaces _surfaces;
    std::map<unsigned, std::vector<osg::ref_ptr<osg::Geometry>>> _geometries;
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
