#include "Scenes.h"

#include <osg/ShapeDrawable>
#include <osgUtil/PolytopeIntersector>
#include <osgUtil/RayIntersector>

namespace intersect_test
{

template<class Hit> std::multiset<unsigned> primitivesOf(const std::vector<Hit>& hits)
{
    std::multiset<unsigned> numbers;
    for (const Hit& hit : hits) numbers.insert(hit.primitiveIndex);
    return numbers;
}

TEST(KdTree, FindsWhatBruteForceFinds)
{
    std::size_t found = 0;
    for (unsigned seed = 0; seed < 10; ++seed)
    {
        Random random(seed);
        const osg::ref_ptr<osg::Geometry> geometry = random.geometry();
        addTrees(*geometry);
        ASSERT_TRUE(geometry->getShape());
        for (int i = 0; i < 20; ++i)
        {
            const osg::Vec3d from = random.point() * 2, to = random.point() * 0.3 - from * 0.2;
            const auto compare = [&](auto make) {
                const auto all = hitsOf(*geometry, make(), Intersector::NO_LIMIT, false);
                EXPECT_EQ(primitivesOf(hitsOf(*geometry, make())), primitivesOf(all)) << "seed " << seed;
                EXPECT_EQ(hitsOf(*geometry, make(), Intersector::LIMIT_ONE).size(), all.empty() ? 0u : 1u);
                found += all.size();
                if (all.empty()) return;
                EXPECT_EQ(hitsOf(*geometry, make(), Intersector::LIMIT_NEAREST).at(0).primitiveIndex,
                          all[0].primitiveIndex);
            };
            compare([&] { return new Segment(from, to); });
            compare([&] { return new osgUtil::RayIntersector(from, to - from); });
            compare([&] {
                return new osgUtil::PolytopeIntersector(Intersector::MODEL, to.x(), to.y(), to.x() + 0.2, to.y() + 0.2);
            });
        }
    }
    EXPECT_GT(found, 1000u);
}

TEST(KdTree, HoldsEachPrimitiveOnceInSmallLeavesThatEncloseIt)
{
    const osg::ref_ptr<osg::Geometry> geometry = Random(1).geometry();
    const osg::ref_ptr<osg::KdTree> tree = new osg::KdTree;
    osg::KdTree::BuildOptions options;
    ASSERT_TRUE(tree->build(options, geometry.get()));
    EXPECT_EQ(options._numVerticesProcessed, 240u);

    std::multiset<unsigned> numbers;
    for (const osg::KdTree::KdNode& node : tree->getNodes())
    {
        if (node.first >= 0) continue;
        EXPECT_LE(node.second, 4);
        for (int i = 0; i < node.second; ++i)
        {
            const unsigned* record = &tree->getVertexIndices()[tree->getPrimitiveIndices()[-node.first - 1 + i]];
            numbers.insert(record[0]);
            for (unsigned k = 0; k < record[1]; ++k)
                EXPECT_TRUE(node.bb.contains(tree->getVertices()->at(record[2 + k])));
        }
    }
    EXPECT_EQ(numbers.size(), 240u + 12 + 24 + 23 + 8 + 22 + 22 + 6 + 11 + 22 + 100);
    EXPECT_EQ(std::set(numbers.begin(), numbers.end()).size(), numbers.size());

    options._maxNumLevels = 1;
    ASSERT_TRUE(tree->build(options, geometry.get()));
    EXPECT_EQ(tree->getNodes().size(), 3u);
}

TEST(KdTree, SurvivesCoincidentHugeAndInvalidVertices)
{
    std::vector<osg::Vec3> vertices{{NAN, 0, 0},     {INFINITY, 0, 0}, {0, 0, 0},
                                    {FLT_MAX, 9, 9}, {-FLT_MAX, 9, 9}, {0, 9, 8}};
    for (int i = 0; i < 100; ++i) vertices.insert(vertices.end(), {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    const osg::ref_ptr<osg::Geometry> geometry = geometryOf(GL_TRIANGLES, vertices);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLES, 1000, 3));
    geometry->setCullingActive(false);
    addTrees(*geometry);
    const auto numbers = primitivesOf(hitsOf(*geometry, downAt()));
    ASSERT_EQ(numbers.size(), 100u);
    EXPECT_EQ(*numbers.begin(), 2u);
}

TEST(KdTree, IsPassedOverAndRebuiltOnceItsVerticesChange)
{
    const osg::ref_ptr<osg::Geometry> geometry = geometryOf(GL_TRIANGLES, std::vector<osg::Vec3>(30));
    addTrees(*geometry);
    const osg::ref_ptr<osg::Shape> first = geometry->getShape();
    addTrees(*geometry);
    EXPECT_EQ(geometry->getShape(), first);

    auto& vertices = static_cast<osg::Vec3Array&>(*geometry->getVertexArray());
    vertices[1].x() = vertices[2].y() = 1;
    vertices.dirty();
    geometry->dirtyBound();
    EXPECT_EQ(hitsOf(*geometry, downAt()).size(), 1u);
    addTrees(*geometry);
    EXPECT_NE(geometry->getShape(), first);

    geometry->setVertexArray(new osg::Vec3Array(30));
    geometry->setCullingActive(false);
    EXPECT_TRUE(hitsOf(*geometry, downAt()).empty());
}

TEST(KdTree, OneFilledInByHandIsUsedInPlaceOfTheGeometry)
{
    const osg::ref_ptr<osg::Geometry> drawn = squareAt(0), proxy = squareAt(5);
    auto* tree = new osg::KdTree;
    tree->setVertices(static_cast<osg::Vec3Array*>(proxy->getVertexArray()));
    tree->_degenerateCount = 7;
    tree->addQuad(0, 1, 2, 3);
    tree->addNode({-1, 1});
    drawn->setShape(tree);
    drawn->setCullingActive(false);
    const auto hit = hitsOf(*drawn, downAt()).at(0);
    EXPECT_EQ(hit.ratio, 0.25);
    EXPECT_EQ(hit.primitiveIndex, 7u);
    EXPECT_EQ(hitsOf(*drawn, downAt(), Intersector::NO_LIMIT, false).at(0).ratio, 0.5);
}

TEST(KdTree, AShapeDrawableKeepsItsShape)
{
    const osg::ref_ptr<osg::ShapeDrawable> ball = new osg::ShapeDrawable(new osg::Sphere);
    addTrees(*ball);
    EXPECT_STREQ(ball->getShape()->className(), "Sphere");
    EXPECT_EQ(hitsOf(*ball, downAt()).size(), 2u);
}

} // namespace intersect_test
