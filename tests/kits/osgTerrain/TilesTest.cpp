#include "Ground.h"
#include "support/CapturedMessages.h"

#include <osg/TriangleFunctor>
#include <osgUtil/LineSegmentIntersector>

#include <thread>

namespace terraintest
{
float hills(double x, double y) { return std::sin(x) + std::cos(2 * y); }

const osg::Vec3Array& verticesOf(osg::Node& tile)
{
    return static_cast<const osg::Vec3Array&>(*drawableOf(tile)->asGeometry()->getVertexArray());
}

const osg::Vec3Array& normalsOf(osg::Node& tile)
{
    return static_cast<const osg::Vec3Array&>(*drawableOf(tile)->asGeometry()->getNormalArray());
}

/// The area that faces up, less any that faces down; and that of the walls that face outwards.
struct Areas
{
    void operator()(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c)
    {
        const osg::Vec3 normal = ((b - a) ^ (c - a)) / 2;
        upwards += normal.z();
        if (normal.z() == 0 && normal * a > 0) outwards += normal.length();
    }
    float upwards = 0, outwards = 0;
};

Areas areasOf(osg::Node& tile)
{
    osg::TriangleFunctor<Areas> functor;
    drawableOf(tile)->accept(functor);
    return functor;
}

std::optional<osg::Vec3d> firstHit(osg::Node& scene, const osg::Vec3d& from, const osg::Vec3d& to)
{
    const osg::ref_ptr ray = new osgUtil::LineSegmentIntersector(from, to);
    osgUtil::IntersectionVisitor visitor(ray.get());
    scene.accept(visitor);
    if (!ray->containsIntersections()) return {};
    return ray->getFirstIntersection().getWorldIntersectPoint();
}

/// Each has heights of its own, so that none fits the next.
osg::ref_ptr<TerrainTile> addQuarter(Terrain& terrain, int x, int y)
{
    auto tile = makeTile([=](double u, double v) { return hills(u, v) + x + 3 * y; }, 3, osg::Vec2d(x, y) * 8);
    tile->setTileID({1, x, y});
    terrain.addChild(tile);
    return tile;
}

TEST(TerrainMesh, FacesUpAndOutEvenUnderAMirroringLocator)
{
    for (const double side : {4, -4})
    {
        const auto tile = makeTile();
        tile->getLocator()->setTransformAsExtents(-4, -side, 4, side);
        fieldOf(*tile).setSkirtHeight(0.5f);
        EXPECT_FLOAT_EQ(areasOf(*tile).upwards, 64);
        EXPECT_FLOAT_EQ(areasOf(*tile).outwards, 16);
        EXPECT_CLOSE(normalsOf(*tile)[7], {0, 0, 1});
    }
}

TEST(TerrainMesh, AnInvalidHeightTakesHalfOfEachCellRoundIt)
{
    for (const float gap : {-999.0f, NAN})
    {
        const auto tile = makeTile();
        fieldOf(*tile).setHeight(2, 2, gap);
        tile->getElevationLayer()->setValidDataOperator(new NoDataValue(-999));
        EXPECT_FLOAT_EQ(areasOf(*tile).upwards, 64 - 4 * 2);
        EXPECT_CLOSE(tile->getBound(), {0, 0, 0}, std::sqrt(32));
    }
}

TEST(TerrainMesh, CellsAreSplitAlongARidge)
{
    for (const double slant : {1, -1})
    {
        const auto tile = makeTile([=](double x, double y) { return -std::abs(x - slant * y); });
        EXPECT_CLOSE(firstHit(*tile, {1, slant, 9}, {1, slant, -9}).value_or(osg::Vec3d()), {1, slant, 0});
    }
}

TEST(TerrainMesh, FollowsTheSampleRatioWithinLimits)
{
    const auto terrain = terrainOf(makeTile(hills, 64));
    for (const auto& [ratio, side] : {std::pair(1.0f, 64u), {0.25f, 32}, {0.001f, 16}, {-1, 16}, {NAN, 16}})
    {
        terrain->setSampleRatio(ratio);
        update(*terrain);
        EXPECT_EQ(verticesOf(*terrain).size(), side * side) << ratio;
    }
}

TEST(TerrainMesh, BothTechniquesArePickedAndBoundedAtTheVerticalScale)
{
    for (const bool displaces : {false, true})
    {
        const auto terrain = terrainOf(makeTile([](double x, double) { return x + 4; }),
                                       displaces ? new DisplacementMappingTechnique : nullptr);
        EXPECT_CLOSE(firstHit(*terrain, {1, 1, 99}, {1, 1, -9}).value_or(osg::Vec3d()), {1, 1, 5});
        terrain->setVerticalScale(5);
        update(*terrain);
        EXPECT_CLOSE(firstHit(*terrain, {3, 1, 99}, {3, 1, -9}).value_or(osg::Vec3d()), {3, 1, 35});
        EXPECT_TRUE(terrain->getBound().contains({3.9f, 0, 39}));
    }
}

TEST(TerrainMesh, DisplacedTilesOfOneLatitudeShareAGridAndLieOnTheGlobe)
{
    const osg::ref_ptr terrain = new Terrain;
    terrain->setTerrainTechniquePrototype(new DisplacementMappingTechnique);
    std::vector<const SharedGeometry*> grids;
    for (const osg::Vec2d corner : {osg::Vec2d(0.1, 0.5), {2.3, 0.5}, {0.1, -0.7}})
    {
        const auto tile = makeTile([](double, double) { return 500; }, 9, corner, 0.001);
        tile->getLocator()->setCoordinateSystemType(Locator::GEOCENTRIC);
        tile->setTerrain(terrain.get());
        terrain->addChild(tile);
        grids.push_back(dynamic_cast<HeightFieldDrawable&>(*drawableOf(*tile)).getGeometry());

        osg::Vec3d above, on, below;
        for (const auto& [point, height] : {std::pair(&above, 900), {&on, 500}, {&below, 0}})
            tile->getLocator()->convertLocalToModel({0.2, 0.9, double(height)}, *point);
        EXPECT_CLOSE(firstHit(*tile, above, below).value_or(osg::Vec3d()), on, 0.1);
    }
    EXPECT_TRUE(grids[0] == grids[1] && grids[0] != grids[2]);
}

TEST(TerrainTiles, EqualizedOnesMeetAtEdgesAndCornersAsTheyArrive)
{
    const osg::ref_ptr terrain = new Terrain;
    terrain->setEqualizeBoundaries(true);
    std::vector<osg::ref_ptr<TerrainTile>> tiles;
    for (int i = 0; i < 4; ++i)
    {
        tiles.push_back(addQuarter(*terrain, i % 2, i / 2));
        drawableOf(*terrain);
    }
    update(*terrain);

    const auto expectJoined = [&](int tile, int vertex, int other, int otherVertex) {
        EXPECT_FLOAT_EQ(verticesOf(*tiles[tile])[vertex].z(), verticesOf(*tiles[other])[otherVertex].z());
        EXPECT_CLOSE(normalsOf(*tiles[tile])[vertex], normalsOf(*tiles[other])[otherVertex]);
    };
    expectJoined(0, 5, 1, 3);
    expectJoined(0, 7, 2, 1);
    for (const auto& [tile, corner] : {std::pair(1, 6), {2, 2}, {3, 0}}) expectJoined(0, 8, tile, corner);
    EXPECT_FLOAT_EQ(verticesOf(*tiles[0])[8].z(), hills(8, 8) + 2);

    fieldOf(*tiles[1]).setHeight(0, 1, 50);
    tiles[1]->setDirty(true);
    for (int frame = 0; frame < 2; ++frame) update(*terrain);
    expectJoined(0, 5, 1, 3);
    EXPECT_GT(verticesOf(*tiles[0])[5].z(), 20);
}

TEST(TerrainTiles, TheRegistryFollowsIdsAndLifetimes)
{
    osg::ref_ptr terrain = new Terrain;
    osg::ref_ptr<TerrainTile> first = addQuarter(*terrain, 0, 0), again = addQuarter(*terrain, 0, 0);
    drawableOf(*terrain);
    terrain->updateTerrainTileOnNextFrame(first.get());
    terrain->removeChild(first);
    first = nullptr;
    update(*terrain);
    EXPECT_EQ(terrain->getTile({1, 0, 0}), again.get());

    again->setTileID({2, 1, 1});
    EXPECT_TRUE(!terrain->getTile({1, 0, 0}) && terrain->getRefTile({2, 1, 1}) == again);
    terrain = nullptr;
    EXPECT_EQ(again->getTerrain(), nullptr);
}

TEST(TerrainTiles, ABuildOnAnotherThreadShowsAtTheNextUpdate)
{
    const auto tile = makeTile();
    const auto terrain = terrainOf(tile);
    drawableOf(*terrain);
    EXPECT_EQ(tile->getNumChildrenRequiringUpdateTraversal(), 0u);

    fieldOf(*tile).setHeight(0, 0, 7);
    std::thread([&] { tile->init(TerrainTile::ELEVATION_DIRTY, true); }).join();
    EXPECT_EQ(verticesOf(*tile)[0].z(), 0);
    update(*terrain);
    EXPECT_EQ(verticesOf(*tile)[0].z(), 7);
}

TEST(TerrainTiles, NewHeightsKeepTheTextures)
{
    const auto tile = makeTile();
    tile->setColorLayer(0, colors(red, green));
    const auto stateAfter = [&](int dirtyMask) {
        tile->setDirtyMask(dirtyMask);
        return osg::ref_ptr(drawableOf(*tile)->getParent(0)->getStateSet());
    };
    const auto first = stateAfter(TerrainTile::ALL_DIRTY);
    EXPECT_EQ(stateAfter(TerrainTile::ELEVATION_DIRTY), first);
    EXPECT_NE(stateAfter(TerrainTile::IMAGERY_DIRTY), first);
}

TEST(TerrainTiles, OneWithNoLocatorIsNamedOnce)
{
    const auto tile = makeTile();
    tile->setName("lost");
    tile->getElevationLayer()->setLocator(nullptr);
    EXPECT_CLOSE(tile->computeBound(), {0, 0, 0}, std::sqrt(32));

    tile->setLocator(nullptr);
    const test::CapturedMessages messages;
    EXPECT_TRUE(!drawableOf(*tile) && !drawableOf(*tile));
    EXPECT_EQ(messages.count("\"lost\" is not drawn"), 1);
}
} // namespace terraintest
