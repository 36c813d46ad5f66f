#include "Modes.h"

#include <osg/AlphaFunc>
#include <osg/Fog>
#include <osg/Light>
#include <osg/TexEnv>
#include <osg/Texture2D>

#include <sstream>

namespace composition_test
{
using ProgramCacheTest = ComposedQuad;
TEST_ON_ALL_PROFILES(ProgramCacheTest);

TEST_P(ProgramCacheTest, AFragmentModeCompilesNoVertexShader)
{
    canvas.draw(root.get());
    const osg::ShaderComposer::Counters before = composer().getCounters();
    attach(*quad, colorMode("red", "color.r = 1.0;"));
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    EXPECT_EQ(composer().getCounters().programsMade, before.programsMade + 1);
    EXPECT_EQ(composer().getCounters().shadersMade, before.shadersMade + 1);
}

TEST_P(ProgramCacheTest, LaterFramesOnlyHitAndSwitch)
{
    root->addChild(test::makeQuad(1));
    attach(*root->getChild(1), colorMode("red", "color.r = 1.0;"));
    canvas.draw(root.get());
    const osg::ShaderComposer::Counters before = composer().getCounters();
    canvas.draw(root.get());
    EXPECT_EQ(composer().getCounters().programsMade, before.programsMade);
    EXPECT_GE(composer().getCounters().cacheHits, before.cacheHits + 2);
    EXPECT_EQ(composer().getCounters().programSwitches, before.programSwitches + 2);
}

TEST_P(ProgramCacheTest, AnEditShowsAtTheNextDraw)
{
    const auto mode = colorMode("edited", "color.r = 1.0;");
    attach(*quad, mode);
    EXPECT_TRUE(shows({1, 0.4f, 0.6f}));
    mode->getShader(0)->setCode(osg::Shader::MAIN, "color.g = 1.0;");
    EXPECT_TRUE(shows({0.2f, 1, 0.6f}));
    mode->removeShader(0);
    EXPECT_TRUE(shows(plain));
}

TEST_P(ProgramCacheTest, UnusedProgramsAreEvictedWithTheirOpenGlObjects)
{
    struct Recorder : osg::ShaderComposer
    {
        void assembled(const osg::ShaderAssembly& assembly) override { last = &assembly; }
        const osg::ShaderAssembly* last = nullptr;
    };
    auto* recorder = new Recorder;
    recorder->setMaxUnusedFrames(2);
    canvas.state().setShaderComposer(recorder);
    attach(*quad, colorMode("passing", "color.r = 1.0;"));
    canvas.draw(root.get());
    const GLuint handle = recorder->last->getPCP(canvas.state())->getHandle();
    const auto isProgram = canvas.state().get<osg::GLExtensions>()->glIsProgram;
    EXPECT_TRUE(isProgram(handle));

    quad->setStateSet(nullptr);
    for (int frame = 0; frame < 6; ++frame) EXPECT_TRUE(shows(plain));
    EXPECT_EQ(recorder->getNumPrograms(), 1u);
    EXPECT_FALSE(isProgram(handle));
}

TEST_P(ProgramCacheTest, ReleasingTheStateDeletesItsProgramsAndDrawingGoesOn)
{
    struct Recorder : osg::ShaderComposer
    {
        osg::Program* getOrCreateProgram(const osg::ShaderComponents& components) override
        {
            return last = ShaderComposer::getOrCreateProgram(components);
        }
        osg::Program* last = nullptr;
    };
    auto* recorder = new Recorder;
    canvas.state().setShaderComposer(recorder);
    EXPECT_TRUE(shows(plain));
    ASSERT_NE(recorder->last, nullptr);
    const GLuint handle = recorder->last->getPCP(canvas.state())->getHandle();
    canvas.state().releaseGLObjects();
    osg::flushAllDeletedGLObjects(canvas.state().getContextID());
    EXPECT_FALSE(canvas.state().get<osg::GLExtensions>()->glIsProgram(handle));
    EXPECT_TRUE(shows(plain));
}

TEST_P(ProgramCacheTest, AComposerSubclassMayChangeEachMain)
{
    struct Inverting : osg::ShaderComposer
    {
        osg::Shader* composeMain(const Shaders& shaders) override
        {
            const osg::ref_ptr<osg::Shader> last = new osg::Shader(shaders.front()->getType());
            if (last->getType() == fragment)
                last->addCodeInjection(1, "osg_FragData[0].rgb = 1.0 - osg_FragColor.rgb;");
            Shaders all = shaders;
            all.push_back(last.get());
            return ShaderComposer::composeMain(all);
        }
    };
    canvas.state().setShaderComposer(new Inverting);
    EXPECT_TRUE(shows({0.8f, 0.6f, 0.4f}));
}

TEST_P(ProgramCacheTest, TheDumpShowsTheModeTreeWithoutDroppedModes)
{
    std::ostringstream dump;
    dynamic_cast<osg::ShaderGenerator&>(composer()).setDumpStream(&dump);
    attach(*quad, colorMode("tint", "color.r = 1.0;"));
    canvas.draw(root.get());
    EXPECT_NE(dump.str().find("osg.colorOutput (fragment)\n  color from tint (fragment)"), std::string::npos)
        << dump.str();
    EXPECT_NE(dump.str().find(": color.r = 1.0;"), std::string::npos);
    EXPECT_EQ(dump.str().find("osg.light"), std::string::npos);
}

class SpecializationTest : public ComposedQuad
{
protected:
    /// Sixteen tiles that differ in their light, texture environment, fog and alpha test.
    SpecializationTest()
    {
        root = new osg::Group;
        auto* image = new osg::Image;
        image->allocateImage(1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE);
        image->setColor(osg::Vec4(0.9f, 0.5f, 0.3f, 0.6f), 0);
        root->getOrCreateStateSet()->setTextureAttributeAndModes(0, new osg::Texture2D(image));
        for (int i = 0; i < 16; ++i)
        {
            root->addChild(test::makeQuad(osg::Vec4(plain, 1), 1, osg::Vec3(i % 4 * 2 - 3, (i >> 2) * 2 - 3, 0)));
            osg::StateSet& state = *root->getChild(i)->getOrCreateStateSet();
            auto* light = new osg::Light(1);
            light->setPosition(osg::Vec4(1, 2, 3, i & 1));
            state.setAttributeAndModes(light);
            const osg::TexEnv::Mode modes[] = {osg::TexEnv::ADD, osg::TexEnv::BLEND, osg::TexEnv::DECAL};
            state.setTextureAttribute(0, new osg::TexEnv(modes[i % 3]));
            auto* fog = new osg::Fog;
            fog->setMode(i & 2 ? osg::Fog::EXP : osg::Fog::EXP2);
            fog->setDensity(0.05f);
            state.setAttributeAndModes(fog);
            state.setAttributeAndModes(
                new osg::AlphaFunc(i & 4 ? osg::AlphaFunc::LESS : osg::AlphaFunc::GREATER, 0.7f));
        }
    }

    /// Returns how many programs it took.
    unsigned drawWith(unsigned specialization)
    {
        auto* settings = new osg::DisplaySettings;
        settings->setShaderSpecialization(specialization);
        canvas.viewer().setDisplaySettings(settings);
        canvas.state().setDisplaySettings(settings);
        canvas.state().setShaderComposer(nullptr);
        canvas.draw(root.get());
        return composer().getNumPrograms();
    }
};
TEST_ON_ALL_PROFILES(SpecializationTest);

TEST_P(SpecializationTest, EverySettingGivesThePictureAndFewerFeaturesGiveFewerPrograms)
{
    using Settings = osg::DisplaySettings;
    EXPECT_EQ(drawWith(Settings::SPECIALIZE_ALL), 16u);
    const std::vector<osg::Vec4ub> expected = canvas.pixels();
    const std::pair<unsigned, unsigned> programsBySetting[] = {{Settings::SPECIALIZE_NONE, 1},
                                                               {Settings::SPECIALIZE_LIGHTS, 2},
                                                               {Settings::SPECIALIZE_TEXTURE_ENVIRONMENT, 3},
                                                               {Settings::SPECIALIZE_FOG, 2},
                                                               {Settings::SPECIALIZE_ALPHA_TEST, 2}};
    for (const auto& [setting, programs] : programsBySetting)
    {
        EXPECT_EQ(drawWith(setting), programs) << setting;
        for (int tile = 0; tile < 16; ++tile)
        {
            const int x = tile % 4 * 16 + 8, y = tile / 4 * 16 + 8;
            const osg::Vec4ub color = expected[y * 64 + x];
            EXPECT_PIXEL(canvas, x, y, osg::Vec3(color.r(), color.g(), color.b()) / 255, 1) << setting;
        }
    }
}
} // namespace composition_test
