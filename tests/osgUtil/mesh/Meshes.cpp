#include "Meshes.h"

#include <osg/ShadeModel>
#include <osg/TriangleFunctor>
#include <osg/TriangleIndexFunctor>

#include <algorithm>
#include <numeric>
#include <random>

namespace test::meshes
{
namespace
{

struct CornerList
{
    void operator()(unsigned a, unsigned b, unsigned c) { triangles.push_back({a, b, c}); }
    std::vector<std::array<unsigned, 3>> triangles;
};

struct AreaSum
{
    void operator()(const osg::Vec3d& a, const osg::Vec3d& b, const osg::Vec3d& c)
    {
        area += ((b - a) ^ (c - a)).z() / 2;
    }
    double area = 0;
};

Corner bytesAt(const osg::Array& array, unsigned vertex, unsigned set)
{
    const osg::Array::Binding binding = array.getBinding();
    const unsigned i = binding == osg::Array::BIND_PER_VERTEX ? vertex : binding == osg::Array::BIND_OVERALL ? 0 : set;
    if (i >= array.getNumElements()) return "beyond the end";
    return {static_cast<const char*>(array.getDataPointer(i)), array.getElementSize()};
}

/// Values repeat after 20 elements.
template<class ArrayType> osg::Array* randomArray(std::mt19937& random, osg::Array::Binding binding, unsigned count)
{
    using Element = typename ArrayType::ElementDataType;
    auto* array = new ArrayType(binding, count);
    for (unsigned i = 0; i < count; ++i)
        for (int k = 0; k < Element::num_components; ++k)
            (*array)[i][k] = i < 20 ? typename Element::value_type(1 + random() % 100) : (*array)[i - 20][k];
    return array;
}

osg::PrimitiveSet* randomSet(std::mt19937& random, bool indexed)
{
    const GLenum mode = GL_TRIANGLES + random() % 6;
    const int first = int(random() % 16), count = int(random() % 12);
    if (!indexed && random() % 2) return new osg::DrawArrays(mode, first, count);
    if (!indexed) return new osg::DrawArrayLengths(mode, first, 2, std::array{count, 5}.data());
    auto* elements = new osg::DrawElementsUByte(mode);
    for (int i = 0; i < 2 * count; ++i) elements->push_back(random() % 32);
    return elements;
}

} // namespace

GeometryPtr shape(GLenum mode, const std::vector<osg::Vec3>& points)
{
    GeometryPtr geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array(points.begin(), points.end()));
    geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, GLsizei(points.size())));
    return geometry;
}

GeometryPtr soup(unsigned side, float height)
{
    std::vector<unsigned> order(2 * side * side);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937(side));
    std::vector<osg::Vec3> points;
    for (unsigned triangle : order)
        for (unsigned corner : triangle % 2 ? std::array{0u, 1u, 3u} : std::array{0u, 3u, 2u})
        {
            const unsigned x = triangle / 2 % side + corner % 2, y = triangle / 2 / side + corner / 2;
            points.emplace_back(x, y, height * (2 + std::sin(x * 0.5) * std::cos(y * 0.4)));
        }
    return shape(GL_TRIANGLES, points);
}

GeometryPtr randomGeometry(unsigned seed)
{
    std::mt19937 random(seed);
    constexpr unsigned count = 32;
    constexpr auto perVertex = osg::Array::BIND_PER_VERTEX;
    GeometryPtr geometry = new osg::Geometry;
    geometry->setVertexArray(seed % 3 == 0   ? randomArray<osg::Vec3dArray>(random, perVertex, count)
                             : seed % 3 == 1 ? randomArray<osg::Vec3sArray>(random, perVertex, count)
                                             : randomArray<osg::Vec3Array>(random, perVertex, count));
    const auto binding = osg::Array::Binding(1 << random() % 3);
    geometry->setColorArray(randomArray<osg::Vec3ubArray>(random, binding, count));
    geometry->setTexCoordArray(1, randomArray<osg::Vec2Array>(random, perVertex, count));
    geometry->setVertexAttribArray(5, randomArray<osg::Vec4iArray>(random, perVertex, count));
    const bool indexed = random() % 2;
    for (unsigned sets = 1 + random() % 4; sets > 0; --sets) geometry->addPrimitiveSet(randomSet(random, indexed));
    return geometry;
}

std::vector<Triangle> trianglesOf(const osg::Geometry& geometry)
{
    osg::Geometry::ArrayList arrays;
    geometry.getArrayList(arrays);
    std::vector<Triangle> triangles;
    for (unsigned set = 0; set < geometry.getNumPrimitiveSets(); ++set)
    {
        osg::TriangleIndexFunctor<CornerList> list;
        geometry.getPrimitiveSet(set)->accept(list);
        for (const auto& indices : list.triangles)
        {
            Triangle triangle;
            for (int k = 0; k < 3; ++k)
                for (const auto& array : arrays) triangle[k] += bytesAt(*array, indices[k], set);
            if (triangle[0] == triangle[1] || triangle[1] == triangle[2] || triangle[2] == triangle[0]) continue;
            std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
            triangles.push_back(triangle);
        }
    }
    std::sort(triangles.begin(), triangles.end());
    return triangles;
}

std::vector<Corner> provokingValues(const osg::Geometry& geometry, const osg::Array& values)
{
    std::vector<Corner> found;
    for (const auto& set : geometry.getPrimitiveSetList())
    {
        const GLenum mode = set->getMode();
        const bool quads = mode == GL_QUADS || mode == GL_QUAD_STRIP;
        const unsigned step = mode == GL_TRIANGLES ? 3 : mode == GL_QUADS ? 4 : mode == GL_QUAD_STRIP ? 2 : 1;
        for (unsigned last = quads ? 3 : 2; last < set->getNumIndices(); last += step)
            found.insert(found.end(), quads ? 2 : 1, bytesAt(values, set->index(mode == GL_POLYGON ? 0 : last), 0));
    }
    std::sort(found.begin(), found.end());
    return found;
}

std::vector<unsigned> indicesOf(const osg::PrimitiveSet& set)
{
    std::vector<unsigned> indices(set.getNumIndices());
    for (unsigned i = 0; i < indices.size(); ++i) indices[i] = set.index(i);
    return indices;
}

unsigned vertexCountOf(const osg::Geometry& geometry) { return geometry.getVertexArray()->getNumElements(); }

double areaOf(const osg::Geometry& geometry)
{
    osg::TriangleFunctor<AreaSum> sum;
    geometry.accept(sum);
    return sum.area;
}

void setFlat(osg::Node& node) { node.getOrCreateStateSet()->setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT)); }

} // namespace test::meshes
