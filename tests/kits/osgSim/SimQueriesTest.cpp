#include "SimScenes.h"
#include "support/TemporaryFolder.h"

#include <osg/CoordinateSystemNode>
#include <osg/PagedLOD>
#include <osg/ShapeDrawable>
#include <osgDB/WriteFile>
#include <osgSim/ElevationSlice>
#include <osgSim/HeightAboveTerrain>
#include <osgSim/SphereSegment>

#include <random>

namespace simTest
{
namespace
{
/// Ground at z = 1, with a roof at z = 3 over |x| < 1.
osg::ref_ptr<osg::Group> shed()
{
    return groupOf({test::makeQuad(10, {0, 0, 1}), placed(osg::Matrix::translate(0, 0, 3), test::makeQuad(1).get())});
}

/// From -8 to 8 each way, and within 1 of z = 0.
osg::ref_ptr<osg::Node> hills(std::mt19937& random)
{
    const osg::ref_ptr<osg::HeightField> field = new osg::HeightField;
    field->allocate(9, 9);
    field->setOrigin({-8, -8, 0});
    field->setXInterval(2);
    field->setYInterval(2);
    for (float& height : field->getHeightList()) height = std::uniform_real_distribution<float>(-1, 1)(random);
    return new osg::ShapeDrawable(field.get());
}

double lengthOf(const osg::Vec3Array& line)
{
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) length += (line[i] - line[i - 1]).length();
    return length;
}
} // namespace

TEST(SimLineOfSight, GivesEachSegmentsHitsInOrder)
{
    osgSim::LineOfSight sight;
    sight.addLOS({0.5, 0, 9}, {0.5, 0, -9});
    sight.addLOS({5, 0, 2}, {-5, 0, 2});
    sight.computeIntersections(shed().get());
    ASSERT_EQ(sight.getIntersections(0).size(), 2u);
    EXPECT_CLOSE(sight.getIntersections(0)[0], osg::Vec3d(0.5, 0, 3));
    EXPECT_CLOSE(sight.getIntersections(0)[1], osg::Vec3d(0.5, 0, 1));
    EXPECT_TRUE(sight.getIntersections(1).empty());
    sight.computeIntersections(shed().get(), 0);
    EXPECT_TRUE(sight.getIntersections(0).empty());
}

TEST(SimHeight, IsAboveTheNearestSurfaceOrElseSeaLevel)
{
    const auto heightAt = [](const osg::Vec3d& point) {
        return osgSim::HeightAboveTerrain::computeHeightAboveTerrain(shed().get(), point);
    };
    EXPECT_NEAR(heightAt({0.5, 0, 10}), 7, 1e-9);
    EXPECT_NEAR(heightAt({0.5, 0, 2}), 1, 1e-9);
    EXPECT_EQ(heightAt({50, 0, 10}), 10);
}

TEST(SimHeight, LoadsPagedTilesOnceAndKeepsThem)
{
    const osg::ref_ptr<osg::PagedLOD> tile = new osg::PagedLOD;
    tile->setCenter({});
    tile->setRadius(20);
    tile->addChild(test::makeQuad(10), 100, 1e9f);
    tile->setRange(1, 0, 100);
    osgSim::HeightAboveTerrain query;
    query.addPoint({0.5, 0, 10});
    {
        const test::TemporaryFolder folder;
        ASSERT_TRUE(osgDB::writeNodeFile(*shed(), folder.file("fine.osgb")));
        tile->setFileName(1, folder.file("fine.osgb"));
        query.computeIntersections(tile.get());
    }
    query.computeIntersections(tile.get());
    EXPECT_NEAR(query.getHeightAboveTerrain(0), 7, 1e-9);
    query.setDatabaseCacheReadCallback(nullptr);
    query.computeIntersections(tile.get());
    EXPECT_NEAR(query.getHeightAboveTerrain(0), 10, 1e-9);
}

TEST(SimQueries, OnAGlobeUpIsAwayFromTheEllipsoid)
{
    const osg::ref_ptr<osg::CoordinateSystemNode> globe = new osg::CoordinateSystemNode;
    globe->setEllipsoidModel(new osg::EllipsoidModel);
    osg::Matrix site;
    globe->getEllipsoidModel()->computeLocalToWorldTransformFromLatLongHeight(0.8, 2, 100, site);
    globe->addChild(placed(site, shed().get()));
    EXPECT_NEAR(osgSim::HeightAboveTerrain::computeHeightAboveTerrain(globe.get(), osg::Vec3d(0.5, 0, 50) * site), 47,
                1e-3);

    osgSim::ElevationSlice slice;
    slice.setStartPoint(osg::Vec3d(2, 0, 5000) * site);
    slice.setEndPoint(osg::Vec3d(2, 8, 0) * site);
    slice.computeIntersections(globe.get());
    const auto& profile = slice.getDistanceHeightIntersections();
    ASSERT_GE(profile.size(), 2u);
    EXPECT_NEAR(profile.front().first, 0, 1e-2);
    EXPECT_NEAR(profile.back().first, 8, 1e-2);
    for (const auto& [distance, height] : profile) EXPECT_NEAR(height, 101, 1e-2);
}

TEST(SimSlice, StepsUpOntoARoof)
{
    const auto corners = osgSim::ElevationSlice::computeElevationSlice(shed().get(), {-4, 0, 0}, {4, 0, 9});
    const osg::Vec3d expected[] = {{-4, 0, 1}, {-1, 0, 1}, {-1, 0, 3}, {0, 0, 3}, {1, 0, 3}, {1, 0, 1}, {4, 0, 1}};
    ASSERT_EQ(corners.size(), std::size(expected));
    for (std::size_t i = 0; i < corners.size(); ++i) EXPECT_CLOSE(corners[i], expected[i]);
    EXPECT_TRUE(osgSim::ElevationSlice::computeElevationSlice(shed().get(), {}, {0, 0, 1}).empty());
}

TEST(SimSlice, IsTheTopOfSurfacesThatCross)
{
    std::mt19937 random(1);
    std::uniform_real_distribution<double> anywhere(-7, 7);
    for (int round = 0; round < 10; ++round)
    {
        const auto scene = groupOf({hills(random), hills(random), hills(random)});
        const osg::Vec3d start(-7, anywhere(random), 0), end(7, anywhere(random), 0);
        const auto corners = osgSim::ElevationSlice::computeElevationSlice(scene.get(), start, end);
        ASSERT_GT(corners.size(), 8u);
        EXPECT_NEAR(corners.back().x() - corners.front().x(), 14, 1e-4);
        for (std::size_t i = 1; i < corners.size(); ++i)
        {
            const osg::Vec3d above = (corners[i - 1] + corners[i]) / 2 + osg::Vec3d(0, 0, 5);
            EXPECT_NEAR(osgSim::HeightAboveTerrain::computeHeightAboveTerrain(scene.get(), above), 5, 1e-3);
        }
    }
}

TEST(SimSphereSegment, CutsASectorFromOneLargeTriangle)
{
    const osg::ref_ptr<osgSim::SphereSegment> segment =
        new osgSim::SphereSegment({30, -20, 0}, 2, 0, 1, -0.5f, 0.5f, 2);
    const auto lines = segment->computeIntersection(osg::Matrix::scale(100, 100, 1), test::makeQuad(1).get());
    ASSERT_EQ(lines.size(), 1u);
    EXPECT_EQ(lines[0]->front(), lines[0]->back());
    EXPECT_NEAR(lengthOf(*lines[0]), 6, 0.01);
}

TEST(SimSphereSegment, AWholeBallHasNoSeam)
{
    const osg::ref_ptr<osgSim::SphereSegment> ball =
        new osgSim::SphereSegment({0, 0, 4}, 5, 0, 2 * osg::PIf, -osg::PI_2f, osg::PI_2f, 8);
    const auto lines = ball->computeIntersection(osg::Matrix(), groupOf({test::makeQuad(9)}).get());
    ASSERT_EQ(lines.size(), 1u);
    EXPECT_NEAR(lengthOf(*lines[0]), 6 * osg::PI, 0.03);
}

TEST(SimSphereSegment, ItsLinesOnHillsAreClosedAndOnItsBoundary)
{
    std::mt19937 random(2);
    const auto within = [&](float low, float high) { return std::uniform_real_distribution(low, high)(random); };
    for (int round = 0; round < 10; ++round)
    {
        const osg::Vec3 center(within(-2, 2), within(-2, 2), within(1, 2));
        const float azMin = within(-3, 0), azMax = within(0.5f, 3), elevMin = within(-1.4f, -0.9f),
                    elevMax = within(-0.3f, 1);
        const osg::ref_ptr<osgSim::SphereSegment> segment =
            new osgSim::SphereSegment(center, 5, azMin, azMax, elevMin, elevMax, 4);
        const auto lines = segment->computeIntersection(osg::Matrix(), hills(random).get());
        EXPECT_FALSE(lines.empty());
        for (const auto& line : lines)
        {
            EXPECT_EQ(line->front(), line->back());
            for (const osg::Vec3& point : *line)
            {
                const osg::Vec3 offset = point - center;
                const float azimuth = std::atan2(offset.x(), offset.y()),
                            elevation = std::asin(offset.z() / offset.length());
                EXPECT_NEAR(std::max({offset.length() / 5 - 1, azMin - azimuth, azimuth - azMax, elevMin - elevation,
                                      elevation - elevMax}),
                            0, 1e-3);
            }
        }
    }
}

using SimSegmentPictures = test::CanvasTest;
TEST_ON_ALL_PROFILES(SimSegmentPictures);

TEST_P(SimSegmentPictures, EachPartHasItsColourAndIsBlendedOnce)
{
    const osg::ref_ptr<osgSim::SphereSegment> segment = new osgSim::SphereSegment;
    segment->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF);
    segment->setRadius(3);
    segment->setSurfaceColor({1, 0, 0, 0.5f});
    segment->setSideColor(green);
    for (const auto& [mask, expected] : {std::pair(segment->SURFACE, osg::Vec3(0.5f, 0, 0.2f)),
                                         {segment->SIDES, rgb(green)},
                                         {segment->ALL, {0.5f, 0.5f, 0}}})
    {
        segment->setDrawMask(mask);
        canvas.draw(segment.get());
        EXPECT_PIXEL(canvas, 42, 40, expected);
        EXPECT_PIXEL(canvas, 22, 40, test::background);
    }
}
} // namespace simTest
