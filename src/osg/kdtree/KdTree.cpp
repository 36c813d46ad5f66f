#include <osg/KdTree>

#include "BoxTree.h"

#include <osg/TemplatePrimitiveIndexFunctor>

#include <algorithm>

namespace osg
{
namespace
{

bool isFinitePoint(const Vec3& v) { return std::isfinite(v.x()) && std::isfinite(v.y()) && std::isfinite(v.z()); }

/// Lists records in the order of the Geometry, each with its box.
struct RecordList
{
    template<class... Index> void operator()(Index... corner)
    {
        const unsigned number = primitiveCount++;
        if (!((corner < vertices.size() && isFinitePoint(vertices[corner])) && ...)) return;

        kdtree::Item& item = items.emplace_back(kdtree::Item{{}, unsigned(records.size())});
        for (int k = 0; k < 3; ++k)
        {
            item.box._min[k] = std::min({vertices[corner][k]...});
            item.box._max[k] = std::max({vertices[corner][k]...});
        }
        for (const unsigned value : {number, unsigned(sizeof...(corner)), corner...}) records.push_back(value);
    }

    std::span<const Vec3> vertices;
    std::vector<kdtree::Item> items;
    KdTree::Indices records;
    unsigned primitiveCount = 0;
};

} // namespace

KdTree::BuildOptions::BuildOptions() = default;

KdTree::KdTree() = default;

KdTree::KdTree(const KdTree& other, const CopyOp& copyop)
    : Shape(other, copyop), _degenerateCount(other._degenerateCount), _vertices(other._vertices),
      _primitiveIndices(other._primitiveIndices), _vertexIndices(other._vertexIndices), _kdNodes(other._kdNodes),
      _source(other._source)
{}

bool KdTree::build(BuildOptions& options, Geometry* geometry)
{
    auto* vertices = geometry ? dynamic_cast<Vec3Array*>(geometry->getVertexArray()) : nullptr;
    if (!vertices || vertices->size() <= options._targetNumTrianglesPerLeaf) return false;

    TemplatePrimitiveIndexFunctor<RecordList> list;
    list.vertices = vertices->asVector();
    std::size_t indexCount = 0;
    for (const ref_ptr<PrimitiveSet>& set : geometry->getPrimitiveSetList())
        if (set && set->getDrawElements()) indexCount += set->getNumIndices();
    // Right for a list of triangles, and a start for anything else.
    list.items.reserve(std::max(indexCount, vertices->size()) / 3);
    list.records.reserve(list.items.capacity() * 5);
    geometry->accept(list);
    if (list.items.empty()) return false;

    _kdNodes = kdtree::buildBoxTree(list.items, options._targetNumTrianglesPerLeaf, options._maxNumLevels);

    // Records go in the order of the leaves, so that a leaf is read from one place in memory.
    _primitiveIndices.resize(list.items.size());
    _vertexIndices.resize(list.records.size());
    unsigned filled = 0;
    for (std::size_t i = 0; i < list.items.size(); ++i)
    {
        const unsigned* record = &list.records[list.items[i].id];
        _primitiveIndices[i] = filled;
        for (unsigned k = 0; k < 2 + record[1]; ++k) _vertexIndices[filled++] = record[k];
    }

    _degenerateCount = list.primitiveCount - unsigned(list.items.size());
    _vertices = vertices;
    _source = {geometry, vertices->getModifiedCount(), vertices->size()};
    options._numVerticesProcessed += vertices->getNumElements();
    return true;
}

bool KdTree::isStaleFor(const Drawable& drawable) const
{
    if (!_source.geometry || !_vertices) return false;
    if (_vertices->getModifiedCount() != _source.modifiedCount || _vertices->size() != _source.size) return true;
    const Geometry* geometry = drawable.asGeometry();
    return geometry == _source.geometry && geometry->getVertexArray() != _vertices.get();
}

void KdTree::setVertices(Vec3Array* vertices)
{
    _vertices = vertices;
    _source = {};
}

int KdTree::addNode(const KdNode& node)
{
    _kdNodes.push_back(node);
    return int(_kdNodes.size()) - 1;
}

unsigned int KdTree::addRecord(std::initializer_list<unsigned int> corners)
{
    const auto start = unsigned(_vertexIndices.size());
    const unsigned number = unsigned(_primitiveIndices.size()) + _degenerateCount;
    _vertexIndices.insert(_vertexIndices.end(), {number, unsigned(corners.size())});
    _vertexIndices.insert(_vertexIndices.end(), corners);
    _primitiveIndices.push_back(start);
    return start;
}

KdTreeBuilder::KdTreeBuilder() : NodeVisitor(TRAVERSE_ALL_CHILDREN), _kdTreePrototype(new KdTree) {}

KdTreeBuilder::KdTreeBuilder(const KdTreeBuilder& other)
    : Object(other), NodeVisitor(other), _buildOptions(other._buildOptions), _kdTreePrototype(other._kdTreePrototype)
{}

KdTreeBuilder::~KdTreeBuilder() = default;

void KdTreeBuilder::apply(Geometry& geometry)
{
    // Any other shape is the application's, and a ShapeDrawable is made from its own.
    const auto* old = dynamic_cast<const KdTree*>(geometry.getShape());
    const bool wanted = old ? old->isStaleFor(geometry) : !geometry.getShape();
    if (!wanted || !_kdTreePrototype) return;

    const ref_ptr<KdTree> tree = osg::clone(_kdTreePrototype.get());
    if (tree && tree->build(_buildOptions, &geometry)) geometry.Drawable::setShape(tree.get());
}

} // namespace osg
