#include <osgUtil/MeshOptimizers>

#include "Arrays.h"
#include "Indexing.h"

#include <osg/TriangleIndexFunctor>

#include <algorithm>

namespace osgUtil
{
namespace mesh
{
namespace
{

struct CacheModel
{
    void operator()(Index a, Index b, Index c)
    {
        ++triangles;
        for (Index vertex : {a, b, c})
        {
            if (std::find(entries.begin(), entries.end(), vertex) != entries.end()) continue;
            if (!entries.empty()) entries[misses % entries.size()] = vertex;
            ++misses;
        }
    }

    Indices entries;
    unsigned misses = 0, triangles = 0;
};

} // namespace
} // namespace mesh

GeometryCollector::GeometryCollector(Optimizer* optimizer, Optimizer::OptimizationOptions options)
    : OptimizerPassVisitor(optimizer, options)
{}

void GeometryCollector::apply(osg::Geometry& geometry)
{
    if (isOperationPermissibleForObject(&geometry)) _geometryList.insert(&geometry);
}

void IndexMeshVisitor::makeMesh(osg::Geometry& geometry)
{
    mesh::indexMeshes({&geometry}, _generateNewIndicesOnAllGeometries);
}

void IndexMeshVisitor::makeMesh()
{
    mesh::indexMeshes(mesh::withoutAnimated(_geometryList), _generateNewIndicesOnAllGeometries);
}

void VertexCacheVisitor::optimizeVertices(osg::Geometry& geometry) { mesh::orderTriangles({&geometry}); }

void VertexCacheVisitor::optimizeVertices() { mesh::orderTriangles(mesh::withoutAnimated(_geometryList)); }

void VertexAccessOrderVisitor::optimizeOrder(osg::Geometry& geometry) { mesh::orderVertices({&geometry}); }

void VertexAccessOrderVisitor::optimizeOrder() { mesh::orderVertices(mesh::withoutAnimated(_geometryList)); }

VertexCacheMissVisitor::VertexCacheMissVisitor(unsigned cacheSize)
    : NodeVisitor(TRAVERSE_ALL_CHILDREN), _cacheSize(cacheSize)
{}

void VertexCacheMissVisitor::doGeometry(osg::Geometry& geometry)
{
    osg::TriangleIndexFunctor<mesh::CacheModel> cache;
    cache.entries.assign(std::min(_cacheSize, mesh::countVertices(geometry)), mesh::noIndex);
    geometry.accept(cache);
    misses += cache.misses;
    triangles += cache.triangles;
}

void SharedArrayOptimizer::findDuplicatedUVs(const osg::Geometry& geometry)
{
    _deduplicateUvs.clear();
    const osg::Geometry::ArrayList& arrays = geometry.getTexCoordArrayList();
    for (unsigned unit = 0; unit < arrays.size(); ++unit)
    {
        const auto first = unsigned(std::find(arrays.begin(), arrays.end(), arrays[unit]) - arrays.begin());
        if (arrays[unit] && first != unit) _deduplicateUvs[unit] = first;
    }
}

void SharedArrayOptimizer::deduplicateUVs(osg::Geometry& geometry)
{
    for (const auto& [unit, first] : _deduplicateUvs)
        if (osg::Array* array = geometry.getTexCoordArray(first)) geometry.setTexCoordArray(unit, array);
}

void optimizeMesh(osg::Node* node)
{
    if (!node) return;
    IndexMeshVisitor collector;
    node->accept(collector);
    const mesh::Geometries geometries = mesh::withoutAnimated(collector.getGeometryList());
    mesh::indexMeshes(geometries, false);
    mesh::orderTriangles(geometries);
    mesh::orderVertices(geometries);
}

} // namespace osgUtil
