#include "OldPrograms.h"

#include <osg/AlphaFunc>
#include <osg/ClipNode>
#include <osg/Fog>
#include <osg/LightModel>
#include <osg/Material>
#include <osg/Point>
#include <osg/PointSprite>
#include <osg/PolygonStipple>
#include <osg/ShadeModel>
#include <osg/TexGen>
#include <osg/TexMat>

namespace oldGlslTests
{
class AroundProgramTest : public ProgramTest
{
protected:
    void clipAwayTheLeft()
    {
        auto* clip = new osg::ClipNode;
        clip->addClipPlane(new osg::ClipPlane(3, 1, 0, 0, -1));
        clip->setStateSetModes(state(), StateAttribute::ON);
        swatch.root->addChild(clip);
    }

    void drawOnePoint(float size)
    {
        swatch.quad->setVertexArray(new osg::Vec3Array(4));
        swatch.quad->setInitialBound(osg::BoundingBox(-1, -1, -1, 1, 1, 1));
        swatch.quad->setPrimitiveSet(0, new osg::DrawArrays(GL_POINTS, 0, 1));
        state().setAttribute(new osg::Point(size));
    }

    void addRedFog()
    {
        auto* fog = new osg::Fog;
        fog->setMode(osg::Fog::LINEAR);
        fog->setColor(Vec4(red, 1));
        fog->setEnd(20);
        state().setAttributeAndModes(fog);
    }

    long pixelsDrawn()
    {
        draw();
        return std::ssize(canvas.pixels()) - std::ranges::count(canvas.pixels(), osg::Vec4ub(0, 0, 102, 255));
    }
};
TEST_ON_ALL_PROFILES(AroundProgramTest);

TEST_P(AroundProgramTest, AFragmentShaderAloneGetsLightingFogAndGeneratedCoordinates)
{
    state().setMode(GL_LIGHTING, StateAttribute::ON);
    setColor(Vec4(0.5f, 0, 0, 1));
    swatch.setNormal(Vec3(0.6f, 0, 0.8f));
    addRedFog();
    auto* generator = new osg::TexGen;
    generator->setPlane(osg::TexGen::S, osg::Plane(0, 0, 0, 0.1));
    generator->setPlane(osg::TexGen::Q, osg::Plane(0, 0, 0, 1));
    state().setTextureAttributeAndModes(2, generator);
    state().setTextureAttribute(2, new osg::TexMat(Matrix::translate(0.2, 0, 0)));
    use("", "void main() { gl_FragColor = vec4(gl_Color.r, gl_FogFragCoord / 20.0, gl_TexCoord[2].s, 1.0); }");
    EXPECT_TRUE(shows(Vec3(0.5f * (0.1f + 0.8f * 0.8f), 0.5f, 0.3f)));
    state().setMode(GL_LIGHTING, StateAttribute::OFF);
    EXPECT_TRUE(shows(Vec3(0.5f, 0.5f, 0.3f)));
}

TEST_P(AroundProgramTest, AVertexShaderAloneGetsTexturesAndFog)
{
    state().setTextureAttributeAndModes(1, solidTexture(Vec4(0, 1, 0.4f, 1)).get());
    addRedFog();
    use("uniform float depth; void main() { gl_Position = ftransform(); gl_FrontColor = vec4(0.5, 0.5, 2.0, 1.0);\n"
        "gl_TexCoord[1] = gl_MultiTexCoord0; gl_FogFragCoord = depth; }",
        "");
    state().addUniform(new osg::Uniform("depth", 5.0f));
    EXPECT_TRUE(shows(mix(Vec3(0, 0.5f, 0.4f), red, 0.25f)));
    state().setTextureMode(1, GL_TEXTURE_2D, StateAttribute::OFF);
    state().setMode(GL_FOG, StateAttribute::OFF);
    EXPECT_TRUE(shows(Vec3(0.5f, 0.5f, 1)));
}

TEST_P(AroundProgramTest, TheAlphaTestAppliesAndFogDoesNot)
{
    addRedFog();
    auto* alphaTest = new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f);
    state().addUniform(new osg::Uniform("tint", green));
    const std::string color = "vec4(tint, gl_FragCoord.x / 64.0)";
    for (const std::string& fragment :
         {"uniform vec3 tint; void main() { gl_FragColor = " + color + "; return; }",
          "uniform vec3 tint; void main() { gl_FragData[0] = " + color + "; }",
          "#version 330\nuniform vec3 tint; out vec4 c; void main() { c = " + color + "; }"})
    {
        use(plainVertex, fragment);
        state().setAttributeAndModes(alphaTest);
        alphaTest->setFunction(osg::AlphaFunc::GREATER);
        EXPECT_TRUE(shows(test::background, 16)) << fragment;
        EXPECT_PIXEL(canvas, 48, 32, green);
        alphaTest->setFunction(osg::AlphaFunc::LESS);
        EXPECT_TRUE(shows(test::background, 48)) << fragment;
        state().setMode(GL_ALPHA_TEST, StateAttribute::OFF);
        EXPECT_TRUE(shows(green, 48)) << fragment;
    }
}

TEST_P(AroundProgramTest, PlanesClipTheClipVertexOrElseThePosition)
{
    clipAwayTheLeft();
    const std::string shifted = "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color;\n"
                                "gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex + vec4(2.0, 0.0, 0.0, 0.0); }";
    const std::string own = "#version 130\nvoid main() { gl_Position = ftransform(); gl_FrontColor = gl_Color;\n"
                            "gl_ClipDistance[3] = gl_Vertex.x; }";
    for (const auto& [vertex, columns] : {std::pair(shifted, 40), {own, 32}, {"", 24}})
    {
        use(vertex, plainFragment);
        EXPECT_EQ(pixelsDrawn(), columns * 64) << vertex;
        EXPECT_PIXEL(canvas, 60, 32, white);
    }
    // OpenGL leaves this open, and a compatibility context goes its driver's way.
    if (GetParam() == Profile::Compat) return;
    for (const std::string& fragment : {plainFragment, std::string()})
    {
        use(plainVertex, fragment);
        EXPECT_EQ(pixelsDrawn(), 24 * 64);
    }
}

TEST_P(AroundProgramTest, ColorsAreClampedAndFlatOnRequest)
{
    use("void main() { gl_Position = ftransform(); gl_FrontColor = vec4(gl_Vertex.x, 0.0, 0.0, 1.0); }", plainFragment);
    EXPECT_TRUE(shows(red * (16.5f / 64), 16));
    state().setAttribute(new osg::ShadeModel(osg::ShadeModel::FLAT));
    draw();
    EXPECT_TRUE(std::ranges::all_of(canvas.pixels(), [](const osg::Vec4ub& p) { return p.r() == 0 || p.r() == 255; }));
}

TEST_P(AroundProgramTest, BackFacesTakeTheBackColorOnlyOnRequest)
{
    swatch.transform->setMatrix(Matrix::rotate(osg::PI, 0, 1, 0));
    use("void main() { gl_Position = ftransform(); gl_FrontColor = vec4(1.0, 0.0, 0.0, 1.0); gl_BackColor = vec4(0.0, "
        "1.0, 0.0, 1.0); }",
        plainFragment);
    EXPECT_TRUE(shows(red));
    state().setMode(GL_VERTEX_PROGRAM_TWO_SIDE, StateAttribute::ON);
    EXPECT_TRUE(shows(green));

    use("", plainFragment);
    state().setMode(GL_LIGHTING, StateAttribute::ON);
    auto* model = new osg::LightModel;
    model->setAmbientIntensity(Vec4());
    model->setTwoSided(true);
    state().setAttribute(model);
    EXPECT_TRUE(shows(grey(0.8f)));
}

TEST_P(AroundProgramTest, PointsHaveTheShadersSizeOnlyOnRequest)
{
    drawOnePoint(4);
    use("void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color; gl_PointSize = 8.0; }", plainFragment);
    EXPECT_EQ(pixelsDrawn(), 16);
    state().setMode(GL_VERTEX_PROGRAM_POINT_SIZE, StateAttribute::ON);
    EXPECT_EQ(pixelsDrawn(), 64);

    state().removeMode(GL_VERTEX_PROGRAM_POINT_SIZE);
    use("", plainFragment);
    static_cast<osg::Point*>(state().getAttribute(StateAttribute::POINT))->setDistanceAttenuation(Vec3(4, 0, 0));
    EXPECT_EQ(pixelsDrawn(), 4);
}

TEST_P(AroundProgramTest, SpritesReplaceTheirUnitsCoordinate)
{
    drawOnePoint(32);
    auto* sprite = new osg::PointSprite;
    state().setTextureAttributeAndModes(1, sprite);
    use("void main() { gl_Position = ftransform(); gl_TexCoord[0] = gl_TexCoord[1] = vec4(0.6); }",
        "void main() { gl_FragColor = vec4(gl_TexCoord[1].st, gl_TexCoord[0].s, 1.0); }");
    EXPECT_TRUE(shows(Vec3(8.5f / 32, 23.5f / 32, 0.6f), 24, 24));
    sprite->setCoordOriginMode(osg::PointSprite::LOWER_LEFT);
    EXPECT_TRUE(shows(Vec3(8.5f / 32, 8.5f / 32, 0.6f), 24, 24));
}

TEST_P(AroundProgramTest, SmoothPointsAreRound)
{
    drawOnePoint(32);
    state().setMode(GL_POINT_SMOOTH, StateAttribute::ON);
    use(plainVertex, plainFragment);
    EXPECT_TRUE(shows(white, 18, 32));
    EXPECT_PIXEL(canvas, 18, 18, test::background);
}

TEST_P(AroundProgramTest, PolygonsAreStippled)
{
    std::array<GLubyte, 128> mask{};
    mask.fill(0xC0);
    state().setAttributeAndModes(new osg::PolygonStipple(mask.data()));
    use(plainVertex, plainFragment);
    EXPECT_EQ(pixelsDrawn(), 16 * 64);
}

TEST_P(AroundProgramTest, AUniformThatAnAttributeAppliesSurvivesTheAlphaTest)
{
    struct Tinter : osg::Program
    {
        void apply(osg::State& state) const override
        {
            Program::apply(state);
            state.getLastAppliedProgramObject()->apply(*tint);
        }
        ref_ptr<osg::Uniform> tint = new osg::Uniform("tint", Vec4(green, 1));
    };
    auto* program = new Tinter;
    program->addShader(new Shader(Shader::FRAGMENT, "uniform vec4 tint; void main() { gl_FragColor = tint; }"));
    state().setAttribute(program);
    state().setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f));
    EXPECT_TRUE(shows(green));
}

TEST_P(AroundProgramTest, AnEditReachesEveryVariant)
{
    state().setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0.5f));
    osg::Program& program = use(plainVertex, plainFragment);
    EXPECT_TRUE(shows(white));
    program.getShader(1)->setShaderSource("void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
    EXPECT_TRUE(shows(green));
    program.releaseGLObjects();
    EXPECT_TRUE(shows(green));
}
} // namespace oldGlslTests
