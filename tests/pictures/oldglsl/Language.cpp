#include "OldPrograms.h"

#include <osg/Depth>
#include <osg/Texture1D>
#include <osg/TextureRectangle>

namespace oldGlslTests
{
using OldLanguageTest = ProgramTest;
TEST_ON_ALL_PROFILES(OldLanguageTest);

TEST_P(OldLanguageTest, EveryVersionLineRuns)
{
    for (const std::string version :
         {"", "#version 110\n", "#version 120\n", "// old\n  #  version 130\n", "#version 330 compatibility\n"})
    {
        use(version + "varying vec3 shade; void main() { shade = gl_Normal; gl_Position = ftransform(); }",
            version + "varying vec3 shade; void main() { gl_FragColor = vec4(shade, 1.0); }");
        EXPECT_TRUE(shows(blue)) << version;
    }
}

TEST_P(OldLanguageTest, NamesThatTheNewerLanguageTookStayTheUsers)
{
    osg::Program& program =
        use("attribute vec3 flat; varying vec3 smooth, layout;\n"
            "float inverse(float x) { return 1.0 / x; }\n"
            "void main() { smooth = flat * inverse(2.0); layout = vec3(0.0); gl_Position = ftransform(); }",
            "struct Surface { float sample; }; uniform Surface surface; uniform sampler2D texture;\n"
            "uniform float distance; varying vec3 smooth, layout; // texture2D in a comment\n"
            "void main() { vec4 my_texture2D = texture2D(texture, vec2(0.5));\n"
            "gl_FragColor = vec4(smooth.r + layout.r, my_texture2D.g * distance, surface.sample, 1.0); }");
    program.addBindAttribLocation("flat", 7);
    swatch.quad->setVertexAttribArray(7, new osg::Vec3Array(1, &red), osg::Array::BIND_OVERALL);
    state().setTextureAttribute(3, solidTexture(Vec4(green, 1)).get());
    state().addUniform(new osg::Uniform("texture", 3));
    state().addUniform(new osg::Uniform("distance", 0.8f));
    state().addUniform(new osg::Uniform("surface.sample", 0.2f));
    EXPECT_TRUE(shows(Vec3(0.5f, 0.8f, 0.2f)));
}

TEST_P(OldLanguageTest, AttributesAtLowLocationsLeaveTheBuiltInOnesAlone)
{
    osg::Program& program = use("attribute vec3 first, second;\n"
                                "void main() { gl_Position = ftransform();\n"
                                "gl_FrontColor = vec4(first.r, second.g, gl_Normal.z * gl_Color.b, 1.0); }",
                                plainFragment);
    program.addBindAttribLocation("first", 1);
    program.addBindAttribLocation("second", 2);
    const Vec3 first[] = {grey(0.2f), grey(0.2f), grey(0.2f), grey(0.2f)}, second = grey(0.6f);
    swatch.quad->setVertexAttribArray(1, new osg::Vec3Array(4, first), osg::Array::BIND_PER_VERTEX);
    swatch.quad->setVertexAttribArray(2, new osg::Vec3Array(1, &second), osg::Array::BIND_OVERALL);
    setColor(Vec4(1, 1, 0.8f, 1));
    const ref_ptr<osg::Geometry> plain = test::makeQuad(Vec4(green, 1), 1, Vec3(2, 0, 1));
    plain->getOrCreateStateSet()->setAttribute(new osg::Program);
    swatch.root->addChild(plain.get());
    for (int frame = 0; frame < 2; ++frame)
    {
        EXPECT_TRUE(shows(Vec3(0.2f, 0.6f, 0.8f), 16));
        EXPECT_PIXEL(canvas, 48, 32, green);
    }
}

TEST_P(OldLanguageTest, OtherAliasLocationsCarryTheArrays)
{
    canvas.state().setUseVertexAttributeAliasing(true);
    canvas.state().resetVertexAttributeAlias(false);
    use("void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color * gl_Normal.z * gl_MultiTexCoord0.s; }",
        plainFragment);
    swatch.setTexCoord(0, Vec4(0.5f, 0, 0, 1));
    setColor(Vec4(1, 0.4f, 0, 1));
    EXPECT_TRUE(shows(Vec3(0.5f, 0.2f, 0)));
}

TEST_P(OldLanguageTest, SeveralShadersMakeOneStage)
{
    osg::Program& program =
        use(plainVertex, "#define SHARE 0.5\nstruct Paint { vec3 rgb; };\nuniform float a, b;\nPaint paint();\n"
                         "void main() { gl_FragColor = vec4(paint().rgb * a * b * SHARE, 1.0); }");
    program.addShader(new Shader(Shader::FRAGMENT,
                                 "#version 120\n#define SHARE 1.0\nstruct Paint { vec3 rgb; };\n"
                                 "uniform float c = 1.0, b = 0.8;\n"
                                 "Paint paint() { return Paint(gl_Color.rgb * vec3(b, c, 0.0) * SHARE); }"));
    state().addUniform(new osg::Uniform("a", 1.0f));
    // Mesa's own linker loses an initialiser that is not in the first shader.
    if (GetParam() == Profile::Compat) state().addUniform(new osg::Uniform("b", 0.8f));
    EXPECT_TRUE(shows(Vec3(0.32f, 0.4f, 0)));
}

TEST_P(OldLanguageTest, UniformsStartWithTheirInitializers)
{
    use(plainVertex,
        "#version 120\n#define HALF 1.0 / 2.0\nconst float scale = 2;\n"
        "uniform vec3 tint = vec3(HALF, 1e-1 * scale, -(.25f - 1.)), other = normalize(vec3(0, 3, 4));\n"
        "uniform float[] weights = float[](0.5, 1.0);\nuniform mat2 turn = mat2(1.0);\nuniform bool on = true;\n"
        "uniform int count = 7 / 2;\n"
        "void main() { gl_FragColor = on && count == 3 ? vec4(turn * tint.rg * weights[1], tint.b * other.z, 1.0) : "
        "vec4(0.0); }");
    EXPECT_TRUE(shows(Vec3(0.5f, 0.2f, 0.6f)));
    state().addUniform(new osg::Uniform("tint", green));
    EXPECT_TRUE(shows(green));
}

TEST_P(OldLanguageTest, ImplicitConversionsAndComputedGlobals)
{
    use("#version 120\nattribute float weight; varying vec3 shade; vec3 n = normalize(gl_Normal * 2);\n"
        "void main() { shade = n / 2 + weight; gl_TexCoord[1] = gl_LightSource[0].diffuse * 1; gl_Position = "
        "ftransform(); }",
        "#version 120\nuniform int steps; uniform sampler2D texture; uniform float gain = 1; varying vec3 shade;\n"
        "float twice(float x) { return 2 * x; }\n"
        "void main() { gl_FragColor = vec4(twice(steps) / 10, texture2D(texture, vec2(0, 0)).g * gl_TexCoord[1].r * "
        "gain, shade.b, 1); }")
        .addBindAttribLocation("weight", 6);
    const float weight = 0.1f;
    swatch.quad->setVertexAttribArray(6, new osg::FloatArray(1, &weight), osg::Array::BIND_OVERALL);
    state().setTextureAttribute(1, solidTexture(Vec4(green, 1)).get());
    state().addUniform(new osg::Uniform("texture", 1));
    state().addUniform(new osg::Uniform("steps", 1));
    draw();
    if (messages.contains("libosgGlslToEs"))
    {
        messages.clear();
        GTEST_SKIP() << "built without glslang and SPIRV-Cross";
    }
    EXPECT_PIXEL(canvas, 32, 32, Vec3(0.2f, 0.8f, 0.6f));
}

TEST_P(OldLanguageTest, AShaderForSeveralVersionsTakesItsOwnBranch)
{
    const std::string body =
        "#if __VERSION__ >= 130 && !defined(OLD)\nout vec4 osg_FragColor;\n#define SHADE 1.0\n"
        "#elif (1 << 2) - 4\n#error never\n#else\n#define osg_FragColor gl_FragColor\n#define SHADE 0.5\n#endif\n"
        "#ifdef GL_NO_such_extension\n#extension GL_NO_such_extension : require\nnonsense\n#endif\n"
        "#define PAINT(x) \\\n vec4(x, 0.0, 0.0, 1.0)\nvoid main() { osg_FragColor = PAINT(SHADE); }";
    use(plainVertex, "#version 120\n" + body);
    EXPECT_TRUE(shows(red * 0.5f));
    use(plainVertex, "#version 130\n" + body);
    EXPECT_TRUE(shows(red));
}

TEST_P(OldLanguageTest, OneDimensionalAndRectangleLookups)
{
    const std::vector<GLubyte> texels = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 0, 0, 0, 255};
    state().setTextureAttribute(
        0, sampled(new osg::Texture1D(imageOf(4, 1, 1, GL_RGBA, texels).get()), osg::Texture::NEAREST).get());
    state().setTextureAttribute(
        1, sampled(new osg::TextureRectangle(imageOf(2, 2, 1, GL_RGBA, texels).get()), osg::Texture::NEAREST).get());
    state().addUniform(new osg::Uniform("sheet", 1));
    const std::string start =
        "#extension GL_ARB_texture_rectangle : require\nuniform sampler1D ramp; uniform sampler2DRect sheet;\n"
        "void main() { gl_FragColor = ";
    for (const char* lookups :
         {"texture1D(ramp, 0.3) + texture2DRect(sheet, vec2(0.7, 1.2))",
          "texture1DProj(ramp, vec2(0.6, 2.0), 0.0) + texture2DRectProj(sheet, vec4(1.4, 2.4, 9.0, 2.0))",
          "texture(ramp, 0.3) + textureProj(sheet, vec3(1.4, 2.4, 2.0))"})
    {
        use(plainVertex, (lookups[7] == '(' ? "#version 130\n" : "") + start + lookups + "; }");
        EXPECT_TRUE(shows(green + blue)) << lookups;
    }
}

TEST_P(OldLanguageTest, ShadowLookupsGiveAVector)
{
    const ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT);
    image->setInternalTextureFormat(GL_DEPTH_COMPONENT16);
    *reinterpret_cast<GLushort*>(image->data()) = 0x8000;
    const auto depths = sampled(new osg::Texture2D(image.get()), osg::Texture::NEAREST);
    depths->setShadowComparison(true);
    state().setTextureAttribute(0, depths.get());
    use(plainVertex,
        "uniform sampler2DShadow map; void main() { gl_FragColor = vec4(shadow2D(map, vec3(0.5, 0.5, 0.7)).r,"
        "shadow2DProj(map, vec4(1.0, 1.0, 0.7, 2.0)).g, 0.0, 1.0); }");
    EXPECT_TRUE(shows(green));
}

TEST_P(OldLanguageTest, RedeclaredAndComputedCoordinatesKeepTheirPlaces)
{
    use("varying vec4 gl_TexCoord[4]; void main() { gl_Position = ftransform();\n"
        "for (int i = 0; i < 4; ++i) gl_TexCoord[i] = vec4(float(i) * 0.2); }",
        "#define LAST 3\nvoid main() { gl_FragData[0] = vec4(gl_TexCoord[1].s, gl_TexCoord[LAST].t, 0.0, 1.0); }");
    EXPECT_TRUE(shows(Vec3(0.2f, 0.6f, 0)));
}

TEST_P(OldLanguageTest, ASecondPassHasTheDepthsOfFixedFunction)
{
    swatch.transform->setMatrix(Matrix::rotate(0.7, 1, 0.3, 0.1) * Matrix::scale(3.1, 2.9, 1.3));
    canvas.camera().setProjectionMatrixAsPerspective(20, 1, 0.37, 91);
    auto* pass = new osg::Group;
    pass->addChild(swatch.transform.get());
    pass->getOrCreateStateSet()->setAttribute(new osg::Depth(osg::Depth::EQUAL));
    pass->getStateSet()->setRenderBinDetails(1, "RenderBin");
    swatch.root->addChild(pass);
    // A compatibility context runs a Program natively, so there only native fixed function is its like.
    if (GetParam() == Profile::Compat) state().setAttribute(programOf("", plainFragment).get());
    for (const std::string position : {"ftransform()", "gl_ModelViewProjectionMatrix * gl_Vertex"})
    {
        pass->getStateSet()->setAttribute(programOf("void main() { gl_Position = " + position + "; }",
                                                    "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }")
                                              .get());
        draw();
        EXPECT_EQ(std::ranges::count(canvas.pixels(), osg::Vec4ub(0, 255, 0, 255)), 64 * 64) << position;
    }
}

using TranslatedLanguageTest = ProgramTest;
TEST_ON_PROFILES(TranslatedLanguageTest, Profile::Core, Profile::Es3);

TEST_P(TranslatedLanguageTest, CoreAndEsRunEachOthersLanguage)
{
    for (const std::string version : {"#version 330 core\n", "#version 300 es\nprecision highp float;\n"})
    {
        use(version + "in vec4 osg_Vertex; void main() { gl_Position = osg_Vertex; }",
            version + "out vec4 color; void main() { color = vec4(0.0, 1.0, 0.0, 1.0); }");
        EXPECT_TRUE(shows(green)) << version;
    }
}

TEST_P(TranslatedLanguageTest, LookupsBeyondTheEdgeFollowEachTexturesWrapMode)
{
    const std::vector<GLubyte> texels = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255};
    const auto sheet = sampled(new osg::Texture2D(imageOf(2, 2, 1, GL_RGBA, texels).get()), osg::Texture::LINEAR);
    const auto rectangle =
        sampled(new osg::TextureRectangle(imageOf(2, 2, 1, GL_RGBA, texels).get()), osg::Texture::LINEAR);
    const auto ramp = sampled(new osg::Texture1D(imageOf(4, 1, 1, GL_RGBA, texels).get()), osg::Texture::LINEAR);
    sheet->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    unsigned unit = 0;
    for (osg::Texture* texture : std::initializer_list<osg::Texture*>{sheet.get(), rectangle.get(), ramp.get()})
    {
        texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP);
        state().setTextureAttribute(unit++, texture);
    }
    state().addUniform(new osg::Uniform("rectangle", 1));
    state().addUniform(new osg::Uniform("ramp", 2));
    if (!canvas.state().get<osg::GLExtensions>()->isTextureBorderClampSupported) GTEST_SKIP() << "no border";
    for (const char* lookup : {"texture2D(texture, p)", "texture2DProj(texture, vec4(2.0 * p, 7.0, 2.0), 0.0)",
                               "texture2DRect(rectangle, 2.0 * p)", "texture1DProj(ramp, vec2(p.x, 0.5))"})
    {
        use(plainVertex,
            std::string("#extension GL_ARB_texture_rectangle : enable\n"
                        "uniform sampler2D texture; uniform sampler2DRect rectangle; uniform sampler1D ramp;\n"
                        "void main() { vec2 p = gl_FragCoord.xy / 16.0 - 1.5; gl_FragColor = ") +
                lookup + "; }");
        EXPECT_TRUE(matchesCompatibility()) << lookup;
    }
}

TEST_P(TranslatedLanguageTest, OutputsGoWhereTheyAreBound)
{
    use(plainVertex, "#version 130\nout vec4 other; out vec4 color;\n"
                     "void main() { color = vec4(0.0, 1.0, 0.0, 1.0); other = vec4(1.0); }")
        .addBindFragDataLocation("color", 0);
    EXPECT_TRUE(shows(green));
}

TEST_P(TranslatedLanguageTest, AnOldGeometryShaderGetsItsLayoutAndInputs)
{
    if (!canvas.state().get<osg::GLExtensions>()->isGeometryShader4Supported) GTEST_SKIP() << "no geometry stage";
    osg::Program& program =
        use("varying float lift; void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color;\n"
            "gl_TexCoord[1] = vec4(0.5); lift = 1.0; }",
            "varying float shade; void main() { gl_FragColor = gl_Color * gl_TexCoord[1].s * shade; }");
    program.addShader(new Shader(
        Shader::GEOMETRY,
        "#version 120\n#extension GL_EXT_geometry_shader4 : enable\n"
        "varying in float lift[]; varying out float shade;\n"
        "void main() { for (int i = 0; i < gl_VerticesIn; ++i) {\n"
        "gl_Position = gl_PositionIn[i] + vec4(lift[i], 0.0, 0.0, 0.0); shade = 0.8;\n"
        "gl_FrontColor = gl_FrontColorIn[i] * 3.0; gl_TexCoord[1] = gl_TexCoordIn[i][1]; EmitVertex(); } }"));
    program.setParameter(GL_GEOMETRY_VERTICES_OUT_EXT, 3);
    EXPECT_TRUE(shows(grey(0.4f), 48));
    EXPECT_PIXEL(canvas, 16, 32, test::background);
}

TEST_P(TranslatedLanguageTest, AShaderCompilesByItself)
{
    const ref_ptr<Shader> shader =
        new Shader(Shader::FRAGMENT, "vec4 fogged() { return gl_Fog.color * gl_TexCoord[0]; }");
    draw();
    shader->compileShader(canvas.state());
    EXPECT_TRUE(shader->getPCS(canvas.state())->isCompiled());
}
} // namespace oldGlslTests
