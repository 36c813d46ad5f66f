// Uses only the API of OpenSceneGraph 3.6.5, so that the same file can be timed against it.
#include <osg/KdTree>
#include <osg/MatrixTransform>
#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/PolytopeIntersector>

#include <benchmark/benchmark.h>

#include <random>

namespace picking_benchmark
{

/// Hills of 2 * cells * cells triangles over the unit square.
osg::ref_ptr<osg::Geometry> hills(unsigned cells)
{
    auto* vertices = new osg::Vec3Array;
    auto* triangles = new osg::DrawElementsUInt(GL_TRIANGLES);
    const unsigned row = cells + 1;
    for (unsigned i = 0; i < row * row; ++i)
    {
        const unsigned column = i % row, line = i / row;
        const float x = float(column) / float(cells), y = float(line) / float(cells);
        vertices->push_back({x, y, 0.05f * std::sin(20 * x) * std::cos(17 * y)});
        if (column == cells || line == cells) continue;
        for (const unsigned offset : {0u, 1u, row + 1, 0u, row + 1, row}) triangles->push_back(i + offset);
    }
    osg::ref_ptr<osg::Geometry> geometry = new osg::Geometry;
    geometry->setVertexArray(vertices);
    geometry->addPrimitiveSet(triangles);
    return geometry;
}

void addTrees(osg::Node& scene)
{
    const osg::ref_ptr<osg::KdTreeBuilder> builder = new osg::KdTreeBuilder;
    scene.accept(*builder);
}

osg::ref_ptr<osg::Node> largeMesh(bool withTree)
{
    const osg::ref_ptr<osg::Geometry> mesh = hills(500);
    if (withTree) addTrees(*mesh);
    return mesh;
}

/// 10,000 transforms in rows, each over 32 triangles.
osg::ref_ptr<osg::Node> manyNodes(bool)
{
    const osg::ref_ptr<osg::Geometry> tile = hills(4);
    const osg::ref_ptr<osg::Group> root = new osg::Group;
    for (int y = 0; y < 100; ++y)
    {
        auto* row = new osg::Group;
        root->addChild(row);
        for (int x = 0; x < 100; ++x)
        {
            auto* place =
                new osg::MatrixTransform(osg::Matrix::translate(x, y, 0) * osg::Matrix::scale(0.01, 0.01, 0.01));
            place->addChild(tile);
            row->addChild(place);
        }
    }
    return root;
}

osgUtil::Intersector* slantedSegment(double x, double y)
{
    return new osgUtil::LineSegmentIntersector(osg::Vec3d(0.5, -1, 1), osg::Vec3d(2 * x - 0.5, 2 * y + 1, -1));
}

osgUtil::Intersector* smallBox(double x, double y)
{
    osg::Polytope box;
    box.setToBoundingBox(osg::BoundingBoxd(x, y, -1, x + 0.005, y + 0.005, 1));
    return new osgUtil::PolytopeIntersector(box);
}

void pick(benchmark::State& state, osg::ref_ptr<osg::Node> (*makeScene)(bool), bool withTree,
          osgUtil::Intersector* (*makeShape)(double, double))
{
    const osg::ref_ptr<osg::Node> scene = makeScene(withTree);
    scene->getBound();
    std::mt19937 random(1);
    std::uniform_real_distribution<double> unit(0, 1);
    for ([[maybe_unused]] auto iteration : state)
    {
        const double x = unit(random), y = unit(random);
        osgUtil::IntersectionVisitor visitor(makeShape(x, y));
        scene->accept(visitor);
        benchmark::DoNotOptimize(visitor.getIntersector()->containsIntersections());
    }
}

void buildKdTree(benchmark::State& state)
{
    const osg::ref_ptr<osg::Geometry> mesh = hills(500);
    mesh->getBound();
    for ([[maybe_unused]] auto iteration : state)
    {
        mesh->setShape(nullptr);
        addTrees(*mesh);
    }
}

BENCHMARK_CAPTURE(pick, segment, largeMesh, false, slantedSegment);
BENCHMARK_CAPTURE(pick, segmentWithKdTree, largeMesh, true, slantedSegment);
BENCHMARK_CAPTURE(pick, segmentAmongNodes, manyNodes, false, slantedSegment);
BENCHMARK_CAPTURE(pick, polytope, largeMesh, false, smallBox);
BENCHMARK_CAPTURE(pick, polytopeWithKdTree, largeMesh, true, smallBox);
BENCHMARK(buildKdTree);

} // namespace picking_benchmark
