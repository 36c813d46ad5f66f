#include "OldPrograms.h"

#include <osgUtil/ShaderGen>

namespace oldGlslTests
{
class ShaderSourceTest : public ProgramTest
{
protected:
    /// A message is given once in a process, so each needs a name of its own.
    void addFragmentShader(osg::Program& program, const std::string& source)
    {
        const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
        auto* shader = new Shader(Shader::FRAGMENT, source);
        shader->setName(test.name() + std::to_string(program.getNumShaders()));
        program.addShader(shader);
    }

    /// The log comes before the numbered source, in the driver's form or in ours.
    void expectOneErrorAt(int line, const std::string& word)
    {
        for (int frame = 0; frame < 2; ++frame) EXPECT_TRUE(shows(white));
        ASSERT_EQ(messages.size(), 1u) << messages.text();
        const std::string log = messages.text().substr(0, messages.text().find("   1: "));
        const std::string number = std::to_string(line);
        EXPECT_TRUE(log.find("line " + number + ':') != log.npos || log.find("0:" + number) != log.npos ||
                    log.find("0(" + number + ')') != log.npos)
            << log;
        EXPECT_NE(log.find(word), log.npos) << log;
        EXPECT_EQ(log.find("osg_"), log.npos) << log;
        messages.clear();
    }

    const std::string warmOrCold = "#version 120\n#pragma import_defines(WARM)\nvoid main() {\n#ifdef WARM\n"
                                   "gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0);\n#else\n"
                                   "gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0);\n#endif\n}\n";
};
TEST_ON_ALL_PROFILES(ShaderSourceTest);

TEST_P(ShaderSourceTest, ADefineDoesNotReachASibling)
{
    use(plainVertex, warmOrCold);
    state().setDefine("WARM", StateAttribute::OFF);
    swatch.quad->getOrCreateStateSet()->setDefine("WARM");
    swatch.root->addChild(test::makeQuad(1, Vec3(2, 0, 1)));
    for (int frame = 0; frame < 2; ++frame)
    {
        EXPECT_TRUE(shows(red, 16));
        EXPECT_PIXEL(canvas, 48, 32, green);
    }
}

TEST_P(ShaderSourceTest, ByteOrderMarksAndCarriageReturnsChangeNothing)
{
    std::string source = "\xEF\xBB\xBF";
    for (const char c : warmOrCold + "// caf\xC3\xA9") source += c == '\n' ? std::string("\r\n") : std::string(1, c);
    use(plainVertex, source);
    state().setDefine("WARM");
    EXPECT_TRUE(shows(red));
}

TEST_P(ShaderSourceTest, ADefineMayHoldOldGlsl)
{
    use(plainVertex, "#pragma import_defines(PAINT, UNSET)\nvoid main() { gl_FragColor = PAINT(0.5); }");
    state().setDefine("PAINT", "(x) gl_LightSource[0].diffuse * x");
    EXPECT_TRUE(shows(grey(0.4f)));
}

TEST_P(ShaderSourceTest, FixedFunctionStandsInForAShaderWhoseRequirementIsNotMet)
{
    use("void main() { gl_Position = ftransform(); gl_FrontColor = vec4(0.0, 0.0, 1.0, 1.0); }",
        "#pragma requires(GREEN)\nvoid main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }");
    EXPECT_TRUE(shows(blue));
    state().setDefine("GREEN");
    EXPECT_TRUE(shows(green));
}

TEST_P(ShaderSourceTest, AnErrorHasTheUsersLineAndNames)
{
    state().setDefine("A");
    state().setDefine("B", "2");
    osg::Program& program = use(plainVertex, "");
    addFragmentShader(program,
                      "#version 120\n#pragma import_defines(A, B)\n/* two\nlines */ uniform sampler2D texture;\n"
                      "#if B > 2\nnonsense\n#endif\nvoid main() { float x = 1.0;\ngl_FragColor = gl_Fog.colour;\n}\n");
    expectOneErrorAt(9, "colour");
}

TEST_P(ShaderSourceTest, AnErrorNamesWhichShaderOfAStageHasIt)
{
    osg::Program& program = use(plainVertex, "");
    addFragmentShader(program, "vec4 paint();\n\n\nvoid main() { gl_FragColor = paint(); }");
    addFragmentShader(program, "vec4 paint()\n{ return nowhere; }");
    draw();
    EXPECT_TRUE(messages.contains(program.getShader(2)->getName())) << messages.text();
    expectOneErrorAt(2, "nowhere");
}

TEST_P(ShaderSourceTest, ASourceCutAnywhereIsReportedAndNeverFatal)
{
    const std::string whole = "#version 120\n#if defined(A) || (2 > 1)\nuniform vec4 t[] = vec4[](vec4(1.0));\n#endif\n"
                              "/* x */ struct S { float f; };\nvoid main() { gl_FragColor = gl_TexCoord[(1)] + t[0]; }";
    for (std::size_t length = 14; length < whole.size(); length += 5)
    {
        osg::Program& program = use(plainVertex, "");
        program.setName(std::to_string(length) + test::nameOf(GetParam()));
        addFragmentShader(program, whole.substr(0, length));
        EXPECT_TRUE(shows(white)) << length;
        EXPECT_FALSE(messages.empty()) << length;
        messages.clear();
    }
}

TEST_P(ShaderSourceTest, ShaderGenKeepsLightingAndTextures)
{
    state().setMode(GL_LIGHTING, StateAttribute::ON);
    swatch.quad->getOrCreateStateSet()->setTextureAttributeAndModes(0, solidTexture(Vec4(green, 1)).get());
    canvas.camera().getOrCreateStateSet()->setAttribute(programOf(plainVertex, plainFragment).get());
    osgUtil::ShaderGenVisitor visitor;
    visitor.assignUberProgram(&state());
    swatch.root->accept(visitor);
    EXPECT_TRUE(shows(green * 0.9f));
    EXPECT_TRUE(state().getDefinePair("GL_LIGHTING"));
    EXPECT_FALSE(state().getDefinePair("GL_FOG"));
    EXPECT_TRUE(swatch.quad->getStateSet()->getDefinePair("GL_TEXTURE_2D"));
}
} // namespace oldGlslTests
