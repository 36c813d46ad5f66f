// Programs that are ready before they are needed: compiled ahead, or kept from an earlier run.
#include "support/Canvas.h"
#include "support/TemporaryFolder.h"

#include <osg/AlphaFunc>
#include <osg/Fog>
#include <osg/LightSource>
#include <osg/Switch>

#include <filesystem>

namespace ahead_test
{
using AheadTest = test::CanvasTest;
TEST_ON_ALL_PROFILES(AheadTest);

TEST_P(AheadTest, WhatIsSwitchedOnLaterNeedsNoNewProgram)
{
    const osg::ref_ptr<osg::LightSource> scene = new osg::LightSource;
    scene->getLight()->setPosition(osg::Vec4(0, 0, 5, 1));
    const osg::ref_ptr<osg::Switch> choice = new osg::Switch;
    scene->addChild(choice.get());
    for (int i = 0; i < 3; ++i) choice->addChild(test::makeQuad().get(), i == 0);
    choice->getChild(1)->getOrCreateStateSet()->setAttributeAndModes(new osg::Fog);
    choice->getChild(2)->asGeometry()->getPrimitiveSet(0)->setMode(GL_POINTS);
    osg::ShaderComposer& composer = *canvas.state().getShaderComposer();
    composer.setMaxUnusedFrames(2);
    for (int frame = 0; frame < 8; ++frame) canvas.draw(scene.get());
    EXPECT_EQ(composer.getCounters().programsMade, 3u);

    choice->setAllChildrenOn();
    canvas.draw(scene.get());
    EXPECT_EQ(composer.getCounters().programsMade, 3u);
}

TEST_P(AheadTest, ASceneOfManyKindsOfStateGetsGenericProgramsUnlessTheSettingsChoose)
{
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    for (unsigned kind = 0; kind < 42; ++kind)
    {
        scene->addChild(test::makeQuad().get());
        osg::StateSet& stateset = *scene->getChild(kind)->getOrCreateStateSet();
        stateset.setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::ComparisonFunction(GL_NEVER + kind % 7), 0));
        auto* fog = new osg::Fog;
        fog->setMode(std::array{osg::Fog::LINEAR, osg::Fog::EXP, osg::Fog::EXP2}[kind % 3]);
        stateset.setAttributeAndModes(fog);
        stateset.setMode(GL_NORMALIZE, kind % 2);
    }
    canvas.draw(scene.get());
    const osg::ShaderComposer::Counters& counters = canvas.state().getShaderComposer()->getCounters();
    EXPECT_EQ(counters.programsMade, 1u);

    canvas.viewer().setDisplaySettings(new osg::DisplaySettings);
    canvas.viewer().getDisplaySettings()->setShaderSpecialization(osg::DisplaySettings::SPECIALIZE_FOG);
    canvas.draw(scene.get());
    EXPECT_EQ(counters.programsMade, 4u);
}

class StoreTest : public test::ProfileTest
{
protected:
    /// Draws in a new context, and tells whether that compiled any shader.
    bool compilesToDraw()
    {
        test::Canvas canvas(GetParam());
        auto* settings = new osg::DisplaySettings;
        settings->setProgramCache(folder.file("programs"));
        canvas.viewer().setDisplaySettings(settings);
        canvas.state().initializeExtensionProcs();
        glGetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &binaryFormats);

        static PFNGLCOMPILESHADERPROC compile;
        static bool compiled;
        compiled = false;
        compile = std::exchange(canvas.state().get<osg::GLExtensions>()->glCompileShader, [](GLuint shader) {
            compiled = true;
            compile(shader);
        });
        canvas.draw(test::makeQuad(osg::Vec4(1, 0, 0, 1)).get());
        EXPECT_PIXEL(canvas, 32, 32, osg::Vec3(0.9f, 0, 0));
        return compiled;
    }

    test::TemporaryFolder folder;
    GLint binaryFormats = 0;
};
TEST_ON_ALL_PROFILES(StoreTest);

TEST_P(StoreTest, ALaterRunLoadsItsProgramsUnlessTheirFilesAreDamaged)
{
    EXPECT_TRUE(compilesToDraw());
    if (binaryFormats == 0) GTEST_SKIP() << "the driver has no program binaries";
    EXPECT_FALSE(compilesToDraw());

    const std::string name =
        "programs/" + std::filesystem::directory_iterator(folder.file("programs"))->path().filename().string();
    const std::string whole = folder.read(name);
    const auto withChangeAt = [&](std::size_t place) {
        return std::string(whole).replace(place, 1, 1, char(~whole[place]));
    };
    for (const std::string& damaged : {std::string(), whole.substr(0, whole.size() - 1), withChangeAt(0),
                                       withChangeAt(100), withChangeAt(whole.size() - 50)})
    {
        folder.write(name, damaged);
        EXPECT_TRUE(compilesToDraw());
        EXPECT_FALSE(compilesToDraw());
    }
}

TEST_P(StoreTest, AFolderThatCannotBeMadeDoesNoHarm)
{
    folder.write("programs", "a file in its place");
    EXPECT_TRUE(compilesToDraw());
    EXPECT_TRUE(compilesToDraw());
    EXPECT_EQ(folder.read("programs"), "a file in its place");
}
} // namespace ahead_test
