#include "Scenes.h"

#include <osg/Camera>
#include <osg/TexMat>
#include <osg/Texture2D>
#include <osgUtil/RayIntersector>

namespace intersect_test
{

using Ray = osgUtil::RayIntersector;

TEST(SegmentIntersector, DescribesTheHit)
{
    osg::Geometry* triangle = geometryOf(GL_TRIANGLES, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    triangle->insertPrimitiveSet(0, new osg::DrawArrays(GL_POINTS, 0, 2));
    const osg::Matrix matrix = osg::Matrix::scale(2, 2, 2) * osg::Matrix::translate(0, 0, 5);
    const osg::ref_ptr<osg::Node> scene = moved(matrix, triangle);

    const auto hits = hitsOf(*scene, downAt(1, 0.5));
    ASSERT_EQ(hits.size(), 1u);
    const auto& hit = hits[0];
    EXPECT_NEAR(hit.ratio, 0.25, 1e-12);
    EXPECT_EQ(hit.nodePath, (osg::NodePath{scene.get(), triangle}));
    EXPECT_EQ(hit.drawable, triangle);
    EXPECT_EQ(hit.primitiveIndex, 2u);
    EXPECT_EQ(hit.indexList, (std::vector<unsigned>{0, 1, 2}));
    EXPECT_EQ(hit.ratioList, (std::vector<double>{0.25, 0.5, 0.25}));
    EXPECT_CLOSE(*hit.matrix, matrix);
    EXPECT_CLOSE(hit.getLocalIntersectPoint(), {0.5, 0.25, 0});
    EXPECT_CLOSE(hit.getWorldIntersectPoint(), {1, 0.5, 5});
    EXPECT_CLOSE(hit.getWorldIntersectNormal(), {0, 0, 0.5});
}

TEST(SegmentIntersector, HitsLieOnTheSegmentAndAreTheMixOfTheirVertices)
{
    std::size_t found = 0;
    for (unsigned seed = 0; seed < 30; ++seed)
    {
        Random random(seed);
        osg::Geometry* geometry = random.geometry();
        const osg::Vec3d axis = random.point(), from = random.point() * 3, to = random.point() * 0.3 - from;
        const osg::ref_ptr<osg::Node> scene =
            moved(osg::Matrix::scale(1, 2, 0.5) * osg::Matrix::rotate(seed, axis), geometry);
        for (const auto& hit : hitsOf(*scene, new Segment(from, to)))
        {
            osg::Vec3d mix;
            for (std::size_t k = 0; k < hit.indexList.size(); ++k)
                mix += osg::Vec3d(static_cast<osg::Vec3Array*>(geometry->getVertexArray())->at(hit.indexList[k])) *
                       hit.ratioList[k];
            EXPECT_CLOSE(hit.getLocalIntersectPoint(), mix, 1e-9);
            EXPECT_CLOSE(hit.getWorldIntersectPoint(), from + (to - from) * hit.ratio, 1e-9);
            ++found;
        }
    }
    EXPECT_GT(found, 100u);
}

TEST(SegmentIntersector, NeverSlipsBetweenNeighbours)
{
    Random random(3);
    for (int i = 0; i < 200; ++i)
    {
        const osg::Vec3 hub = random.point() * 0.1;
        std::vector<osg::Vec3> fan{hub};
        for (int k = 0; k < 9; ++k) fan.emplace_back(std::cos(k * osg::PI * 2 / 9), std::sin(k * osg::PI * 2 / 9), 0);
        fan.push_back(fan[1]);
        const osg::ref_ptr<osg::Geometry> geometry = geometryOf(GL_TRIANGLE_FAN, fan);
        if (i % 2) addTrees(*geometry);

        const osg::Vec3d onEdge = osg::Vec3d(hub) + (osg::Vec3d(fan[1 + i % 9]) - hub) * (i % 5 * 0.17);
        const osg::Vec3d slant = random.point() + osg::Vec3d(0, 0, 3);
        EXPECT_FALSE(hitsOf(*geometry, new Segment(onEdge + slant, onEdge - slant)).empty()) << i;
    }
}

TEST(SegmentIntersector, IncludesItsEndsAndNeedsALength)
{
    const osg::ref_ptr<osg::Node> square = squareAt(0);
    const osg::Vec3d on(0.3, 0.2, 0), off(0.1, 0.1, 0.7);
    EXPECT_EQ(hitsOf(*square, new Segment(on, off)).size(), 1u);
    EXPECT_EQ(hitsOf(*square, new Segment(off, on)).size(), 1u);
    EXPECT_TRUE(hitsOf(*square, new Segment(off, on + osg::Vec3d(0, 0, 1e-9))).empty());
    EXPECT_TRUE(hitsOf(*square, new Segment(on, on)).empty());
    EXPECT_TRUE(hitsOf(*square, new Segment(off, {NAN, 0, 0})).empty());
    EXPECT_TRUE(hitsOf(*square, new Ray).empty());
}

TEST(SegmentIntersector, IsPreciseFromFarAway)
{
    const osg::Vec3d place(6378137, 1000, -5000);
    const osg::ref_ptr<osg::Node> scene = moved(osg::Matrix::translate(place), squareAt(0));
    const osg::Vec3d target = place + osg::Vec3d(0.3, 0.2, 0), away(1e7, 2e7, 3e7);
    EXPECT_CLOSE(hitsOf(*scene, new Segment(target + away, target - away)).at(0).getWorldIntersectPoint(), target,
                 1e-6);
}

TEST(SegmentIntersector, KeepsToItsLimit)
{
    const auto twoLayers = [](float z) {
        return geometryOf(GL_TRIANGLES, {{0, 0, z}, {1, 0, z}, {0, 1, z}, {0, 0, z + 1}, {1, 0, z + 1}, {0, 1, z + 1}});
    };
    const osg::ref_ptr<osg::Node> scene =
        above(new osg::Group, {twoLayers(0), moved(osg::Matrix::scale(1, 1, 2), twoLayers(2)), twoLayers(-5)});
    EXPECT_EQ(hitsOf(*scene, downAt()).size(), 6u);
    EXPECT_EQ(hitsOf(*scene, downAt(), Intersector::LIMIT_ONE_PER_DRAWABLE).size(), 3u);
    EXPECT_EQ(hitsOf(*scene, downAt(), Intersector::LIMIT_ONE).size(), 1u);
    const auto nearest = hitsOf(*scene, downAt(), Intersector::LIMIT_NEAREST);
    EXPECT_EQ(nearest.size(), 2u);
    EXPECT_NEAR(nearest.at(0).ratio, 0.2, 1e-12);
    EXPECT_NEAR(hitsOf(*scene, new Ray({0.3, 0.2, 10}, {0, 0, -3}), Intersector::LIMIT_NEAREST).at(0).distance, 4,
                1e-12);
}

TEST(SegmentIntersector, LooksUpTheNearestTextureThroughItsMatrix)
{
    osg::Geometry* square = squareAt(0);
    const osg::ref_ptr<osg::Group> scene = above(new osg::Group, {square});
    const auto hit = hitsOf(*scene, downAt(0.5, -0.25)).at(0);
    osg::Vec3 tc;
    EXPECT_EQ(hit.getTextureLookUp(tc), nullptr);

    auto* own = new osg::Texture2D;
    scene->getOrCreateStateSet()->setTextureAttribute(0, new osg::Texture2D);
    square->getOrCreateStateSet()->setTextureAttribute(0, own);
    scene->getStateSet()->setTextureAttribute(0, new osg::TexMat(osg::Matrix::translate(1, 0, 0)));
    EXPECT_EQ(hit.getTextureLookUp(tc), own);
    EXPECT_CLOSE(tc, {1.75, 0.375, 0});
    EXPECT_EQ(Segment::Intersection().getTextureLookUp(tc), nullptr);
}

TEST(RayIntersector, SortsByWorldDistanceUnderAnyScale)
{
    const osg::ref_ptr<osg::Node> scene =
        above(new osg::Group, {moved(osg::Matrix::scale(100, 100, 100), squareAt(0)), squareAt(5), squareAt(20)});
    const auto hits = hitsOf(*scene, new Ray({0.3, 0.2, 10}, {0, 0, -7}));
    ASSERT_EQ(hits.size(), 2u);
    EXPECT_NEAR(hits[0].distance, 5, 1e-9);
    EXPECT_NEAR(hits[1].distance, 10, 1e-9);
}

TEST(RayIntersector, ReachesBeyondTheFarPlaneEvenAtInfinity)
{
    const osg::ref_ptr<osg::Camera> camera = above(new osg::Camera, {squareAt(-1000)});
    for (const double zFar : {10.0, HUGE_VAL})
    {
        camera->setProjectionMatrixAsFrustum(-1, 1, -1, 1, 1, zFar);
        EXPECT_CLOSE(hitsOf(*camera, new Ray(Intersector::PROJECTION, 3e-4, 2e-4)).at(0).getWorldIntersectPoint(),
                     {0.3, 0.2, -1000});
    }
}

} // namespace intersect_test
