#include "Modes.h"

#include <osg/ClipPlane>
#include <osg/Fog>
#include <osg/MultiShaderMode>

namespace composition_test
{
using ShaderModeTest = ComposedQuad;
TEST_ON_ALL_PROFILES(ShaderModeTest);

TEST_P(ShaderModeTest, ATintKeepsTheRestOfThePipeline)
{
    const auto tint = colorMode("tint", "color.rgb *= tint;");
    tint->addCode(fragment, osg::Shader::VARS, "uniform vec3 tint;");
    attach(*quad, tint);
    quad->getStateSet()->addUniform(new osg::Uniform("tint", osg::Vec3(1, 0.5f, 0)));
    quad->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::ON);
    EXPECT_TRUE(shows(osg::Vec3(0.2f, 0.2f, 0) * 0.9f));
}

TEST_P(ShaderModeTest, ModesThatChangeOneValueRunByPositionThenName)
{
    attach(*root, colorMode("b", "color.r *= 2.0;"));
    attach(*quad, colorMode("a", "color.r += 0.1;"));
    attach(*quad, colorMode("z", "color.r = 0.3;", 0.95f));
    EXPECT_TRUE(shows({0.8f, 0.4f, 0.6f}));
}

TEST_P(ShaderModeTest, APositionPutsAModeAmongTheBuiltInOnes)
{
    auto* fog = new osg::Fog;
    fog->setMode(osg::Fog::LINEAR);
    fog->setEnd(20);
    root->getStateSet()->setAttributeAndModes(fog);
    const auto white = colorMode("white", "color = vec4(1.0);", osg::ShaderMode::FOG_POSITION - 0.01f);
    attach(*quad, white);
    EXPECT_TRUE(shows({0.5f, 0.5f, 0.5f}));
    white->setPosition(1);
    EXPECT_TRUE(shows({1, 1, 1}));
}

TEST_P(ShaderModeTest, EachPhaseGoesWhereItBelongsAndAddCodeAppends)
{
    const auto mode = colorMode("phases", "color.r = twice(started);");
    mode->addCode(fragment, osg::Shader::MAIN, "color.g = color.r + 0.25; // with no line end");
    mode->addCode(fragment, osg::Shader::MAIN, "color.b = 0.0;");
    mode->addCode(fragment, osg::Shader::INIT, "float started = quarter;");
    mode->addCode(fragment, osg::Shader::FUNCTION, "float twice(float x) { return x / (2.0 * quarter); }");
    mode->addCode(fragment, osg::Shader::VARS, "const float quarter = 0.25;");
    attach(*quad, mode);
    EXPECT_TRUE(shows({0.5f, 0.75f, 0}));
}

TEST_P(ShaderModeTest, AValueFromTheVertexStageBecomesAVarying)
{
    attach(*root, modeFrom("maker", "#pragma input vec4 objectPosition\n#pragma output float across\n"
                                    "#pragma code vertex main\nacross = objectPosition.x / 8.0 + 0.5;"));
    const auto user = colorMode("user", "color.r = across;");
    user->addInput("float", "across");
    attach(*quad, user);
    EXPECT_TRUE(shows({16.5f / 64, 0.4f, 0.6f}, 16));
    EXPECT_TRUE(shows({48.5f / 64, 0.4f, 0.6f}, 48));
}

TEST_P(ShaderModeTest, OneModeMayWorkInTwoStages)
{
    const auto mode = colorMode("both", "color.b = level;");
    mode->addOutput("float", "level");
    mode->addCode(vertex, osg::Shader::MAIN, "level = 1.0;");
    attach(*quad, mode);
    EXPECT_TRUE(shows({0.2f, 0.4f, 1}));
}

TEST_P(ShaderModeTest, AReaderSeesAValueBeforeTheModesThatNeedItsResult)
{
    attach(*root, modeFrom("measure", "#pragma input vec4 color\n#pragma output float blue\n"
                                      "#pragma code fragment main\nblue = color.b;"));
    const auto grey = colorMode("grey", "color.rgb = vec3(blue);");
    grey->addInput("float", "blue");
    attach(*root, grey);
    attach(*root, colorMode("darken", "color.b -= 0.1;", 0.95f));
    EXPECT_TRUE(shows({0.5f, 0.5f, 0.5f}));
}

TEST_P(ShaderModeTest, AVertexModeMovesTheGeometry)
{
    attach(*quad, modeFrom("shift", "#pragma input vec4 objectPosition\n#pragma output vec4 objectPosition\n"
                                    "#pragma code vertex main\nobjectPosition.x += 4.0;"));
    EXPECT_TRUE(shows(test::background, 16));
    EXPECT_TRUE(shows(plain, 48));
}

TEST_P(ShaderModeTest, AModeThatCouldNoticeABatchIsDrawnByItself)
{
    root->addChild(quad);
    root->getStateSet()->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    attach(*root, modeFrom("instance", "#pragma output vec4 color\n#pragma code vertex main\n"
                                       "color = vec4(float(gl_InstanceID), 1.0, 0.0, 1.0);"));
    EXPECT_TRUE(shows({0, 1, 0}));
}

TEST_P(ShaderModeTest, AnInputWithNoProviderTakesItsDefaultOrZero)
{
    const test::CapturedMessages messages;
    const auto mode = colorMode(named("lonely"), "color.rg = vec2(given, missing);");
    mode->addInput("float", "given", "0.75");
    mode->addInput("float", "missing");
    attach(*quad, mode);
    EXPECT_TRUE(shows({0.75f, 0, 0.6f}));
    quad->getStateSet()->setMode(GL_LIGHTING, osg::StateAttribute::ON);
    canvas.draw(root.get());
    ASSERT_EQ(messages.size(), 1u) << messages.text();
    EXPECT_TRUE(messages.contains("\"missing\""));
}

TEST_P(ShaderModeTest, AModeThatNobodyNeedsIsDropped)
{
    const test::CapturedMessages messages;
    attach(*quad,
           modeFrom("unused", "#pragma output float nothing\n#pragma code fragment main\nthis does not compile"));
    EXPECT_TRUE(shows(plain));
    EXPECT_TRUE(messages.empty()) << messages.text();
}

TEST_P(ShaderModeTest, TheNearestRootWritesTheColour)
{
    const auto rootOf = [](const char* name, const std::string& order) {
        return modeFrom(name,
                        "#pragma input vec4 color\n#pragma code fragment main\ngl_FragColor = color." + order + ';');
    };
    const auto first = rootOf("first", "bgra"), second = rootOf("second", "grba");
    attach(*root, first);
    attach(*quad, second);
    EXPECT_TRUE(shows({0.4f, 0.2f, 0.6f}));
    quad->setStateSet(nullptr);
    attach(*root, second);
    attach(*quad, first);
    EXPECT_TRUE(shows({0.6f, 0.4f, 0.2f}));
}

TEST_P(ShaderModeTest, WithNoRootForTheColourItDrawsPurple)
{
    struct WithoutOutput : osg::ShaderComposer
    {
        osg::Program* getOrCreateProgram(const osg::ShaderComponents& components) override
        {
            osg::ShaderComponents rest = components;
            std::erase_if(rest, [](const auto* component) { return component->getName() == "osg.colorOutput"; });
            return ShaderComposer::getOrCreateProgram(rest);
        }
    };
    canvas.state().setShaderComposer(new WithoutOutput);
    EXPECT_TRUE(shows(purple));
}

TEST_P(ShaderModeTest, AModeReplacesOneOfItsNameUnlessThatOverrides)
{
    attach(*root, colorMode("paint", "color.r = 1.0;"));
    attach(*quad, colorMode("paint", "color.g = 1.0;"));
    EXPECT_TRUE(shows({0.2f, 1, 0.6f}));
    attach(*root, colorMode("paint", "color.r = 1.0;"), osg::StateAttribute::OVERRIDE);
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    attach(*quad, new osg::ShaderMode("paint"), osg::StateAttribute::PROTECTED);
    EXPECT_TRUE(shows(plain));
}

TEST_P(ShaderModeTest, AFamilyEmitsItsSharedCodeOnce)
{
    for (const unsigned index : {0, 2})
    {
        const osg::ref_ptr<osg::MultiShaderMode> mode = new osg::MultiShaderMode("channel", index);
        mode->addSource("#pragma input vec4 color\n#pragma output vec4 color\n"
                        "#pragma code fragment vars\nuniform float gain@;\nuniform float bias;\n"
                        "#pragma code fragment function\nfloat raise(float x, float gain) { return x * gain + bias; }\n"
                        "#pragma code fragment main\ncolor[@] = raise(color[@], gain@);");
        attach(*quad, mode);
        quad->getStateSet()->addUniform(new osg::Uniform(index ? "gain2" : "gain0", index ? 0.5f : 2.0f));
    }
    root->getStateSet()->addUniform(new osg::Uniform("bias", 0.1f));
    EXPECT_TRUE(shows({0.5f, 0.4f, 0.4f}));
}

TEST_P(ShaderModeTest, TextAsEditorsSaveItReadsLikeCleanText)
{
    attach(*quad, modeFrom("saved", "\xEF\xBB\xBF#pragma\tinput vec4\tcolor \r\n\r\n#pragma output  vec4 color\r\n"
                                    "#pragma code fragment\tmain\r\ncolor.r = 1.0;\r\n"));
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
}

using GeometryStageTest = ComposedQuad;
TEST_ON_PROFILES(GeometryStageTest, test::Profile::Compat, test::Profile::Core);

TEST_P(GeometryStageTest, ValuesPassThroughAndClippingStillApplies)
{
    attach(*quad, modeFrom("perVertex", "#pragma input vec4 color\n#pragma output vec4 color\n"
                                        "#pragma code geometry main\ncolor.r = float(osg_VertexCount) / 4.0;"));
    const auto reader = colorMode("reader", "color.g = texCoord0.s;");
    reader->addInput("vec4", "texCoord0");
    attach(*quad, reader);
    quad->getStateSet()->setAttributeAndModes(new osg::ClipPlane(0, 0, 1, 0, 0));
    EXPECT_TRUE(shows({0.75f, 16.5f / 64, 0.6f}, 16, 48));
    EXPECT_TRUE(shows(test::background, 16, 16));
}

TEST_P(GeometryStageTest, AModeMayEmitMorePrimitives)
{
    root->replaceChild(quad, test::makeQuad(osg::Vec4(plain, 1), 1, osg::Vec3(-2, 0, 0)));
    attach(*root, modeFrom("twice", R"(#pragma code geometry vars
        layout(triangle_strip, max_vertices = 6) out;
        #pragma code geometry main
        for (int i = 0; i < 6; ++i)
        {
            gl_Position = gl_in[i % 3].gl_Position + vec4(float(i / 3), 0.0, 0.0, 0.0);
            EmitVertex();
            if (i % 3 == 2) EndPrimitive();
        })"));
    EXPECT_TRUE(shows(plain, 16));
    EXPECT_TRUE(shows(test::background, 32));
    EXPECT_TRUE(shows(plain, 48));
}
} // namespace composition_test
