#include "SimScenes.h"

#include <osg/Projection>
#include <osg/Texture2D>
#include <osgSim/LightPointNode>

namespace simTest
{
namespace
{
osg::Vec3 towards(float azimuth, float elevation)
{
    return osg::Vec3(std::sin(azimuth), std::cos(azimuth), std::tan(elevation)) * 7;
}

float rimShare(float angle, float inner, float outer)
{
    return (std::cos(angle) - std::cos(outer)) / (std::cos(inner) - std::cos(outer));
}

/// Its point is over the middle of a canvas's pixel, and far larger than the greatest size.
osg::ref_ptr<osgSim::LightPointNode> lampAt(int x, int y, const osg::Vec4& color)
{
    osg::ref_ptr<osgSim::LightPointNode> node = new osgSim::LightPointNode;
    node->addLightPoint({true, osg::Vec3(float(x) - 31.5f, float(y) - 31.5f, 0) / 8, color, 1, 2});
    node->setMaxPixelSize(11);
    return node;
}
} // namespace

TEST(SimSector, EachKindFadesOverItsRim)
{
    const auto share = [](const osg::ref_ptr<osgSim::Sector>& sector, const osg::Vec3& eye) { return (*sector)(eye); };
    const osg::ref_ptr<osgSim::Sector> sectors[] = {
        new osgSim::AzimSector(0.7f, 1.3f, 0.4f), new osgSim::AzimElevationSector(0.7f, 1.3f, -1, 1, 0.4f),
        new osgSim::ConeSector(towards(1, 0), 0.3f, 0.4f),
        new osgSim::DirectionalSector(towards(1, 0), 0.6f, 2, 0, 0.4f),
        new osgSim::DirectionalSector(towards(1, 0), 2, 0.6f, osg::PI_2f, 0.4f)};
    for (const auto& sector : sectors)
    {
        EXPECT_EQ(share(sector, towards(1.2f, 0)), 1);
        EXPECT_NEAR(share(sector, towards(0.5f, 0)), rimShare(0.5f, 0.3f, 0.7f), 1e-4);
        for (const float outside : {1.8f, 1 + osg::PIf}) EXPECT_EQ(share(sector, towards(outside, 0)), 0);
        EXPECT_TRUE(std::isfinite(share(sector, {})));
    }
    const osg::ref_ptr<osgSim::Sector> slope = new osgSim::ElevationSector(0.1f, 0.2f, 0.1f);
    EXPECT_EQ(share(slope, towards(2, 0.15f)), 1);
    EXPECT_NEAR(share(slope, towards(2, 0.05f)), 0.5, 0.01);
    EXPECT_EQ(share(slope, towards(2, 0.35f)), 0);
}

TEST(SimSector, ARangeMayPassThroughNorth)
{
    const osg::ref_ptr<osgSim::AzimSector> sector = new osgSim::AzimSector(6, 0.5f);
    EXPECT_EQ((*sector)(towards(0, 0)), 1);
    EXPECT_EQ((*sector)(towards(3, 0)), 0);
}

TEST(SimBlink, AveragesOverAnySpan)
{
    const osg::ref_ptr<osgSim::BlinkSequence> blink = new osgSim::BlinkSequence;
    EXPECT_EQ(blink->color(1, 1), white);
    blink->addPulse(0, blue);
    EXPECT_EQ(blink->color(1, 1), blue) << "a period of 0";
    blink->addPulse(1, red);
    blink->addPulse(9, green);
    blink->setPulse(2, 3, green);
    blink->setPhaseShift(0.5);
    blink->setSequenceGroup(new osgSim::SequenceGroup(100.0));
    EXPECT_EQ(blink->getPulsePeriod(), 4);
    EXPECT_EQ(blink->color(1, 0), red);
    EXPECT_EQ(blink->color(2, 0.25), green);
    EXPECT_EQ(blink->color(0, 1), osg::Vec4(0.5f, 0.5f, 0, 1));
    EXPECT_EQ(blink->color(0, 4e12), osg::Vec4(0.25f, 0.75f, 0, 1));
}

using SimLightPoints = test::CanvasTest;
TEST_ON_ALL_PROFILES(SimLightPoints);

TEST_P(SimLightPoints, AreDiscsThatBlendOrAdd)
{
    const auto added = lampAt(48, 32, red);
    added->getLightPoint(0)._blendingMode = osgSim::LightPoint::ADDITIVE;
    canvas.draw(groupOf({lampAt(16, 32, green), added}).get());
    EXPECT_PIXEL(canvas, 19, 32, rgb(green));
    EXPECT_PIXEL(canvas, 21, 37, test::background);
    EXPECT_PIXEL(canvas, 48, 32, rgb(red) + test::background);
}

TEST_P(SimLightPoints, ATinyOneIsAFaintPixel)
{
    const auto lamp = lampAt(32, 32, white);
    lamp->getLightPoint(0)._radius = 1e-4f;
    lamp->setMinPixelSize(0.5f);
    canvas.draw(lamp.get());
    EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.5f, 0.5f, 0.7f));
    EXPECT_PIXEL(canvas, 33, 32, test::background);
}

TEST_P(SimLightPoints, GoOutByEachOfTheirControls)
{
    const std::function<void(osgSim::LightPointNode&)> controls[] = {
        [](auto& node) { node.getLightPoint(0)._on = false; },
        [](auto& node) { node.getLightPoint(0)._sector = new osgSim::ConeSector(-osg::Z_AXIS, 1); },
        [](auto& node) { (node.getLightPoint(0)._blinkSequence = new osgSim::BlinkSequence)->addPulse(1, {}); },
        [](auto& node) { node.setMaxVisibleDistance2(99); },
        [](auto& node) {
            node.setLightPointSystem(new osgSim::LightPointSystem);
            node.getLightPointSystem()->setIntensity(0);
        }};
    for (const auto& control : controls)
    {
        const auto lamp = lampAt(32, 32, red);
        const auto scene = groupOf({lamp, lampAt(10, 10, green)});
        canvas.draw(scene.get());
        EXPECT_PIXEL(canvas, 32, 32, rgb(red));
        control(*lamp);
        canvas.draw(scene.get());
        EXPECT_PIXEL(canvas, 32, 32, test::background);
        EXPECT_PIXEL(canvas, 10, 10, rgb(green));
    }
}

TEST_P(SimLightPoints, KeepTheirOwnMatricesWhenTheyShareADraw)
{
    const auto lamp = lampAt(32, 32, red);
    const osg::ref_ptr<osg::Projection> shifted = new osg::Projection(osg::Matrix::ortho(-4, 4, -6, 2, 1, 100));
    shifted->addChild(lamp);
    canvas.draw(groupOf({placed(osg::Matrix::translate(2, 0, 0), lamp.get()), shifted,
                         placed(osg::Matrix::translate(-2, 0, 0), lamp.get())})
                    .get());
    for (const auto& [x, y] : {std::pair(48, 32), {32, 48}, {16, 32}}) EXPECT_PIXEL(canvas, x, y, rgb(red));
    EXPECT_PIXEL(canvas, 32, 32, test::background);
}

TEST_P(SimLightPoints, SpritesShowTheTexture)
{
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
    image->setColor(red, 0, 0);
    image->setColor(green, 1, 0);
    const osg::ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image);
    texture->setFilter(texture->MAG_FILTER, texture->NEAREST);
    const auto lamp = lampAt(32, 32, white);
    lamp->setStateSet(new osg::StateSet);
    lamp->getStateSet()->setTextureAttributeAndModes(0, texture);
    lamp->setPointSprite();
    canvas.draw(lamp.get());
    EXPECT_PIXEL(canvas, 28, 36, rgb(red));
    EXPECT_PIXEL(canvas, 36, 36, rgb(green));
}
} // namespace simTest
