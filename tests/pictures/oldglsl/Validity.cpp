// Mesa accepts shaders that other drivers refuse, and has room for more than they have.
#include "ProgramRecorder.h"
#include "RandomState.h"
#include "support/TemporaryFolder.h"

#include <osg/ShaderAttribute>
#include <osg/StandardModes>
#include <osgFX/Registry>

#include <cstdlib>

namespace oldGlslTests
{
class ValidityTest : public ProgramTest
{
protected:
    void SetUp() override
    {
        if (std::system("glslangValidator --version > /dev/null 2>&1") != 0) GTEST_SKIP() << "no glslangValidator";
    }

    /// Links what a draw would need, which takes far less time than the draw.
    void link(const osg::StateSet& stateSet)
    {
        const unsigned specialization = dice.pick({0, 5, 15, 15});
        settings->setShaderSpecialization(specialization);
        canvas.state().setDisplaySettings(settings.get());
        canvas.state().apply(&stateSet);
        EXPECT_TRUE(canvas.state().prepareDraw(dice.pick<GLenum>({GL_POINTS, GL_LINES, GL_TRIANGLES, GL_TRIANGLES})));
    }

    void expectValid(std::size_t leastCount)
    {
        EXPECT_GE(recorder.programs.size(), leastCount);
        const test::TemporaryFolder folder;
        int number = 0;
        for (const auto& [sources, demands] : recorder.programs)
        {
            expectWithinLimits(sources, demands);
            folder.write(std::to_string(++number) + ".vert", inLeastVersion(sources.vertex));
            folder.write(std::to_string(number) + ".frag", inLeastVersion(sources.fragment));
        }
        const std::string command = "cd '" + folder.path() + "' && glslangValidator *.vert *.frag > log";
        if (std::system(command.c_str()) == 0) return;
        const std::string log = folder.read("log");
        const std::size_t error = log.find("ERROR"), name = log.rfind('\n', error - 2) + 1;
        ADD_FAILURE() << log.substr(name, 1000) << folder.read(log.substr(name, error - 1 - name));
    }

    Dice dice{11};

private:
    /// A context that has more than was asked for is given its own version.
    std::string inLeastVersion(const std::string& source) const
    {
        return (GetParam() == Profile::Es3 ? "#version 300 es" : "#version 330 core") +
               source.substr(source.find('\n'));
    }

    void expectWithinLimits(const LinkedProgram& sources, const Demands& demands) const
    {
        EXPECT_LE(demands.vertexUniformVectors, 256) << sources.vertex;
        EXPECT_LE(demands.fragmentUniformVectors, GetParam() == Profile::Es3 ? 224 : 256) << sources.fragment;
        EXPECT_LE(demands.samplers, 16) << sources.fragment;
        EXPECT_LE(demands.attributeLocations, 16) << sources.vertex;
        EXPECT_LE(demands.varyingVectors, 15) << sources.fragment;
    }

    static osg::GLExtensions& extensionsOf(osg::State& state)
    {
        state.initializeExtensionProcs();
        return *state.get<osg::GLExtensions>();
    }

    ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
    ProgramRecorder recorder{extensionsOf(canvas.state())};
};
TEST_ON_PROFILES(ValidityTest, Profile::Core, Profile::Es3);

TEST_P(ValidityTest, GeneratedPrograms)
{
    for (int i = 0; i < 80; ++i) link(*randomFixedFunction(dice, i < 3 ? 1 : dice.pick({0.1f, 0.25f})));
    expectValid(75);
}

TEST_P(ValidityTest, GeneratedProgramsOfEdgesAndBatches)
{
    for (int i = 0; i < 8; ++i)
    {
        swatch.root->setStateSet(randomFixedFunction(dice, i < 2 ? 1 : 0.1f).get());
        if (i < 6) addRandomRasterisation(dice, state());
        swatch.root->addChild(swatch.quad.get());
        draw();
    }
    expectValid(8);
}

TEST_P(ValidityTest, GeneratedProgramsWithStandardModes)
{
    using namespace osg::modes;
    const ref_ptr<osg::ShaderAttribute> modes[] = {depthView(1, 9), normalView(),       lightView(),
                                                   texCoordView(),  infrared(),         nightVision(),
                                                   wind(),          perPixelLighting(), hemisphereLighting()};
    for (const ref_ptr<osg::ShaderAttribute>& mode : modes)
        for (const float chance : {0.2f, 1.0f})
        {
            const ref_ptr<osg::StateSet> stateSet = randomFixedFunction(dice, chance);
            stateSet->setAttribute(mode.get());
            link(*stateSet);
            canvas.state().apply();
        }
    expectValid(std::size(modes));
}

TEST_P(ValidityTest, GeneratedProgramsOfEffects)
{
    for (const auto& [name, prototype] : osgFX::Registry::instance()->getEffectMap())
    {
        const ref_ptr<osg::Group> effect = static_cast<osg::Group*>(prototype->cloneType());
        effect->setStateSet(randomFixedFunction(dice, 0.2f).get());
        effect->addChild(swatch.quad.get());
        canvas.draw(effect.get());
    }
    expectValid(6);
}

TEST_P(ValidityTest, TranslatedPrograms)
{
    for (int i = 0; i < 60; ++i)
    {
        const ref_ptr<osg::StateSet> stateSet = randomFixedFunction(dice, i < 8 ? 1 : 0.2f);
        stateSet->setAttribute(randomOldProgram(dice).get());
        link(*stateSet);
        canvas.state().apply();
    }
    if (messages.contains("libosgGlslToEs")) messages.clear();
    expectValid(80);
}
} // namespace oldGlslTests
