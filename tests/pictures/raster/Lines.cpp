#include "Figures.h"

#include <osg/BlendFunc>
#include <osg/CullFace>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/PolygonMode>
#include <osg/PolygonStipple>
#include <osg/PrimitiveRestartIndex>
#include <osg/ShadeModel>

namespace figures::lines
{
using LineTest = FigureTest;
TEST_ON_PROFILES(LineTest, compat, core, es3, thinCore, thinEs3);

TEST_P(LineTest, WidthIsRoundedAndGrowsAlongTheMinorAxis)
{
    state().setAttribute(new osg::LineWidth(5));
    add(GL_LINES, {{8, 8.5f}, {56, 8.5f}, {8, 20}, {56, 56}});
    add(GL_LINES, {{4.5f, 30}, {4.5f, 60}}).getStateSet()->setAttribute(new osg::LineWidth(2.9f));
    draw();
    EXPECT_EQ(trace(32, 5, 0, 1, 7), ".#####.");
    EXPECT_EQ(countDrawn(0, 0, 64, 14), 48 * 5);
    EXPECT_EQ(countDrawn(32, 14, 33, 64), 5);
    EXPECT_EQ(trace(2, 50, 1, 0, 5), ".###.");
}

TEST_P(LineTest, WhatIsMeantForPolygonsLeavesWideLinesAlone)
{
    const GLubyte nothing[128] = {};
    state().setAttribute(new osg::LineWidth(3));
    state().setAttributeAndModes(new osg::CullFace(osg::CullFace::FRONT_AND_BACK));
    state().setAttributeAndModes(new osg::PolygonStipple(nothing));
    state().setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::POINT));
    add(GL_LINES, {{8, 8.5f}, {56, 8.5f}, {56, 20.5f}, {8, 20.5f}});
    add(GL_TRIANGLES, {{8.5f, 40.5f}, {56.5f, 40.5f}, {32.5f, 60.5f}});
    draw();
    EXPECT_EQ(countDrawn(), 2 * 48 * 3);
}

TEST_P(LineTest, AWideLineThatReachesBehindTheEyeKeepsItsWidth)
{
    canvas.camera().setProjectionMatrixAsFrustum(-1, 1, -1, 1, 1, 100);
    state().setAttribute(new osg::LineWidth(4));
    const Vec3 ends[] = {{0, -2, -50}, {0, -2, 30}, {0, 2, 900}, {0, 2, -50}};
    add(GL_LINES, std::vector<Vec2>(4)).setVertexArray(new osg::Vec3Array(4, ends));
    draw();
    for (const int y : {2, 28, 36, 62}) EXPECT_EQ(trace(29, y, 1, 0, 6), ".####.") << y;
    EXPECT_FALSE(isDrawn(32, 32));
}

TEST_P(LineTest, ColourRunsAlongAWideLineUnlessItIsFlat)
{
    state().setAttribute(new osg::LineWidth(5));
    const Vec3 colors[] = {red, green};
    add(GL_LINES, {{0.5f, 32.5f}, {64.5f, 32.5f}})
        .setColorArray(new osg::Vec3Array(2, colors), osg::Array::BIND_PER_VERTEX);
    draw();
    for (const int y : {30, 34}) EXPECT_PIXEL(canvas, 16, y, Vec3(0.75f, 0.25f, 0), 4);
    state().setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    draw();
    for (const int y : {30, 34}) EXPECT_PIXEL(canvas, 16, y, green);
}

TEST_P(LineTest, StippleStartsAtItsLowBitAndRepeatsEachByTheFactor)
{
    state().setAttribute(new osg::LineWidth(3));
    state().setAttributeAndModes(new osg::LineStipple(2, 0x030B));
    add(GL_LINES, {{8, 8.5f}, {56, 8.5f}, {20.5f, 60}, {20.5f, 12}});
    draw();
    const std::string pattern = "####..##........####............####..##";
    EXPECT_EQ(trace(8, 9, 1, 0, 40), pattern);
    EXPECT_EQ(trace(19, 59, 0, -1, 40), pattern);

    state().setMode(GL_LINE_STIPPLE, StateAttribute::OFF);
    draw();
    EXPECT_EQ(countDrawn(), 2 * 48 * 3);
}

TEST_P(LineTest, StippleRunsOnThroughAStripAndRestartsAtEachSeparateLine)
{
    state().setAttributeAndModes(new osg::LineStipple(1, 0x00FF));
    add(GL_LINE_STRIP, {{8, 8.5f}, {12, 8.5f}, {40, 8.5f}});
    add(GL_LINES, {{8, 20.5f}, {12, 20.5f}, {12, 20.5f}, {40, 20.5f}});
    draw();
    EXPECT_EQ(trace(8, 8, 1, 0, 24), "########........########");
    EXPECT_EQ(trace(8, 20, 1, 0, 24), "############........####");

    // The first segment is now twice as long.
    canvas.camera().setProjectionMatrixAsOrtho(-3.5, 0.5, -4, 4, 1, 100);
    draw();
    EXPECT_EQ(trace(8, 8, 1, 0, 24), "########........########");
}

TEST_P(LineTest, StippleIsEvenOnTheScreenInPerspective)
{
    canvas.camera().setProjectionMatrixAsFrustum(-1, 1, -1, 1, 1, 100);
    state().setAttributeAndModes(new osg::LineStipple(1, 0x0F0F));
    const Vec3 ends[] = {{-1.5f, 2.0f / 64, 8}, {24, 32.0f / 64, -22}};
    add(GL_LINES, {{}, {}}).setVertexArray(new osg::Vec3Array(2, ends));
    draw();
    EXPECT_EQ(trace(8, 32, 1, 0, 44), "####....####....####....####....####....####");
}

TEST_P(LineTest, ASmoothLineHasASoftEdgeAndKeepsItsWeight)
{
    canvas.camera().setClearColor(Vec4(0, 0, 0, 1));
    state().setAttribute(new osg::LineWidth(3));
    state().setAttributeAndModes(new osg::BlendFunc);
    state().setMode(GL_LINE_SMOOTH, StateAttribute::ON);
    add(GL_LINES, {{8, 32}, {56, 32}});
    draw();
    for (const int y : {31, 32}) EXPECT_PIXEL(canvas, 32, y, white, 16);
    for (const int y : {30, 33}) EXPECT_PIXEL(canvas, 32, y, white * 0.5f, 32);
    for (const int y : {28, 35}) EXPECT_PIXEL(canvas, 32, y, Vec3());
}

TEST_P(LineTest, AnEditOfTheVerticesMovesTheLine)
{
    state().setAttribute(new osg::LineWidth(3));
    state().setAttributeAndModes(new osg::LineStipple(1, 0x00FF));
    osg::Geometry& line = add(GL_LINES, {{8, 8.5f}, {40, 8.5f}});
    line.setUseVertexBufferObjects(true);
    draw();
    for (Vec3& vertex : static_cast<osg::Vec3Array&>(*line.getVertexArray())) vertex.y() += 4;
    line.getVertexArray()->dirty();
    draw();
    EXPECT_EQ(countDrawn(0, 39, 64, 42), 16 * 3);
    EXPECT_EQ(countDrawn(), 16 * 3);
}

TEST_P(LineTest, AnApplicationsOwnArraysAreStippledAndWidenedToo)
{
    struct Ruler : osg::Drawable
    {
        void drawImplementation(osg::RenderInfo& info) const override
        {
            const Vec3 ends[] = {atWindow({8, 8.5f}), atWindow({40, 8.5f})};
            info.getState()->setVertexPointer(3, GL_FLOAT, 0, ends);
            info.getState()->glDrawArrays(GL_LINES, 0, 2);
        }
    };
    state().setAttribute(new osg::LineWidth(3));
    state().setAttributeAndModes(new osg::LineStipple(1, 0x00FF));
    root->addChild(new Ruler);
    draw();
    EXPECT_EQ(trace(8, 7, 1, 0, 24), "########........########");
    EXPECT_EQ(countDrawn(), 16 * 3);
}

using RestartedLineTest = FigureTest;
TEST_ON_PROFILES(RestartedLineTest, compat, thinCore);

TEST_P(RestartedLineTest, TheRestartIndexBreaksAWideStripOnlyWhereTheSceneHasIt)
{
    state().setAttribute(new osg::LineWidth(3));
    state().setAttribute(new osg::PrimitiveRestartIndex(4));
    state().setMode(GL_PRIMITIVE_RESTART, StateAttribute::ON);
    const GLushort indices[] = {0, 1, 4, 2, 3};
    add(GL_LINE_STRIP, {{8, 8.5f}, {56, 8.5f}, {8, 20.5f}, {56, 20.5f}})
        .setPrimitiveSet(0, new osg::DrawElementsUShort(GL_LINE_STRIP, 5, indices));
    draw();
    EXPECT_EQ(countDrawn(), 2 * 48 * 3);
}
} // namespace figures::lines
