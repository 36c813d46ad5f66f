#include "Normals.h"

#include "Numbering.h"
#include "Reading.h"
#include "osg/geometry/ArrayReading.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace osgUtil::mesh
{
namespace
{

/// The triangles of a Geometry. Corner 3t + k is corner k of triangle t.
struct Faces
{
    Indices places;    ///< for each corner
    Positions normals; ///< for each triangle, as long as twice its area
};

Index nextCorner(Index corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

Faces facesOf(const osg::Geometry& geometry, Indices corners)
{
    const Positions positions = readPositions(geometry, numberByFirstUse(corners));
    Faces faces;
    for (std::size_t i = 0; i < corners.size(); i += 3)
    {
        const osg::Vec3d& first = positions[corners[i]];
        faces.normals.push_back((positions[corners[i + 1]] - first) ^ (positions[corners[i + 2]] - first));
    }
    translate(corners, numberPlaces(positions));
    faces.places = std::move(corners);
    return faces;
}

/// Disjoint sets of corners.
class Fans
{
public:
    explicit Fans(std::size_t corners) : _parents(corners) { std::iota(_parents.begin(), _parents.end(), 0); }

    Index find(Index corner)
    {
        while (_parents[corner] != corner) corner = _parents[corner] = _parents[_parents[corner]];
        return corner;
    }
    void join(Index a, Index b) { _parents[find(a)] = find(b); }

private:
    Indices _parents;
};

/// Gives corners one number if they are at one place and no crease lies between them. Normals are of unit length.
Indices numberSmoothFans(const Faces& faces, double creaseAngle)
{
    const Indices& places = faces.places;
    std::vector<std::pair<std::uint64_t, Index>> edges;
    for (Index corner = 0; corner < places.size(); ++corner)
        if (faces.normals[corner / 3].length2() > 0)
            edges.emplace_back(edgeKey(places[corner], places[nextCorner(corner)]), corner);
    std::sort(edges.begin(), edges.end());

    // The slack keeps rounding from splitting faces that lie in one plane.
    const double leastCosine = std::cos(std::max(creaseAngle, 0.0)) - 1e-9;
    // Two-sided or branching surfaces have a few faces on an edge. The limit keeps the time linear for any mesh.
    constexpr std::size_t mostNeighbours = 8;
    Fans fans(places.size());
    for (std::size_t i = 0; i < edges.size(); ++i)
    {
        const auto [key, a] = edges[i];
        const std::size_t end = std::min(edges.size(), i + mostNeighbours);
        for (std::size_t k = i + 1; k < end && edges[k].first == key; ++k)
        {
            const Index b = edges[k].second;
            if (faces.normals[a / 3] * faces.normals[b / 3] < leastCosine) continue;
            const bool sameDirection = places[a] == places[b];
            fans.join(a, sameDirection ? b : nextCorner(b));
            fans.join(nextCorner(a), sameDirection ? nextCorner(b) : b);
        }
    }

    Indices numbers(places.size());
    for (Index corner = 0; corner < numbers.size(); ++corner) numbers[corner] = fans.find(corner);
    return numbers;
}

/// The unit normal of each group of corners.
std::vector<osg::Vec3> averageNormals(const Faces& faces, const Indices& groups)
{
    Positions sums(std::size_t(1) + *std::max_element(groups.begin(), groups.end()));
    for (std::size_t corner = 0; corner < groups.size(); ++corner) sums[groups[corner]] += faces.normals[corner / 3];
    for (osg::Vec3d& sum : sums) sum.normalize();
    return {sums.begin(), sums.end()};
}

/// For the vertices of points and lines, which have no faces to take a normal from.
std::vector<osg::Vec3> presentNormals(const osg::Geometry& geometry)
{
    std::vector<osg::Vec3> normals(countVertices(geometry));
    const osg::Array* array = geometry.getNormalArray();
    const osg::Array::Binding binding = osg::getBinding(array);
    if (binding != osg::Array::BIND_PER_VERTEX && binding != osg::Array::BIND_OVERALL) return normals;
    for (unsigned vertex = 0; vertex < normals.size(); ++vertex)
    {
        const osg::Vec4 normal = osg::readAsVec4(*array, binding == osg::Array::BIND_OVERALL ? 0 : vertex, true);
        normals[vertex].set(normal.x(), normal.y(), normal.z());
    }
    return normals;
}

/// Gives each corner its group's normal, and a copy of its vertex if that has another normal already.
void assignNormals(Mesh& mesh, const Indices& groups, const std::vector<osg::Vec3>& normals)
{
    std::vector<bool> assigned(mesh.normals.size());
    std::map<std::pair<Index, Index>, Index> copies;
    auto group = groups.begin();
    for (Part& part : mesh.parts)
    {
        if (part.mode != GL_TRIANGLES) continue;
        for (Index& vertex : part.indices)
        {
            const Index number = *group++;
            const osg::Vec3& normal = normals[number];
            const bool hasDirection = normal.length2() > 0;
            if (!assigned[vertex] && hasDirection) mesh.normals[vertex] = normal;
            if (hasDirection) assigned[vertex] = true;
            if (!hasDirection || mesh.normals[vertex] == normal) continue;

            const auto [copy, isNew] = copies.try_emplace({vertex, number}, Index(mesh.normals.size()));
            if (isNew)
            {
                mesh.added.push_back({{vertex}});
                mesh.normals.push_back(normal);
            }
            vertex = copy->second;
        }
    }
}

std::optional<Mesh> planNormals(const osg::Geometry& geometry, Exposure exposure, double creaseAngle)
{
    Slots slots = slotsOf(geometry);
    std::erase_if(slots, [](const Slot& slot) { return slot.kind == Slot::Normal; });
    Mesh mesh;
    mesh.parts = triangulateAll(readParts(geometry, slots), exposure, false);
    Indices corners;
    for (const Part& part : mesh.parts)
        if (part.mode == GL_TRIANGLES) corners.insert(corners.end(), part.indices.begin(), part.indices.end());
    if (corners.empty()) return {};

    // As in OpenSceneGraph, faces weigh by their area without a crease angle, and equally with one.
    Faces faces = facesOf(geometry, std::move(corners));
    const bool creases = creaseAngle < osg::PI;
    if (creases)
        for (osg::Vec3d& normal : faces.normals) normal.normalize();
    const Indices groups = creases ? numberSmoothFans(faces, creaseAngle) : faces.places;
    mesh.normals = presentNormals(geometry);
    assignNormals(mesh, groups, averageNormals(faces, groups));

    if (mesh.added.empty())
    {
        mesh.parts.clear();
        for (unsigned set = 0; set < geometry.getNumPrimitiveSets(); ++set) mesh.parts.push_back(Part::keeping(set));
    }
    return mesh;
}

} // namespace

void smoothNormals(const Geometries& geometries, double creaseAngle)
{
    runTool("smoothed", geometries, [&](const osg::Geometry& geometry, Exposure exposure) {
        return planNormals(geometry, exposure, creaseAngle);
    });
}

} // namespace osgUtil::mesh
