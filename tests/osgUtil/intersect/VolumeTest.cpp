#include "Scenes.h"

#include <osg/Camera>
#include <osg/ShapeDrawable>
#include <osgUtil/PlaneIntersector>
#include <osgUtil/PolytopeIntersector>

namespace intersect_test
{

using Volume = osgUtil::PolytopeIntersector;
using Cut = osgUtil::PlaneIntersector;

TEST(PolytopeIntersector, ClipsPointsLinesAndFacesAndSortsThem)
{
    const osg::ref_ptr<osg::Node> scene = above(
        new osg::Group, {geometryOf(GL_QUADS, {{-5, -5, 3}, {5, -5, 3}, {5, 5, 3}, {-5, 5, 3}}),
                         moved(osg::Matrix::scale(10, 10, 10), geometryOf(GL_LINES, {{-1, 0.05, 0.2}, {1, 0.05, 0.2}})),
                         geometryOf(GL_POINTS, {{2, 2, 1}, {0.5, 0.5, -1}, {0.5, 0.5, 1}})});
    const auto hits = hitsOf(*scene, new Volume(Intersector::MODEL, 0, 0, 1, 1));
    ASSERT_EQ(hits.size(), 3u);
    const unsigned corners[] = {1, 2, 4};
    for (int i = 0; i < 3; ++i)
    {
        EXPECT_EQ(hits[i].numIntersectionPoints, corners[i]);
        EXPECT_NEAR(hits[i].distance, i + 1, 1e-6);
        EXPECT_NEAR(hits[i].maxDistance, i + 1, 1e-6);
    }
    EXPECT_EQ(hits[0].primitiveIndex, 2u);
    EXPECT_CLOSE(hits[2].localIntersectionPoint, {0.5, 0.5, 3});

    auto* linesOnly = new Volume(Intersector::MODEL, 0, 0, 1, 1);
    linesOnly->setPrimitiveMask(Volume::LINE_PRIMITIVES);
    const auto lines = hitsOf(*scene, linesOnly);
    ASSERT_EQ(lines.size(), 1u);
    EXPECT_CLOSE(lines[0].intersectionPoints[1], {0.1, 0.05, 0.2});
}

TEST(PolytopeIntersector, MissesATriangleThatPassesACorner)
{
    const osg::ref_ptr<osg::Node> triangle = geometryOf(GL_TRIANGLES, {{0.5, 2, 1}, {2, 0.5, 1}, {2, 2, 1}});
    EXPECT_TRUE(hitsOf(*triangle, new Volume(Intersector::MODEL, 0, 0, 1, 1)).empty());
}

TEST(PolytopeIntersector, PicksInAWindowAndNotBehindTheEye)
{
    const osg::ref_ptr<osg::Camera> camera =
        above(new osg::Camera, {geometryOf(GL_POINTS, {{0, 0, 5}, {4, 0, -5}, {0, 0, -5}})});
    camera->setViewport(0, 0, 100, 100);
    camera->setProjectionMatrixAsFrustum(-1, 1, -1, 1, 1, 10);
    const auto hits = hitsOf(*camera, new Volume(Intersector::WINDOW, 48, 48, 52, 52));
    ASSERT_EQ(hits.size(), 1u);
    EXPECT_NEAR(hits[0].distance, 4, 1e-9);
}

TEST(PolytopeIntersector, UsesAllOfManyPlanes)
{
    osg::Polytope round;
    for (int i = 0; i < 64; ++i) round.add({std::cos(i * osg::PI / 32), std::sin(i * osg::PI / 32), 0, 0.5});
    const osg::ref_ptr<osg::Node> scene =
        moved(osg::Matrix::translate(0.1, 0, 0), geometryOf(GL_TRIANGLES, {{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}}));
    const auto hit = hitsOf(*scene, new Volume(round)).at(0);
    EXPECT_EQ(hit.numIntersectionPoints, 6u);
    EXPECT_CLOSE(hit.localIntersectionPoint, {-0.1, 0, 0});
}

TEST(PlaneIntersector, CutsABoxInOneLoop)
{
    const osg::ref_ptr<osg::Node> scene =
        moved(osg::Matrix::translate(0, 0, 5), new osg::ShapeDrawable(new osg::Box({}, 2)));
    // The second cut runs along the edges of the lid.
    for (const double z : {5.25, 6.0})
    {
        const auto hits = hitsOf(*scene, new Cut({0, 0, 10, -10 * z}));
        ASSERT_EQ(hits.size(), 1u);
        const auto& line = hits[0].polyline;
        EXPECT_EQ(line.front(), line.back());
        double length = 0;
        for (std::size_t i = 1; i < line.size(); ++i) length += (line[i] - line[i - 1]).length();
        EXPECT_NEAR(length, 8, 1e-9);
        EXPECT_NEAR((line[1] * *hits[0].matrix).z(), z, 1e-9);
    }
    EXPECT_TRUE(hitsOf(*scene, new Cut({0, 0, 1, -6.1})).empty());
}

TEST(PlaneIntersector, KeepsToItsBoundsAndRecordsHeights)
{
    const osg::ref_ptr<osg::EllipsoidModel> earth = new osg::EllipsoidModel;
    const osg::ref_ptr<osg::Node> scene =
        moved(osg::Matrix::translate(0, 0, earth->getRadiusPolar() + 100), squareAt(3));
    for (const bool onEarth : {false, true})
    {
        auto* cut = new Cut({1, 0, 0, -0.25}, osg::Polytope::PlaneList{{0, -1, 0, 0.5}});
        cut->setRecordHeightsAsAttributes(true);
        cut->setEllipsoidModel(onEarth ? earth.get() : nullptr);
        const auto hit = hitsOf(*scene, cut).at(0);
        EXPECT_CLOSE(hit.polyline.front(), {0.25, -1, 3});
        EXPECT_CLOSE(hit.polyline.back(), {0.25, 0.5, 3});
        ASSERT_EQ(hit.attributes.size(), hit.polyline.size());
        EXPECT_NEAR(hit.attributes[0], onEarth ? 103 : 3, 0.01);
    }
}

} // namespace intersect_test
