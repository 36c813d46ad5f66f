// Wide and stippled lines and unfilled polygons that an application's own shaders draw.
#include "Figures.h"

#include "support/CapturedMessages.h"

#include <osg/CullFace>
#include <osg/LineStipple>
#include <osg/LineWidth>
#include <osg/PolygonMode>
#include <osg/Program>

namespace figures::underPrograms
{
const char* const oldVertex = "void main() { gl_Position = ftransform(); gl_FrontColor = vec4(0, 1, 0, 1); "
                              "gl_BackColor = vec4(0, 0, 1, 1); }";
const char* const oldFragment = "void main() { gl_FragColor = gl_Color; }";

struct ProgramEdgeTest : FigureTest
{
    osg::Program& useProgram(const std::string& vertex, const std::string& fragment)
    {
        auto* program = new osg::Program;
        if (!vertex.empty()) program->addShader(new osg::Shader(osg::Shader::VERTEX, vertex));
        if (!fragment.empty()) program->addShader(new osg::Shader(osg::Shader::FRAGMENT, fragment));
        state().setAttribute(program);
        return *program;
    }

    void addWideStippledLine()
    {
        state().setAttribute(new osg::LineWidth(3));
        state().setAttributeAndModes(new osg::LineStipple(1, 0x00FF));
        add(GL_LINES, {{8, 8.5f}, {40, 8.5f}}, green);
    }

    /// The left one faces the front, and the right one the back.
    void addWireSquares()
    {
        state().setAttribute(new osg::PolygonMode(osg::PolygonMode::FRONT_AND_BACK, osg::PolygonMode::LINE));
        add(GL_QUADS, {{4.5f, 20.5f}, {28.5f, 20.5f}, {28.5f, 44.5f}, {4.5f, 44.5f}});
        add(GL_QUADS, {{36.5f, 20.5f}, {36.5f, 44.5f}, {60.5f, 44.5f}, {60.5f, 20.5f}});
    }

    std::string newVersion() const
    {
        return GetParam().profile == test::Profile::Es3 ? "#version 300 es\nprecision mediump float;\n"
                                                        : "#version 330\n";
    }
};
TEST_ON_PROFILES(ProgramEdgeTest, compat, thinCore, thinEs3);

TEST_P(ProgramEdgeTest, LinesAreWideAndStippledWhicheverStagesItHas)
{
    addWideStippledLine();
    for (const auto& [vertex, fragment] : {std::pair(oldVertex, oldFragment), {oldVertex, ""}, {"", oldFragment}})
    {
        useProgram(vertex, fragment);
        draw();
        EXPECT_EQ(trace(8, 7, 1, 0, 24), "########........########") << vertex << fragment;
        EXPECT_EQ(countDrawn(), 16 * 3);
        EXPECT_PIXEL(canvas, 10, 9, green);
    }
}

TEST_P(ProgramEdgeTest, NewShadersMayDeclareTheirInputsAndMoveTheLine)
{
    canvas.state().setUseModelViewAndProjectionUniforms(true);
    canvas.state().setUseVertexAttributeAliasing(true);
    addWideStippledLine();
    useProgram(newVersion() +
                   "in highp vec3 osg_Vertex; uniform highp mat4 osg_ModelViewProjectionMatrix;\n"
                   "void main() { gl_Position = osg_ModelViewProjectionMatrix * vec4(osg_Vertex + vec3(0, 4, 0), 1); }",
               newVersion() + "out vec4 result; void main() { result = vec4(1, 0, 0, 1); }");
    draw();
    EXPECT_EQ(trace(8, 41, 1, 0, 24), "########........########");
    EXPECT_EQ(countDrawn(), 16 * 3);
}

TEST_P(ProgramEdgeTest, AWireframeIsCulledAndHasNoDiagonals)
{
    useProgram(oldVertex, oldFragment);
    addWireSquares();
    state().setAttributeAndModes(new osg::CullFace);
    draw();
    EXPECT_PIXEL(canvas, 16, 20, green);
    EXPECT_EQ(countDrawn(5, 21, 28, 44), 0);
    EXPECT_EQ(countDrawn(32, 0, 64, 64), 0);
}

TEST_P(ProgramEdgeTest, EdgesTakeTheColourOfTheirSide)
{
    useProgram(oldVertex, oldFragment);
    addWireSquares();
    state().setMode(GL_VERTEX_PROGRAM_TWO_SIDE, StateAttribute::ON);
    draw();
    EXPECT_PIXEL(canvas, 16, 20, green);
    EXPECT_PIXEL(canvas, 48, 20, blue);
}

TEST_P(ProgramEdgeTest, AProgramThatNeedsTheLastAttributesIsReportedOnceAndStillDraws)
{
    const test::CapturedMessages messages;
    addWideStippledLine();
    useProgram("attribute vec4 lift; void main() { gl_Position = ftransform() + lift; gl_FrontColor = gl_Color; }",
               oldFragment)
        .addBindAttribLocation("lift", 14);
    const Vec4 lifts[2];
    root->getChild(0)->asGeometry()->setVertexAttribArray(14, new osg::Vec4Array(2, lifts),
                                                          osg::Array::BIND_PER_VERTEX);
    draw();
    draw();
    EXPECT_PIXEL(canvas, 10, 8, green);
    EXPECT_EQ(messages.count("without stipple"), GetParam().profile == test::Profile::Compat ? 0 : 1);
}
} // namespace figures::underPrograms
