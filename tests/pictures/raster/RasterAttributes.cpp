#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/BlendColor>
#include <osg/BlendEquationi>
#include <osg/BlendFunci>
#include <osg/Capability>
#include <osg/ClampColor>
#include <osg/ClipControl>
#include <osg/ColorMaski>
#include <osg/ColorMatrix>
#include <osg/CullFace>
#include <osg/DepthRangeIndexed>
#include <osg/FragmentProgram>
#include <osg/FrontFace>
#include <osg/Hint>
#include <osg/LogicOp>
#include <osg/Multisample>
#include <osg/PatchParameter>
#include <osg/PolygonOffset>
#include <osg/PrimitiveRestartIndex>
#include <osg/SampleMaski>
#include <osg/Scissor>
#include <osg/ScissorIndexed>
#include <osg/StencilTwoSided>
#include <osg/ViewportIndexed>

namespace rasterAttributeTests
{
using osg::ref_ptr;
using osg::Vec3;
using osg::Vec4;
using Attributes = std::initializer_list<ref_ptr<osg::StateAttribute>>;

const Vec4 red(1, 0, 0, 1), green(0, 1, 0, 1);

struct RasterTest : test::CanvasTest
{
    RasterTest() { root->getOrCreateStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::OFF); }

    /// Adds a quad that is drawn after those before it.
    void layer(const Vec4& color, float z, Attributes attributes = {}, float halfSize = 4)
    {
        const auto quad = test::makeQuad(color, halfSize, Vec3(0, 0, z));
        quad->getOrCreateStateSet()->setRenderBinDetails(int(root->getNumChildren()) + 1, "RenderBin");
        for (const auto& attribute : attributes) quad->getStateSet()->setAttributeAndModes(attribute.get());
        root->addChild(quad.get());
    }

    template<class Color> testing::AssertionResult shows(const Color& expected, int x = 32, int y = 32)
    {
        canvas.draw(root.get());
        return test::pixelIs(canvas, x, y, expected);
    }

    ref_ptr<osg::Group> root = new osg::Group;
};
TEST_ON_ALL_PROFILES(RasterTest);

TEST_P(RasterTest, BlendsColourAndAlphaApart)
{
    layer(Vec4(0.8f, 0.4f, 0, 0.2f), 0);
    layer(Vec4(0, 0.8f, 0.4f, 0.25f), 1, {new osg::BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE)});
    EXPECT_TRUE(shows(Vec4(0.6f, 0.5f, 0.1f, 0.45f)));
}

TEST_P(RasterTest, BlendsByEquationAndConstant)
{
    layer(Vec4(0.8f, 0.8f, 0.8f, 0.2f), 0);
    layer(Vec4(1, 1, 1, 0.6f), 1,
          {new osg::BlendFunc(GL_CONSTANT_COLOR, GL_ONE), new osg::BlendColor(Vec4(0.1f, 0.2f, 0.3f, 1)),
           new osg::BlendEquation(osg::BlendEquation::FUNC_REVERSE_SUBTRACT, osg::BlendEquation::RGBA_MAX)});
    EXPECT_TRUE(shows(Vec4(0.7f, 0.6f, 0.5f, 0.6f)));
}

TEST_P(RasterTest, DepthFunctionMaskAndRangeDecideWhatIsInFront)
{
    layer(red, 1, {new osg::Depth(osg::Depth::LESS, 0, 1, false)});
    layer(green, 0);
    EXPECT_TRUE(shows(green));
    layer(red, -1, {new osg::Depth(osg::Depth::GREATER)});
    EXPECT_TRUE(shows(red));
    layer(green, -2, {new osg::Depth(osg::Depth::LESS, 0, 0.1)});
    EXPECT_TRUE(shows(green));
}

TEST_P(RasterTest, PolygonOffsetWinsATie)
{
    layer(red, 0);
    layer(green, 0, {new osg::PolygonOffset(-1, -4)});
    EXPECT_TRUE(shows(green));
}

TEST_P(RasterTest, ColorMaskKeepsChannels)
{
    layer(Vec4(1, 1, 1, 0), 0, {new osg::ColorMask(true, false, false, false)});
    EXPECT_TRUE(shows(Vec4(1, 0, 0.4f, 1)));
}

TEST_P(RasterTest, CullingFollowsTheWinding)
{
    layer(red, 0, {new osg::CullFace});
    layer(green, 1, {new osg::CullFace(osg::CullFace::FRONT)});
    layer(green, 2, {new osg::CullFace, new osg::FrontFace(osg::FrontFace::CLOCKWISE)});
    EXPECT_TRUE(shows(red));
}

TEST_P(RasterTest, StencilConfinesLaterDrawingByFace)
{
    using Sides = osg::StencilTwoSided;
    const ref_ptr<Sides> mark = new Sides;
    mark->setFunction(Sides::FRONT, Sides::NEVER, 0, ~0u);
    mark->setFunction(Sides::BACK, Sides::ALWAYS, 5, ~0u);
    mark->setOperation(Sides::BACK, Sides::KEEP, Sides::KEEP, Sides::REPLACE);
    const ref_ptr<osg::Stencil> inside = new osg::Stencil;
    inside->setFunction(osg::Stencil::EQUAL, 5, ~0u);
    layer(red, 0, {mark, new osg::FrontFace(osg::FrontFace::CLOCKWISE)}, 1);
    layer(green, 1, {inside});
    EXPECT_TRUE(shows(green));
    EXPECT_TRUE(shows(test::background, 8, 8));
}

TEST_P(RasterTest, ScissorAndViewportConfineDrawing)
{
    layer(red, 0, {new osg::Scissor(10, 20, 5, 5)});
    layer(green, 0, {new osg::Viewport(40, 0, 24, 8)});
    EXPECT_TRUE(shows(red, 14, 24));
    EXPECT_PIXEL(canvas, 15, 24, test::background);
    EXPECT_PIXEL(canvas, 40, 7, green);
    EXPECT_PIXEL(canvas, 40, 8, test::background);
}

TEST_P(RasterTest, LogicOpJoinsBitsOrIsReportedOnce)
{
    const test::CapturedMessages messages;
    layer(Vec4(1, 1, 0, 1), 0);
    layer(green, 1, {new osg::LogicOp(osg::LogicOp::XOR)});
    const bool lacking = GetParam() == test::Profile::Es3;
    for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(shows(lacking ? Vec3(0, 1, 0) : Vec3(1, 0, 0)));
    EXPECT_EQ(messages.count("LogicOp"), lacking ? 1 : 0);
}

TEST_P(RasterTest, RareAttributesCauseNoOpenGlErrors)
{
    const test::CapturedMessages silence;
    layer(green, 0,
          {new osg::BlendFunci(1, GL_ONE, GL_ONE), new osg::BlendEquationi(1, osg::BlendEquation::RGBA_MIN),
           new osg::ColorMaski(1, false, false, false, false), new osg::Enablei(GL_BLEND, 1),
           new osg::Disablei(GL_BLEND, 2), new osg::ClampColor(GL_TRUE, GL_TRUE, GL_FALSE), new osg::ClipControl,
           new osg::ColorMatrix, new osg::DepthRangeIndexed(1), new osg::ScissorIndexed(1, 0, 0, 1, 1),
           new osg::ViewportIndexed(1, 0, 0, 1, 1), new osg::Hint(GL_FOG_HINT, GL_NICEST),
           new osg::Hint(GL_LINE_SMOOTH_HINT, GL_NICEST), new osg::Hint(GL_GENERATE_MIPMAP_HINT, GL_NICEST),
           new osg::Multisample, new osg::PatchParameter(4), new osg::PrimitiveRestartIndex(7), new osg::SampleMaski});
    layer(red, -1);
    EXPECT_TRUE(shows(green));
}

using AssemblyProgramTest = RasterTest;
TEST_ON_PROFILES(AssemblyProgramTest, test::Profile::Compat);

TEST_P(AssemblyProgramTest, FragmentProgramReplacesFixedFunctionWithinItsScope)
{
    const ref_ptr<osg::FragmentProgram> program = new osg::FragmentProgram;
    program->setFragmentProgram("!!ARBfp1.0\nMUL result.color, fragment.color, program.local[2];\nEND\n");
    program->setProgramLocalParameter(2, Vec4(0.2f, 0.4f, 0.6f, 1));
    layer(Vec4(1, 1, 0, 1), 0, {program});
    layer(red, 1, {}, 1);
    EXPECT_TRUE(shows(Vec3(0.2f, 0.4f, 0), 4, 4));
    EXPECT_PIXEL(canvas, 32, 32, red);
}

TEST_P(AssemblyProgramTest, ErrorsAreReportedWithTheirLine)
{
    const test::CapturedMessages messages;
    const ref_ptr<osg::FragmentProgram> program = new osg::FragmentProgram;
    program->setName("broken");
    program->setFragmentProgram("!!ARBfp1.0\nNONSENSE;\nEND\n");
    program->compileGLObjects(canvas.state());
    EXPECT_EQ(messages.count("\"broken\" fails at line 2"), 1);
    EXPECT_EQ(glGetError(), GLenum(GL_NO_ERROR));
}
} // namespace rasterAttributeTests
