// STL and PLY, which hold one mesh and no materials.

#include "Export.h"

namespace osgPlugins::models
{
namespace
{
/// For a flattened model. Tells whether any meshes were left out.
bool keepOnly(osg::PrimitiveSet::Mode mode, Model& model)
{
    const std::size_t lost = std::erase_if(model.meshes, [&](const Mesh& mesh) { return mesh.mode != mode; });
    model.root.meshes.resize(model.meshes.size());
    return lost > 0;
}

/// Assimp takes a facet's normal from its corners.
Mesh asFacets(const Mesh& mesh, bool withNormals)
{
    Mesh facets;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3)
    {
        const auto corner = [&](int i) { return mesh.positions[mesh.indices[first + i]]; };
        osg::Vec3d normal = withNormals ? faceNormal(corner(0), corner(1), corner(2)) : osg::Vec3d();
        normal.normalize();
        for (int i = 0; i < 3; ++i)
        {
            facets.indices.push_back(unsigned(facets.positions.size()));
            facets.positions.push_back(corner(i));
            facets.normals.emplace_back(normal);
        }
    }
    return facets;
}

/// Assimp rounds down to a byte, so this gives the middle of the nearest one.
osg::Vec4 plyColor(osg::Vec4 color)
{
    for (int i = 0; i < 4; ++i) color[i] = (std::round(color[i] > 0 ? std::min(color[i], 1.0f) * 255 : 0) + 0.5f) / 255;
    return color;
}

void moveLooksToVertices(Model& model)
{
    const auto isColored = [&](const Mesh& mesh) { return !mesh.colors.empty() || model.looks[mesh.look].isGiven; };
    if (std::ranges::none_of(model.meshes, isColored)) return;
    for (Mesh& mesh : model.meshes)
    {
        mesh.colors.resize(mesh.positions.size(), model.looks[mesh.look].diffuse);
        for (osg::Vec4& color : mesh.colors) color = plyColor(color);
    }
}
} // namespace

std::string writeStl(Model model, const Job& job, Companions*)
{
    model.flatten({});
    const bool hasLost = keepOnly(osg::PrimitiveSet::TRIANGLES, model);
    if (model.meshes.empty()) throw ModelError("the scene has no triangles");
    if (hasLost) job.warn("STL cannot hold points and lines, so they are left out");
    for (Mesh& mesh : model.meshes) mesh = asFacets(mesh, !job.has("dontSaveNormals"));

    Companions none;
    return Export(model).run(job.has("binary") && job.extension != "sta" ? "stlb" : "stl", "model.stl", none);
}

std::string writePly(Model model, const Job& job, Companions*)
{
    model.flatten({});
    const bool hasFaces = std::ranges::count(model.meshes, osg::PrimitiveSet::TRIANGLES, &Mesh::mode) > 0;
    const bool hasLost = keepOnly(hasFaces ? osg::PrimitiveSet::TRIANGLES : osg::PrimitiveSet::POINTS, model);
    if (model.meshes.empty()) throw ModelError("the scene has neither triangles nor points");
    if (hasLost) job.warn(hasFaces ? "points and lines beside triangles are left out" : "lines are left out");

    moveLooksToVertices(model);
    const bool hasNormals = std::ranges::none_of(model.meshes, [](const Mesh& mesh) { return mesh.normals.empty(); });
    for (Mesh& mesh : model.meshes)
    {
        if (!hasNormals) mesh.normals.clear();
        if (!hasFaces) mesh.indices.clear();
    }
    Companions none;
    return Export(model).run("ply", "model.ply", none);
}
} // namespace osgPlugins::models
