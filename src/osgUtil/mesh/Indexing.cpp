#include "Indexing.h"

#include "Meshopt.h"
#include "Numbering.h"
#include "Reading.h"

#include <algorithm>

namespace osgUtil::mesh
{
namespace
{

constexpr unsigned usualCacheSize = 16;

bool isOneIndexedList(const osg::Geometry& geometry)
{
    return geometry.getNumPrimitiveSets() == 1 && isFullyIndexed(geometry) &&
           geometry.getPrimitiveSet(0)->getMode() == GL_TRIANGLES;
}

std::optional<Mesh> planCacheOrder(const osg::Geometry& geometry, Exposure exposure)
{
    if (exposure.numbers || countVertices(geometry) <= usualCacheSize || !isFullyIndexed(geometry)) return {};
    const Slots slots = slotsOf(geometry);
    Parts parts = readParts(geometry, slots);
    if (parts.empty() || !areAllSurfaces(parts)) return {};

    Mesh mesh;
    mesh.parts = triangulate(std::move(parts), exposure, !hasValuesPerSet(slots));
    for (Part& part : mesh.parts)
    {
        if (part.mode != GL_TRIANGLES) continue;
        const Indices origins = numberByFirstUse(part.indices);
        part.indices = meshopt::orderForCache(part.indices, origins.size(), usualCacheSize);
        translate(part.indices, origins);
    }
    return mesh;
}

std::optional<Mesh> planFetchOrder(const osg::Geometry& geometry, Exposure exposure)
{
    if (exposure.numbers || !isFullyIndexed(geometry)) return {};
    Mesh mesh;
    mesh.parts = readParts(geometry, slotsOf(geometry));
    if (mesh.parts.empty()) return {};

    const Indices& origins = mesh.origins.emplace(numberByFirstUse(mesh.parts));
    if (origins.size() == countVertices(geometry) && std::is_sorted(origins.begin(), origins.end())) return {};
    return mesh;
}

} // namespace

void indexMeshes(const Geometries& geometries, bool evenIfIndexed)
{
    runTool("indexed", geometries, [&](const osg::Geometry& geometry, Exposure exposure) -> std::optional<Mesh> {
        const Slots slots = slotsOf(geometry);
        if (exposure.numbers || hasValuesPerSet(slots) || (!evenIfIndexed && isOneIndexedList(geometry))) return {};
        Parts parts = readParts(geometry, slots);
        if (parts.empty() || !areAllSurfaces(parts)) return {};
        return weld(triangulate(std::move(parts), exposure, true), slots);
    });
}

void orderTriangles(const Geometries& geometries) { runTool("reordered", geometries, planCacheOrder); }

void orderVertices(const Geometries& geometries) { runTool("renumbered", geometries, planFetchOrder); }

} // namespace osgUtil::mesh
