#include "Figures.h"

#include "support/CapturedMessages.h"

#include <osg/CullFace>
#include <osg/FrontFace>
#include <osg/LightModel>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/Material>
#include <osg/Point>
#include <osg/PolygonMode>
#include <osg/PolygonOffset>
#include <osg/PolygonStipple>
#include <osg/ShadeModel>

namespace figures::polygons
{
using Mode = osg::PolygonMode;

/// The left one faces the front, and the right one the back.
const std::vector<Vec2> frontSquare{{4.5f, 20.5f}, {28.5f, 20.5f}, {28.5f, 44.5f}, {4.5f, 44.5f}},
    backSquare{{36.5f, 20.5f}, {36.5f, 44.5f}, {60.5f, 44.5f}, {60.5f, 20.5f}};

struct PolygonTest : FigureTest
{
    void setModes(Mode::Mode front, Mode::Mode back)
    {
        auto* mode = new Mode(Mode::FRONT, front);
        mode->setMode(Mode::BACK, back);
        state().setAttribute(mode);
    }

    void addBothSquares(GLenum mode = GL_QUADS)
    {
        add(mode, frontSquare);
        add(mode, backSquare);
    }

    /// What became of the square whose left edge is in this column.
    std::string lookOf(int left) const
    {
        if (isDrawn(left + 6, 32)) return "filled";
        if (isDrawn(left + 12, 20)) return "lines";
        return isDrawn(left, 20) ? "points" : "nothing";
    }

    std::string drawBothLooks()
    {
        draw();
        return lookOf(4) + " and " + lookOf(36);
    }
};
TEST_ON_PROFILES(PolygonTest, compat, core, es3);

TEST_P(PolygonTest, OnlyTrianglesShowDiagonals)
{
    setModes(Mode::LINE, Mode::LINE);
    const std::vector<Vec2> strip{frontSquare[0], frontSquare[1], frontSquare[3], frontSquare[2]};
    for (const GLenum mode : {GL_QUADS, GL_POLYGON, GL_QUAD_STRIP, GL_TRIANGLE_FAN, GL_TRIANGLE_STRIP})
    {
        clear();
        add(mode, mode == GL_QUAD_STRIP || mode == GL_TRIANGLE_STRIP ? strip : frontSquare);
        draw();
        const int inside = countDrawn(5, 21, 28, 44);
        EXPECT_EQ(inside, mode >= GL_QUADS ? 0 : 23) << mode;
        EXPECT_NEAR(countDrawn() - inside, 4 * 24, 2) << mode;
    }
}

TEST_P(PolygonTest, PointModeDrawsTheCornersAtThePointSize)
{
    setModes(Mode::POINT, Mode::POINT);
    state().setAttribute(new osg::Point(3));
    addBothSquares();
    draw();
    EXPECT_EQ(countDrawn(27, 43, 30, 46), 9);
    EXPECT_EQ(countDrawn(), 8 * 9);
}

TEST_P(PolygonTest, EachFaceHasItsOwnMode)
{
    const std::pair<Mode::Mode, std::string> looks[] = {
        {Mode::FILL, "filled"}, {Mode::LINE, "lines"}, {Mode::POINT, "points"}};
    for (const GLenum primitive : {GL_QUADS, GL_TRIANGLE_FAN})
    {
        clear();
        addBothSquares(primitive);
        for (const auto& [front, frontLook] : looks)
            for (const auto& [back, backLook] : looks)
            {
                setModes(front, back);
                EXPECT_EQ(drawBothLooks(), (frontLook + " and ").append(backLook)) << primitive;
            }
    }
}

TEST_P(PolygonTest, UnfilledFacesAreCulledByTheirWinding)
{
    addBothSquares();
    setModes(Mode::LINE, Mode::POINT);
    state().setAttributeAndModes(new osg::CullFace(osg::CullFace::BACK));
    EXPECT_EQ(drawBothLooks(), "lines and nothing");
    state().setAttributeAndModes(new osg::CullFace(osg::CullFace::FRONT));
    EXPECT_EQ(drawBothLooks(), "nothing and points");
    state().setAttribute(new osg::FrontFace(osg::FrontFace::CLOCKWISE));
    EXPECT_EQ(drawBothLooks(), "points and nothing");
    state().setAttributeAndModes(new osg::CullFace(osg::CullFace::FRONT_AND_BACK));
    EXPECT_EQ(drawBothLooks(), "nothing and nothing");
}

TEST_P(PolygonTest, TwoModesLeaveLaterPolygonsAlone)
{
    auto* mode = new Mode(Mode::BACK, Mode::LINE);
    add(GL_QUADS, {{0, 0}, {8, 0}, {8, 8}, {0, 8}}).getStateSet()->setAttribute(mode);
    addBothSquares();
    EXPECT_EQ(drawBothLooks(), "filled and filled");
}

TEST_P(PolygonTest, EdgesAreLitAsTheirFaceIs)
{
    auto* material = new osg::Material;
    for (const auto face : {osg::Material::FRONT, osg::Material::BACK})
    {
        material->setAmbient(face, Vec4());
        material->setDiffuse(face, Vec4());
        material->setEmission(face, Vec4(face == osg::Material::FRONT ? red : green, 1));
    }
    auto* model = new osg::LightModel;
    model->setTwoSided(true);
    state().setAttribute(material);
    state().setAttribute(model);
    state().setMode(GL_LIGHTING, StateAttribute::ON);
    addBothSquares();
    add(GL_LINES, {{60, 8.5f}, {4, 8.5f}});
    for (const Mode::Mode mode : {Mode::LINE, Mode::POINT})
    {
        setModes(mode, mode);
        draw();
        EXPECT_PIXEL(canvas, mode == Mode::LINE ? 16 : 4, 20, red);
        EXPECT_PIXEL(canvas, mode == Mode::LINE ? 48 : 36, 20, green);
        EXPECT_PIXEL(canvas, 32, 8, red);
    }
}

TEST_P(PolygonTest, FlatEdgesAllTakeThePolygonsProvokingColour)
{
    setModes(Mode::LINE, Mode::LINE);
    state().setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    const Vec3 colors[] = {red, white, white, green};
    for (const GLenum mode : {GL_QUADS, GL_POLYGON})
    {
        clear();
        add(mode, frontSquare).setColorArray(new osg::Vec3Array(4, colors), osg::Array::BIND_PER_VERTEX);
        draw();
        for (const auto& [x, y] : {std::pair(16, 20), {28, 32}, {16, 44}, {4, 32}})
            EXPECT_PIXEL(canvas, x, y, mode == GL_QUADS ? green : red) << mode;
    }
}

TEST_P(PolygonTest, OffsetLiftsEdgesOnlyWithTheLineMode)
{
    add(GL_QUADS, {{0, 0}, {64, 0}, {64, 64}, {0, 64}}, red);
    osg::StateSet& wire = *add(GL_QUADS, frontSquare, green).getStateSet();
    wire.setAttribute(new Mode(Mode::FRONT_AND_BACK, Mode::LINE));
    wire.setAttribute(new osg::PolygonOffset(-1, -8));
    wire.setMode(GL_POLYGON_OFFSET_FILL, StateAttribute::ON);
    draw();
    EXPECT_PIXEL(canvas, 16, 20, red);
    wire.setMode(GL_POLYGON_OFFSET_LINE, StateAttribute::ON);
    draw();
    EXPECT_PIXEL(canvas, 16, 20, green);
}

TEST_P(PolygonTest, StippleIsFixedToTheWindowAndSparesLinesAndPoints)
{
    GLubyte mask[128] = {0xC1, 0, 0, 0x02};
    mask[4 * 5] = 0x80;
    state().setAttributeAndModes(new osg::PolygonStipple(mask));
    add(GL_QUADS, {{0, 0}, {64, 0}, {64, 64}, {0, 64}});
    draw();
    EXPECT_EQ(trace(0, 32, 1, 0, 40), "##.....#......................#.##.....#");
    EXPECT_EQ(trace(32, 0, 0, 1, 8), "#....#..");
    EXPECT_EQ(countDrawn(), 4 * 5);

    clear();
    addBothSquares();
    setModes(Mode::LINE, Mode::POINT);
    EXPECT_EQ(drawBothLooks(), "lines and points");
}

TEST_P(PolygonTest, AModeThatNothingCanReplaceIsReportedOnce)
{
    const test::CapturedMessages messages;
    state().setMode(GL_POLYGON_SMOOTH, StateAttribute::ON);
    addBothSquares();
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(drawBothLooks(), "filled and filled");
    EXPECT_EQ(messages.count("GL_POLYGON_SMOOTH"), GetParam().profile == test::Profile::Es3 ? 1 : 0);
}

using WideEdgeTest = PolygonTest;
TEST_ON_PROFILES(WideEdgeTest, compat, core, es3, thinCore, thinEs3);

TEST_P(WideEdgeTest, EdgesTakeTheLineWidthAndStippleAndAreStillCulled)
{
    setModes(Mode::LINE, Mode::LINE);
    state().setAttribute(new osg::LineWidth(3));
    state().setAttributeAndModes(new osg::CullFace);
    addBothSquares(GL_TRIANGLE_FAN);
    EXPECT_EQ(drawBothLooks(), "lines and nothing");
    EXPECT_EQ(trace(16, 18, 0, 1, 5), ".###.");

    state().setAttributeAndModes(new osg::LineStipple(1, 0x0F0F));
    draw();
    EXPECT_EQ(countDrawn(10, 19, 26, 22), 8 * 3);
}
} // namespace figures::polygons
