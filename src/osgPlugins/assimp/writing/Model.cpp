#include "Model.h"

#include "GeometryMeshes.h"

#include <osg/Billboard>
#include <osg/Camera>

#include <map>

namespace osgPlugins::models
{
namespace
{
class Collector : public osg::NodeVisitor
{
public:
    explicit Collector(const Job& job) : NodeVisitor(TRAVERSE_ACTIVE_CHILDREN), _job(job) {}

    Model model;

    void apply(osg::Node& node) override
    {
        within(node, {}, [&] { traverse(node); });
    }

    void apply(osg::Transform& transform) override
    {
        osg::Matrix local;
        if (!transform.asCamera()) transform.computeLocalToWorldMatrix(local, this);
        if (!std::all_of(local.ptr(), local.ptr() + 16, [](double value) { return std::isfinite(value); }))
            throw ModelError("the matrix of \"" + transform.getName() + "\" is not finite");
        within(transform, local, [&] { traverse(transform); });
    }

    void apply(osg::Billboard& billboard) override
    {
        for (unsigned i = 0; i < billboard.getNumDrawables() && i < billboard.getPositionList().size(); ++i)
            within(billboard, osg::Matrix::translate(billboard.getPosition(i)),
                   [&] { billboard.getChild(i)->accept(*this); });
    }

    void apply(osg::Drawable& drawable) override
    {
        const osg::Geometry* geometry = drawable.asGeometry();
        if (!geometry)
            return _job.warn(std::string("drawables of the class ") + drawable.className() + " are left out");

        StatePath states = _states;
        if (drawable.getStateSet()) states.push_back(drawable.getStateSet());
        const auto [known, isNew] = _meshes.try_emplace({geometry, states});
        if (isNew)
            for (auto& [mesh, look] : meshesOf(*geometry, states, _job)) known->second.push_back(add(mesh, look));
        _part->meshes.insert(_part->meshes.end(), known->second.begin(), known->second.end());
    }

private:
    template<class Visit> void within(const osg::Node& node, const osg::Matrix& matrix, Visit visit)
    {
        if (node.getUpdateCallback()) _job.warn("animations are left out, and the scene is written as it stands");
        // A node with neither a name nor a matrix adds nothing to its parent.
        Part part{node.getName(), matrix, {}, {}};
        Part* const parent = _part;
        if (!part.name.empty() || !matrix.isIdentity()) _part = &part;
        if (node.getStateSet()) _states.push_back(node.getStateSet());
        visit();
        if (node.getStateSet()) _states.pop_back();
        if (_part != parent) parent->children.push_back(std::move(part));
        _part = parent;
    }

    std::size_t add(Mesh& mesh, const Look& look)
    {
        mesh.look = std::size_t(std::ranges::find(model.looks, look) - model.looks.begin());
        if (mesh.look == model.looks.size()) model.looks.push_back(look);
        model.meshes.push_back(std::move(mesh));
        return model.meshes.size() - 1;
    }

    const Job& _job;
    Part* _part = &model.root;
    StatePath _states;
    std::map<std::pair<const osg::Geometry*, StatePath>, std::vector<std::size_t>> _meshes;
};

Mesh moved(Mesh mesh, const osg::Matrix& matrix)
{
    if (matrix.isIdentity()) return mesh;
    for (osg::Vec3& position : mesh.positions) position = osg::Vec3d(position) * matrix;
    osg::Matrix inverse;
    if (!inverse.invert(matrix)) mesh.normals.clear();
    for (osg::Vec3& normal : mesh.normals) normal = movedNormal(normal, inverse);
    if (mesh.mode == GL_TRIANGLES && mirrors(matrix))
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3)
            std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
    return mesh;
}

void placeMeshes(const Model& model, const Part& part, const osg::Matrix& above, const std::string& nameAbove,
                 std::vector<Mesh>& meshes)
{
    const osg::Matrix world = part.matrix * above;
    const std::string& name = part.name.empty() ? nameAbove : part.name;
    for (const std::size_t index : part.meshes)
    {
        Mesh& mesh = meshes.emplace_back(moved(model.meshes[index], world));
        if (!part.name.empty() || mesh.name.empty()) mesh.name = name;
    }
    for (const Part& child : part.children) placeMeshes(model, child, world, name, meshes);
}
} // namespace

void Model::flatten(const osg::Matrix& axes)
{
    std::vector<Mesh> placed;
    placeMeshes(*this, root, axes, {}, placed);
    meshes = std::move(placed);
    root = {};
    for (std::size_t i = 0; i < meshes.size(); ++i) root.meshes.push_back(i);
}

Model collectModel(const osg::Node& root, const Job& job)
{
    Collector collector(job);
    const_cast<osg::Node&>(root).accept(collector);
    if (collector.model.meshes.empty()) throw ModelError("the scene has no geometry");
    return std::move(collector.model);
}
} // namespace osgPlugins::models
