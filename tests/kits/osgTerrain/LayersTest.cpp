#include "Ground.h"
#include "support/TemporaryFolder.h"

#include <osgDB/WriteFile>

namespace terraintest
{
TEST(TerrainLocator, AGeocentricOnePutsLongitudeAndLatitudeOnTheEllipsoid)
{
    const osg::ref_ptr locator = new Locator;
    locator->setCoordinateSystemType(Locator::GEOCENTRIC);
    locator->setTransformAsExtents(0, 0, osg::PI_2, osg::PI_4);
    osg::Vec3d model, local;
    locator->convertLocalToModel({1, 0, 100}, model);
    EXPECT_CLOSE(model, {0, osg::WGS_84_RADIUS_EQUATOR + 100, 0});

    locator->convertLocalToModel({0.3, 0.6, 50}, model);
    locator->convertModelToLocal(model, local);
    EXPECT_CLOSE(local, {0.3, 0.6, 50}, 1e-4);
}

TEST(TerrainLocator, GivesTheBoundsOfAnotherInItsOwnTerms)
{
    const osg::ref_ptr outer = new Locator, inner = new Locator;
    outer->setTransformAsExtents(0, 0, 4, 4);
    inner->setTransformAsExtents(3, 2, 1, 8);
    osg::Vec3d low, high;
    ASSERT_TRUE(outer->computeLocalBounds(*inner, low, high));
    EXPECT_CLOSE(low, {0.25, 0.5, 0});
    EXPECT_CLOSE(high, {0.75, 2, 0});
    EXPECT_TRUE(outer->orientationOpenGL() && !inner->orientationOpenGL());
}

TEST(TerrainLayer, InterpolatesBetweenTheValuesThatAreValid)
{
    const auto tile = makeTile([](double x, double) { return x; }, 2, {0, 0}, 8);
    Layer& layer = *tile->getElevationLayer();
    float value = 0;
    EXPECT_TRUE(layer.getInterpolatedValue(0.25, 1, value) && value == 2);
    layer.setValidDataOperator(new ValidRange(1, 9));
    EXPECT_TRUE(layer.getInterpolatedValidValue(0.25, 0.5, value) && value == 8);
    EXPECT_FALSE(layer.getInterpolatedValidValue(0, 0.5, value));
    EXPECT_FALSE(layer.getValue(2, 0, value));
}

TEST(TerrainLayer, AnImageGivesItsRawNumbersAndSaturatesWhenTransformed)
{
    auto* image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_LUMINANCE_ALPHA, GL_SHORT);
    std::ranges::copy(std::array<short, 2>{-300, 20000}, reinterpret_cast<short*>(image->data()));
    const osg::ref_ptr layer = new ImageLayer(image);
    layer->setDefaultValue({1, 2, 3, 4});
    ASSERT_TRUE(layer->transform(10, 2));
    osg::Vec4 value;
    ASSERT_TRUE(layer->getValue(0, 0, value));
    EXPECT_EQ(value, osg::Vec4(-590, 32767, 3, 4));
}

TEST(TerrainLayer, CompoundNamesSplitAtTheSecondColonOnly)
{
    const osg::ref_ptr composite = new CompositeLayer;
    composite->addLayer("set:summer:C:/maps/a.png");
    composite->addLayer("offset:b.png");
    EXPECT_EQ(composite->getSetName(0), "summer");
    EXPECT_EQ(composite->getFileName(0), "C:/maps/a.png");
    EXPECT_EQ(composite->getCompoundName(0), "set:summer:C:/maps/a.png");
    EXPECT_EQ(composite->getFileName(1), "offset:b.png");
}

TEST(TerrainWhiteList, ReadsTheAllowedSetsAndFillsTheGaps)
{
    const test::TemporaryFolder folder;
    osgDB::writeImageFile(*osg::ref_ptr(colors(red, red))->getImage(), folder.file("a.png"));
    const auto named = [&](const char* set) {
        auto* layer = new ImageLayer;
        layer->setSetName(set);
        layer->setFileName(folder.file("a.png"));
        return layer;
    };
    auto* choice = new SwitchLayer;
    choice->addLayer(named("winter"));
    choice->addLayer(named("roads"));
    const auto tile = makeTile();
    tile->setColorLayer(0, named("winter"));
    tile->setColorLayer(1, named("summer"));
    tile->setColorLayer(2, choice);

    const osg::ref_ptr list = new WhiteListTileLoadedCallback;
    list->allow("summer");
    list->allow("roads");
    list->setMinimumNumOfLayers(4);
    list->setReplaceSwitchLayer(true);
    list->loaded(tile.get(), nullptr);

    std::string sets;
    for (unsigned int i = 0; i < tile->getNumColorLayers(); ++i)
        sets += tile->getColorLayer(i)->getSetName() + (tile->getColorLayer(i)->getImage() ? " " : "? ");
    EXPECT_EQ(sets, "summer summer roads summer ");
}
} // namespace terraintest
