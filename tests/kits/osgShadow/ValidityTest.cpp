// Mesa accepts shaders that other drivers refuse.
#include "Yard.h"

#include "support/TemporaryFolder.h"

#include <osg/GLExtensions>

#include <cstdlib>
#include <set>

namespace shadowtest
{
namespace
{
using ShadowValidityTest = test::CanvasTest;
TEST_ON_PROFILES(ShadowValidityTest, test::Profile::Core, test::Profile::Es3);

std::set<std::string> compiledSources;
decltype(osg::GLExtensions::glShaderSource) driversShaderSource;

TEST_P(ShadowValidityTest, EachTechniquesShadersPassTheReferenceCompiler)
{
    if (std::system("glslangValidator --version > /dev/null 2>&1") != 0) GTEST_SKIP() << "no glslangValidator";
    canvas.state().initializeExtensionProcs();
    osg::GLExtensions& gl = *canvas.state().get<osg::GLExtensions>();
    compiledSources.clear();
    driversShaderSource = gl.glShaderSource;
    gl.glShaderSource = [](GLuint shader, GLsizei count, auto texts, const GLint* lengths) {
        std::string source;
        for (GLsizei i = 0; i < count; ++i) source += lengths ? std::string(texts[i], lengths[i]) : texts[i];
        compiledSources.insert(source);
        driversShaderSource(shader, count, texts, lengths);
    };
    forEachKind([&](Yard& yard, const Kind&) {
        yard.addBox();
        yard.scene->getShadowSettings()->setDebugDraw(true);
        if (auto* splits = dynamic_cast<ParallelSplitShadowMap*>(yard.scene->getShadowTechnique()))
            splits->setDebugColorOn();
        canvas.draw(yard.scene.get());
    });
    gl.glShaderSource = driversShaderSource;

    ASSERT_GE(compiledSources.size(), 12u);
    const test::TemporaryFolder folder;
    const std::string version = GetParam() == test::Profile::Es3 ? "#version 300 es" : "#version 330 core";
    int number = 0;
    for (const std::string& source : compiledSources)
        folder.write(std::to_string(++number) + (source.find("gl_Position") == std::string::npos ? ".frag" : ".vert"),
                     version + source.substr(source.find('\n')));
    const std::string command = "cd '" + folder.path() + "' && glslangValidator *.vert *.frag > log";
    EXPECT_EQ(std::system(command.c_str()), 0) << folder.read("log");
}
} // namespace
} // namespace shadowtest
