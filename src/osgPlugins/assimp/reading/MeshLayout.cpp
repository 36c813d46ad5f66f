#include "MeshLayout.h"

#include "osgPlugins/assimp/Conventions.h"

#include <meshoptimizer.h>

#include <bit>
#include <numeric>

namespace osgPlugins::models
{
namespace
{
using Indices = std::vector<unsigned>;

Indices countingTo(std::size_t count)
{
    Indices numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0u);
    return numbers;
}

/// The vertices of the faces that have this many.
Indices cornersOf(const aiMesh& mesh, unsigned perFace, const Job& job)
{
    Indices corners;
    const auto add = [&](std::span<const unsigned> face) {
        if (std::ranges::all_of(face, [&](unsigned index) { return isFinite(toOsg(mesh.mVertices[index])); }))
            corners.insert(corners.end(), face.begin(), face.end());
        else
            job.warn("vertices that are not finite are left out");
    };
    for (const aiFace& face : all(mesh.mFaces, mesh.mNumFaces))
        if (face.mNumIndices == perFace) add({face.mIndices, perFace});

    const bool isCloud = mesh.mNumFaces == 0 && (job.format == Format::Ply || job.format == Format::Obj);
    if (isCloud && perFace == 1)
        for (unsigned index = 0; index < mesh.mNumVertices; ++index) add({&index, 1});
    return corners;
}

/// Zero if the file has none that is of use.
osg::Vec3 givenNormal(const aiMesh& mesh, unsigned vertex)
{
    osg::Vec3 normal = mesh.mNormals ? toOsg(mesh.mNormals[vertex]) : osg::Vec3();
    if (std::abs(normal.length2() - 1) > 1e-5f) normal.normalize();
    return isFinite(normal) ? normal : osg::Vec3();
}

osg::Vec3d normalOfTriangle(const aiMesh& mesh, const MeshLayout& layout, std::size_t first)
{
    const auto corner = [&](int i) { return toOsg(mesh.mVertices[layout.sources[layout.indices[first + i]]]); };
    osg::Vec3d normal = faceNormal(corner(0), corner(1), corner(2));
    normal.normalize();
    return normal;
}

/// A vertex with no normal gets the mean of the triangles' that meet at it, or if `smooth`, at its position.
void fillNormals(const aiMesh& mesh, MeshLayout& layout, bool smooth)
{
    if (std::ranges::count(layout.normals, osg::Vec3()) == 0) return;
    Indices places = countingTo(layout.sources.size());
    if (smooth)
    {
        // Adding zero turns -0 into 0, for a comparison of bytes.
        std::vector<osg::Vec3> positions;
        for (const unsigned source : layout.sources) positions.push_back(toOsg(mesh.mVertices[source]) + osg::Vec3());
        meshopt_generateVertexRemap(places.data(), nullptr, places.size(), positions.data(), places.size(),
                                    sizeof(osg::Vec3));
    }
    std::vector<osg::Vec3d> sums(places.size());
    for (std::size_t first = 0; first < layout.indices.size(); first += 3)
    {
        const osg::Vec3d normal = normalOfTriangle(mesh, layout, first);
        for (int i = 0; i < 3; ++i) sums[places[layout.indices[first + i]]] += normal;
    }
    for (std::size_t vertex = 0; vertex < places.size(); ++vertex)
    {
        if (layout.normals[vertex] != osg::Vec3()) continue;
        osg::Vec3d mean = sums[places[vertex]];
        layout.normals[vertex] = mean.normalize() > 0 ? mean : osg::Vec3d(0, 0, 1);
    }
}

void turnFacesToTheirNormals(const aiMesh& mesh, MeshLayout& layout)
{
    for (std::size_t first = 0; first < layout.indices.size(); first += 3)
    {
        unsigned* corner = &layout.indices[first];
        const osg::Vec3d given = layout.normals[corner[0]] + layout.normals[corner[1]] + layout.normals[corner[2]];
        if (given * normalOfTriangle(mesh, layout, first) < 0) std::swap(corner[0], corner[2]);
    }
}

/// For each vertex, a hash of how bones and morph targets move it.
std::vector<std::uint64_t> movementsOf(const aiMesh& mesh)
{
    std::vector<std::uint64_t> hashes(mesh.mNumVertices);
    const auto mix = [&](unsigned vertex, std::initializer_list<float> values) {
        for (const float value : values)
            hashes[vertex] =
                (std::rotl(hashes[vertex], 29) + std::bit_cast<std::uint32_t>(value) + 1) * 0x9E3779B97F4A7C15u;
    };
    for (unsigned bone = 0; bone < mesh.mNumBones; ++bone)
        for (const aiVertexWeight& weight : all(mesh.mBones[bone]->mWeights, mesh.mBones[bone]->mNumWeights))
            mix(weight.mVertexId, {float(bone), weight.mWeight});
    for (const aiAnimMesh* target : all(mesh.mAnimMeshes, mesh.mNumAnimMeshes))
        for (const aiVector3D* values : {target->mVertices, target->mNormals})
            for (unsigned vertex = 0; values && vertex < mesh.mNumVertices; ++vertex)
                mix(vertex, {values[vertex].x, values[vertex].y, values[vertex].z});
    return hashes;
}

/// For each vertex, the bytes of all that it has.
std::string vertexRecords(const aiMesh& mesh, const MeshLayout& layout)
{
    const std::vector<std::uint64_t> movements = movementsOf(mesh);
    std::string records;
    const auto add = [&](const auto& value) { records.append(reinterpret_cast<const char*>(&value), sizeof value); };
    for (std::size_t vertex = 0; vertex < layout.sources.size(); ++vertex)
    {
        const unsigned source = layout.sources[vertex];
        add(mesh.mVertices[source]);
        if (mesh.HasBones() || mesh.mNumAnimMeshes > 0) add(movements[source]);
        if (!layout.normals.empty()) add(layout.normals[vertex] + osg::Vec3());
        if (mesh.mColors[0]) add(mesh.mColors[0][source]);
        for (const aiVector3D* set : mesh.mTextureCoords)
            if (set) add(set[source]);
    }
    return records;
}

void joinEqualVertices(const aiMesh& mesh, MeshLayout& layout)
{
    const std::size_t before = layout.sources.size();
    const std::string records = vertexRecords(mesh, layout);
    Indices places(before);
    const std::size_t after =
        meshopt_generateVertexRemap(places.data(), nullptr, before, records.data(), before, records.size() / before);

    // The vertices keep their order, so none moves up.
    for (std::size_t vertex = 0; vertex < before; ++vertex)
    {
        layout.sources[places[vertex]] = layout.sources[vertex];
        if (!layout.normals.empty()) layout.normals[places[vertex]] = layout.normals[vertex];
    }
    layout.sources.resize(after);
    if (!layout.normals.empty()) layout.normals.resize(after);
    for (unsigned& index : layout.indices) index = places[index];
}

bool makesSmoothNormals(const Job& job)
{
    if (job.format == Format::Stl) return job.has("smooth");
    return job.format != Format::Gltf && !(job.format == Format::Obj && job.has("generateFacetNormals"));
}

/// glTF and PLY number their vertices themselves, and applications may rely on that.
bool keepsVertices(const aiMesh& mesh, osg::PrimitiveSet::Mode mode, const Job& job)
{
    if (job.format != Format::Gltf && job.format != Format::Ply) return false;
    if (mode == osg::PrimitiveSet::TRIANGLES && !mesh.mNormals && !makesSmoothNormals(job)) return false;
    return std::ranges::all_of(all(mesh.mVertices, mesh.mNumVertices), [](auto v) { return isFinite(toOsg(v)); });
}

MeshLayout layOutCorners(const aiMesh& mesh, osg::PrimitiveSet::Mode mode, Indices corners, const Job& job)
{
    const bool keeps = keepsVertices(mesh, mode, job);
    MeshLayout layout{mode, countingTo(keeps ? mesh.mNumVertices : corners.size()), std::move(corners), {}};
    if (keeps) std::swap(layout.indices, layout.sources);

    // The normals in STL files are often zero or reversed, and the order of the corners says the same.
    const bool replacesNormals = job.format == Format::Stl;
    for (const unsigned source : layout.sources)
        layout.normals.push_back(replacesNormals ? osg::Vec3() : givenNormal(mesh, source));

    if (mode == osg::PrimitiveSet::TRIANGLES)
    {
        if (job.format == Format::Obj && !job.has("noReverseFaces")) turnFacesToTheirNormals(mesh, layout);
        fillNormals(mesh, layout, makesSmoothNormals(job));
    }
    else if (std::ranges::all_of(layout.normals, [](const osg::Vec3& normal) { return normal == osg::Vec3(); }))
        layout.normals.clear();

    if (!keeps && mode != osg::PrimitiveSet::POINTS) joinEqualVertices(mesh, layout);
    return layout;
}
} // namespace

std::vector<MeshLayout> layOut(const aiMesh& mesh, const Job& job)
{
    constexpr osg::PrimitiveSet::Mode modes[] = {osg::PrimitiveSet::POINTS, osg::PrimitiveSet::LINES,
                                                 osg::PrimitiveSet::TRIANGLES};
    std::vector<MeshLayout> layouts;
    for (unsigned perFace = 3; perFace > 0; --perFace)
        if (Indices corners = cornersOf(mesh, perFace, job); !corners.empty())
            layouts.push_back(layOutCorners(mesh, modes[perFace - 1], std::move(corners), job));
    return layouts;
}
} // namespace osgPlugins::models
