#include "Figures.h"

#include <osg/BlendFunc>
#include <osg/ClipPlane>
#include <osg/Point>
#include <osg/PointSprite>
#include <osg/ShaderAttribute>
#include <osg/ShaderMode>
#include <osg/Texture2D>

namespace figures::points
{
using PointTest = FigureTest;
TEST_ON_PROFILES(PointTest, compat, core, es3);

TEST_P(PointTest, APointIsOnePixelUnlessItIsGivenASize)
{
    add(GL_POINTS, {{16, 16}}).getStateSet()->setAttribute(new osg::Point(6));
    add(GL_POINTS, {{48.5f, 48.5f}});
    root->getChild(1)->setCullingActive(false);
    root->getChild(0)->setCullingActive(false);
    draw();
    EXPECT_EQ(countDrawn(13, 13, 19, 19), 36);
    EXPECT_EQ(countDrawn(), 37);
}

TEST_P(PointTest, ASmoothPointIsRoundWithASoftRim)
{
    state().setAttribute(new osg::Point(20));
    state().setAttributeAndModes(new osg::BlendFunc);
    state().setMode(GL_POINT_SMOOTH, StateAttribute::ON);
    add(GL_POINTS, {{16, 16}, {48, 48}}, red);
    draw();
    EXPECT_PIXEL(canvas, 16, 16, red);
    EXPECT_PIXEL(canvas, 23, 16, red);
    EXPECT_PIXEL(canvas, 24, 24, test::background);

    float area = 0;
    int partlyCovered = 0;
    for (const osg::Vec4ub& pixel : canvas.pixels())
    {
        area += float(pixel.r()) / 255;
        partlyCovered += pixel.r() > 20 && pixel.r() < 235;
    }
    EXPECT_NEAR(area / 2, osg::PIf * 100, 32);
    // Mesa's own smooth points have a hard rim.
    EXPECT_GE(partlyCovered, GetParam().profile == test::Profile::Compat ? 0 : 60);
}

TEST_P(PointTest, ASmoothPointOfOnePixelShowsWhereverItLies)
{
    state().setAttributeAndModes(new osg::BlendFunc);
    state().setMode(GL_POINT_SMOOTH, StateAttribute::ON);
    add(GL_POINTS, {{8, 8}, {24.125f, 24.125f}, {40.25f, 40.25f}, {56.5f, 56.5f}}, red);
    draw();
    for (int corner = 0; corner < 64; corner += 16)
        EXPECT_GT(countDrawn(corner, corner, corner + 16, corner + 16), 0) << corner;
}

TEST_P(PointTest, AModeCanSetTheSize)
{
    const ref_ptr<osg::ShaderMode> mode = new osg::ShaderMode("fourPixels");
    mode->addSource(
        "#pragma position OUTPUT -0.1\n#pragma output float pointSize\n#pragma code vertex main\npointSize = 4.0;\n");
    add(GL_POINTS, {{16, 16}, {16, 48}}).getOrCreateStateSet()->setAttributeAndModes(mode->createAttribute());
    add(GL_POINTS, {{48.5f, 16.5f}, {48.5f, 48.5f}});
    draw();
    EXPECT_EQ(countDrawn(0, 0, 32, 64), 32);
    EXPECT_EQ(countDrawn(), 34);
}

TEST_P(PointTest, ASpriteStaysSquareAndLeavesOtherPrimitivesTheirCoordinates)
{
    const ref_ptr<osg::Image> halves = new osg::Image;
    halves->allocateImage(2, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
    halves->setColor(Vec4(red, 1), 0);
    halves->setColor(Vec4(green, 1), 1);
    auto* texture = new osg::Texture2D(halves.get());
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);
    texture->setFilter(osg::Texture::MAG_FILTER, osg::Texture::NEAREST);
    state().setTextureAttributeAndModes(0, texture);
    state().setTextureAttributeAndModes(0, new osg::PointSprite);
    state().setAttribute(new osg::Point(12));
    state().setMode(GL_POINT_SMOOTH, StateAttribute::ON);
    add(GL_POINTS, {{16, 16}, {48, 16}});
    add(GL_QUADS, {{0, 40}, {64, 40}, {64, 64}, {0, 64}});
    draw();
    EXPECT_EQ(countDrawn(0, 0, 32, 32), 144);
    EXPECT_PIXEL(canvas, 10, 10, red);
    EXPECT_PIXEL(canvas, 21, 21, green);
    EXPECT_PIXEL(canvas, 60, 50, red);
}

TEST_P(PointTest, AClipPlaneKeepsOrRemovesAWholePoint)
{
    state().setAttribute(new osg::Point(8));
    state().setAttributeAndModes(new osg::ClipPlane(0, 1, 0, 0, 0));
    add(GL_POINTS, {{31, 16}, {33, 48}});
    draw();
    EXPECT_EQ(countDrawn(0, 32, 64, 64), 64);
    EXPECT_EQ(countDrawn(), 64);
}
} // namespace figures::points
