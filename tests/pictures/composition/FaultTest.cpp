#include "Modes.h"

namespace composition_test
{
/// The faulty quad is on the left, and a sound one on the right.
class FaultTest : public ComposedQuad
{
protected:
    FaultTest() { root->addChild(test::makeQuad(osg::Vec4(0, 1, 0, 1), 2, osg::Vec3(2, 0, 1))); }

    /// Also under another state, which needs another program.
    void expectPurpleAndOneMessageWith(std::initializer_list<std::string> words)
    {
        for (const auto lighting : {osg::StateAttribute::OFF, osg::StateAttribute::OFF, osg::StateAttribute::ON})
        {
            quad->getOrCreateStateSet()->setMode(GL_LIGHTING, lighting);
            EXPECT_TRUE(shows(purple, 16));
            EXPECT_PIXEL(canvas, 48, 32, osg::Vec3(0, 1, 0));
        }
        ASSERT_EQ(messages.size(), 1u) << messages.text();
        for (const std::string& word : words) EXPECT_TRUE(messages.contains(word)) << word << " in " << messages.text();
    }

    test::CapturedMessages messages;
};
TEST_ON_ALL_PROFILES(FaultTest);

TEST_P(FaultTest, ACycleNamesItsModes)
{
    attach(*quad, modeFrom(named("hen"), "#pragma input float egg\n#pragma output float hen"));
    attach(*quad, modeFrom(named("egg"), "#pragma input float hen\n#pragma output float egg"));
    const auto user = colorMode("user", "color.r = hen;");
    user->addInput("float", "hen");
    attach(*quad, user);
    expectPurpleAndOneMessageWith({"cycle", named("hen"), named("egg")});
}

TEST_P(FaultTest, TwoTypesForOneNameAreNamed)
{
    attach(*quad, modeFrom(named("short"), "#pragma input vec3 color\n#pragma output vec3 color"));
    expectPurpleAndOneMessageWith({named("short"), "\"color\"", "vec3", "vec4"});
}

TEST_P(FaultTest, ACompileErrorHasTheModesOwnLineNumber)
{
    const auto mode = colorMode(named("typo"), "color.r = 1.0;\ncolor.g = 1.0;\ncolor.b = undeclared;");
    attach(*quad, mode);
    expectPurpleAndOneMessageWith({named("typo"), "MAIN", "line 3:", "undeclared", "   3: color.b"});

    mode->getShader(0)->setCode(osg::Shader::MAIN, "color.r = 1.0;");
    EXPECT_TRUE(shows({1, 0.4f * 0.9f, 0.6f * 0.9f}, 16));
}

TEST_P(FaultTest, AMissingSemicolonIsBlamedOnItsMode)
{
    attach(*quad, colorMode(named("unfinished"), "color.r = 1.0;\ncolor.g = 1.0"));
    expectPurpleAndOneMessageWith({named("unfinished"), "line 2:"});
}

TEST_P(FaultTest, AnErrorInAVertexFunctionNamesThatSection)
{
    attach(*quad, modeFrom(named("bend"), "#pragma input vec4 objectPosition\n#pragma output vec4 objectPosition\n"
                                          "#pragma code vertex function\nfloat f()\n{ return nothing; }"));
    expectPurpleAndOneMessageWith({named("bend"), "VERTEX FUNCTION", "line 2:"});
}

TEST_P(FaultTest, ANameIsNeverCode)
{
    attach(*quad, colorMode("*/ \" \n#error", "color.r = 1.0;"));
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}, 16));
}

TEST_P(FaultTest, ABadPragmaNamesItsLine)
{
    EXPECT_FALSE(osg::ref_ptr(new osg::ShaderMode("odd"))->addSource("// fine\n#pragma code pixel main"));
    EXPECT_TRUE(messages.contains("\"odd\", line 2")) << messages.text();
}

TEST_P(FaultTest, AProgramThatDoesNotCompileIsReportedOnceAndFixedFunctionDraws)
{
    const std::string version = GetParam() == test::Profile::Es3 ? "#version 300 es\n" : "#version 330\n";
    auto* shader = new osg::Shader(vertex, version + "void main()\n{ gl_Position = nowhere; }\n");
    shader->setName(named("broken"));
    auto* program = new osg::Program;
    program->addShader(shader);
    quad->getOrCreateStateSet()->setAttribute(program);
    for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(shows(plain, 16));
    ASSERT_EQ(messages.size(), 1u) << messages.text();
    for (const char* word : {"broken", "nowhere", "   3: { gl_Position"}) EXPECT_TRUE(messages.contains(word)) << word;
}
} // namespace composition_test
