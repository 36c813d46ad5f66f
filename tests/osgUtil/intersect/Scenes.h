#pragma once

#include "support/Near.h"

#include <osg/KdTree>
#include <osg/MatrixTransform>
#include <osgUtil/LineSegmentIntersector>

#include <random>

namespace intersect_test
{

using osgUtil::IntersectionVisitor;
using osgUtil::Intersector;
using Segment = osgUtil::LineSegmentIntersector;

/// From (-1, -1) to (1, 1), facing +z.
inline osg::Geometry* squareAt(float z) { return osg::createTexturedQuadGeometry({-1, -1, z}, {2, 0, 0}, {0, 2, 0}); }

inline osg::Geometry* geometryOf(GLenum mode, const std::vector<osg::Vec3>& vertices)
{
    auto* geometry = new osg::Geometry;
    geometry->setVertexArray(new osg::Vec3Array(vertices.begin(), vertices.end()));
    geometry->addPrimitiveSet(new osg::DrawArrays(mode, 0, int(vertices.size())));
    return geometry;
}

template<class Parent> Parent* above(Parent* parent, std::initializer_list<osg::Node*> children)
{
    for (osg::Node* child : children) parent->addChild(child);
    return parent;
}

inline osg::Node* moved(const osg::Matrix& matrix, osg::Node* child)
{
    return above(new osg::MatrixTransform(matrix), {child});
}

/// From z = 10 to z = -10.
inline Segment* downAt(double x = 0.3, double y = 0.2)
{
    return new Segment(osg::Vec3d(x, y, 10), osg::Vec3d(x, y, -10));
}

template<class Shape>
auto hitsOf(osg::Node& scene, Shape* shape, Intersector::IntersectionLimit limit = Intersector::NO_LIMIT,
            bool useTrees = true)
{
    shape->setIntersectionLimit(limit);
    IntersectionVisitor visitor(shape);
    visitor.setUseKdTreeWhenAvailable(useTrees);
    scene.accept(visitor);
    return std::vector(shape->getIntersections().begin(), shape->getIntersections().end());
}

inline void addTrees(osg::Node& scene)
{
    const osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
    scene.accept(*builder);
}

struct Random
{
    explicit Random(unsigned seed) : engine(seed) {}
    double number() { return std::uniform_real_distribution<double>(-1, 1)(engine); }
    osg::Vec3d point() { return {number(), number(), number()}; }

    /// Primitives of every mode along a random walk.
    osg::Geometry* geometry()
    {
        std::vector<osg::Vec3> vertices{point()};
        while (vertices.size() < 240) vertices.emplace_back(vertices.back() * 0.8f + point() * 0.4);
        osg::Geometry* result = geometryOf(GL_POINTS, vertices);
        for (int mode = GL_LINES; mode <= GL_POLYGON; ++mode)
            result->addPrimitiveSet(new osg::DrawArrays(mode, 24 * mode, 24));
        // More indices than vertices, as in a mesh that shares them.
        auto* mesh = new osg::DrawElementsUShort(GL_TRIANGLES);
        for (int i = 0; i < 300; ++i) mesh->push_back(GLushort(i / 3 + i % 3 * 2));
        result->addPrimitiveSet(mesh);
        return result;
    }

    std::mt19937 engine;
};

} // namespace intersect_test
