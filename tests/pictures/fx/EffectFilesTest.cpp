#include "Scenes.h"
#include "support/TemporaryFolder.h"

#include <osg/Geode>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

namespace fx_test
{
namespace
{
class EffectFiles : public testing::TestWithParam<const char*>
{
protected:
    ~EffectFiles() override { EXPECT_EQ(messages.text(), ""); }

    std::string name() const { return std::string("effect.") + GetParam(); }

    /// A blank effect stands in, after a failure, if what was read is of another class.
    template<class Kind> osg::ref_ptr<Kind> read()
    {
        const osg::ref_ptr<osg::Node> node = osgDB::readRefNodeFile(folder.file(name()));
        auto* copy = dynamic_cast<Kind*>(node.get());
        EXPECT_TRUE(copy && copy->getNumChildren() == 1 && copy->getChild(0)->getNumParents() == 1);
        return copy ? copy : new Kind;
    }

    template<class Kind> osg::ref_ptr<Kind> roundTrip(const osg::ref_ptr<Kind>& node)
    {
        EXPECT_TRUE(osgDB::writeNodeFile(*node, folder.file(name())));
        return read<Kind>();
    }

    osg::ref_ptr<osg::Node> child = new osg::Geode;
    test::TemporaryFolder folder;
    test::CapturedMessages messages{osg::WARN};
};
INSTANTIATE_TEST_SUITE_P(In, EffectFiles, testing::Values("osgt", "osgb", "osgx", "ive", "osg"),
                         [](const auto& test) { return test.param; });

TEST_P(EffectFiles, LineEffectsSurvive)
{
    const auto outline = roundTrip(yellowOutline(child));
    EXPECT_EQ(outline->getColor(), Vec4(yellow, 1));
    EXPECT_EQ(outline->getWidth(), 6);
    EXPECT_TRUE(outline->getEnabled());
    EXPECT_EQ(outline->getSelectedTechnique(), osgFX::Effect::AUTO_DETECT);

    const auto scribe = roundTrip(yellowScribe(child));
    EXPECT_EQ(scribe->getWireframeColor(), Vec4(yellow, 1));
    EXPECT_EQ(scribe->getWireframeLineWidth(), 4);

    auto cartoon = yellowCartoon(child);
    cartoon->setLightNumber(3);
    cartoon->selectTechnique(1);
    cartoon->setEnabled(false);
    cartoon = roundTrip(cartoon);
    EXPECT_EQ(cartoon->getOutlineColor(), Vec4(yellow, 1));
    EXPECT_EQ(cartoon->getOutlineLineWidth(), 4);
    EXPECT_EQ(cartoon->getLightNumber(), 3);
    EXPECT_EQ(cartoon->getSelectedTechnique(), 1);
    EXPECT_FALSE(cartoon->getEnabled());
}

TEST_P(EffectFiles, HighlightsSurvive)
{
    auto effect = over<osgFX::SpecularHighlights>(child);
    effect->setLightNumber(2);
    effect->setTextureUnit(5);
    effect->setSpecularColor(Vec4(green, 0.5f));
    effect->setSpecularExponent(0);
    effect = roundTrip(effect);
    EXPECT_EQ(effect->getLightNumber(), 2);
    EXPECT_EQ(effect->getTextureUnit(), 5);
    EXPECT_EQ(effect->getSpecularColor(), Vec4(green, 0.5f));
    EXPECT_EQ(effect->getSpecularExponent(), 0);
}

TEST_P(EffectFiles, ALightingMapSurvivesOrIsMissed)
{
    const auto effect = over<osgFX::AnisotropicLighting>(child);
    effect->setLightNumber(4);
    EXPECT_EQ(roundTrip(effect)->getLightNumber(), 4);
    EXPECT_TRUE(roundTrip(effect)->hasDefaultLightingMap());

    effect->setLightingMap(solidTexture(red)->getImage());
    const bool kept = !roundTrip(effect)->hasDefaultLightingMap();
    EXPECT_EQ(messages.count("lighting map"), kept ? 0 : 1);
    messages.clear();

    ASSERT_TRUE(osgDB::writeImageFile(*effect->getLightingMap(), folder.file("map.png")));
    effect->getLightingMap()->setFileName("map.png");
    EXPECT_EQ(roundTrip(effect)->getLightingMap()->getColor(0), Vec4(red, 1));
}

TEST_P(EffectFiles, BumpMappingSurvivesWithAnyOfItsTextures)
{
    const auto effect = over<osgFX::BumpMapping>(child);
    effect->setLightNumber(1);
    effect->setDiffuseTextureUnit(2);
    effect->setNormalMapTextureUnit(5);
    const osg::ref_ptr<osg::Texture2D> diffuse = new osg::Texture2D, normals = new osg::Texture2D;
    diffuse->setMaxAnisotropy(2);
    normals->setMaxAnisotropy(4);
    const auto mark = [](const osg::Texture2D* texture) { return texture ? texture->getMaxAnisotropy() : 0; };
    for (int given = 0; given < 4; ++given)
    {
        effect->setOverrideDiffuseTexture(given & 1 ? diffuse.get() : nullptr);
        effect->setOverrideNormalMapTexture(given & 2 ? normals.get() : nullptr);
        const auto copy = roundTrip(effect);
        EXPECT_EQ(std::tuple(copy->getLightNumber(), copy->getDiffuseTextureUnit(), copy->getNormalMapTextureUnit()),
                  std::tuple(1, 2, 5));
        EXPECT_EQ(mark(copy->getOverrideDiffuseTexture()), mark(effect->getOverrideDiffuseTexture()));
        EXPECT_EQ(mark(copy->getOverrideNormalMapTexture()), mark(effect->getOverrideNormalMapTexture()));
    }
}

TEST_P(EffectFiles, TextureWeightsSurviveWithTheNodesOwnState)
{
    const auto control = over<osgFX::MultiTextureControl>(child);
    control->setTextureWeight(0, 0.25f);
    control->setTextureWeight(2, 2);
    control->getStateSet()->setMode(GL_FOG, StateAttribute::ON);
    const auto copy = roundTrip(control);
    EXPECT_EQ(copy->getTextureWeights()->asVector(), (std::vector<float>{0.25f, 0, 2}));
    EXPECT_EQ(copy->getOrCreateStateSet()->compare(*control->getStateSet(), true), 0);

    control->setUseTexEnvCombine(false);
    const bool kept = !roundTrip(control)->getUseTexEnvCombine();
    EXPECT_EQ(messages.count("texture weights"), kept ? 0 : 1);
    messages.clear();
}

using EffectsInIve = EffectFiles;
INSTANTIATE_TEST_SUITE_P(In, EffectsInIve, testing::Values("ive"));

TEST_P(EffectsInIve, HighlightsAreFoundUnderTheTagThatOpenSceneGraphGivesThem)
{
    const auto effect = over<osgFX::SpecularHighlights>(child);
    effect->setName("gloss");
    effect->setSpecularExponent(5);
    roundTrip(effect);
    std::string bytes = folder.read(name());
    const std::size_t tag = bytes.find(std::string("\7\0\0\1", 4));
    ASSERT_NE(tag, std::string::npos);
    bytes[tag] = 3;
    folder.write(name(), bytes);
    const auto copy = read<osgFX::SpecularHighlights>();
    EXPECT_EQ(copy->getName(), "gloss");
    EXPECT_EQ(copy->getSpecularExponent(), 5);
}

TEST_P(EffectsInIve, ACompatibleFileGivesUpWhatOpenSceneGraphRefusesWithAWarning)
{
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options("Compatible");
    for (const osg::ref_ptr<osg::Node>& effect :
         osg::NodeList{yellowOutline(child), over<osgFX::SpecularHighlights>(child)})
    {
        ASSERT_TRUE(osgDB::writeNodeFile(*effect, folder.file(name()), options.get()));
        EXPECT_EQ(messages.count(effect->getCompoundClassName()), 1);
        messages.clear();
        EXPECT_STREQ(read<osg::Group>()->className(), "Group");
    }
}
} // namespace
} // namespace fx_test
