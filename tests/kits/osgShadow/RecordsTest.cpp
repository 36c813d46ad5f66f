#include "Yard.h"

#include "support/TemporaryFolder.h"

#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

namespace shadowtest
{
namespace
{
class ShadowRecordsTest : public testing::TestWithParam<const char*>
{
protected:
    osg::ref_ptr<ShadowedScene> roundTrip(const ShadowedScene& scene) const
    {
        const std::string path = folder.file(std::string("scene.") + GetParam());
        EXPECT_TRUE(osgDB::writeNodeFile(scene, path));
        return osgDB::readRefFile<ShadowedScene>(path);
    }

    template<class Technique> osg::ref_ptr<Technique> roundTrip(Technique* technique) const
    {
        const osg::ref_ptr<ShadowedScene> read = roundTrip(*osg::ref_ptr<ShadowedScene>(new ShadowedScene(technique)));
        return read ? dynamic_cast<Technique*>(read->getShadowTechnique()) : nullptr;
    }

    test::TemporaryFolder folder;
};
INSTANTIATE_TEST_SUITE_P(In, ShadowRecordsTest, testing::Values("osgt", "osgb", "osgx", "osg"));

TEST_P(ShadowRecordsTest, ASceneKeepsItsTechniqueChildrenAndSettings)
{
    forEachKind([&](Yard& yard, const Kind&) {
        yard.ground->setNodeMask(~0u);
        ShadowSettings& settings = *yard.scene->getShadowSettings();
        settings.setCasterSlot(3);
        settings.setMaximumShadowMapDistance(250);
        const osg::ref_ptr<ShadowedScene> read = roundTrip(*yard.scene);
        ASSERT_TRUE(read && read->getShadowTechnique());
        EXPECT_STREQ(read->getShadowTechnique()->className(), yard.scene->getShadowTechnique()->className());
        EXPECT_EQ(read->getShadowTechnique()->getShadowedScene(), read.get());
        EXPECT_EQ(read->getNumChildren(), 2u);
        EXPECT_EQ(read->getCastsShadowTraversalMask(), Casts);
        const ShadowSettings& kept = *read->getShadowSettings();
        EXPECT_EQ(kept.getCasterSlot(), 3);
        EXPECT_EQ(kept.getMaximumShadowMapDistance(), 250);
        EXPECT_EQ(kept.getTextureSize(), settings.getTextureSize());
        EXPECT_EQ(kept.getShaderHint(), settings.getShaderHint());
        EXPECT_EQ(kept.getMultipleShadowMapHint(), settings.getMultipleShadowMapHint());
    });
}

TEST_P(ShadowRecordsTest, ASoftMapKeepsBothHalvesOfItsOffset)
{
    auto* soft = new SoftShadowMap;
    soft->setPolygonOffset({2, 3});
    soft->setAmbientBias({0, 0});
    soft->setTextureSize({256, 64});
    soft->setSoftnessWidth(0.25f);
    const auto read = roundTrip(soft);
    ASSERT_TRUE(read);
    EXPECT_EQ(read->getPolygonOffset(), osg::Vec2(2, 3));
    EXPECT_EQ(read->getAmbientBias(), osg::Vec2(0, 0));
    EXPECT_EQ(read->getTextureSize(), osg::Vec2s(256, 64));
    EXPECT_EQ(read->getSoftnessWidth(), 0.25f);
}

TEST_P(ShadowRecordsTest, ALightSpaceMapKeepsWhatItsBasesHold)
{
    auto* map = new LightSpacePerspectiveShadowMapCB;
    map->setDebugDraw(true);
    map->setShadowTextureUnit(5);
    map->setLight(new osg::Light(2));
    map->setModellingSpaceToWorldTransform(osg::Matrix::translate(1, 2, 3));
    map->setShadowReceivingCoarseBoundAccuracy(MinimalShadowMap::EMPTY_BOX);
    const auto read = roundTrip(map);
    ASSERT_TRUE(read && read->getLight());
    EXPECT_TRUE(read->getDebugDraw());
    EXPECT_EQ(read->getShadowTextureUnit(), 5u);
    EXPECT_EQ(read->getLight()->getLightNum(), 2);
    EXPECT_EQ(read->getModellingSpaceToWorldTransform().getTrans(), osg::Vec3d(1, 2, 3));
    EXPECT_EQ(read->getShadowReceivingCoarseBoundAccuracy(), MinimalShadowMap::EMPTY_BOX);
}

TEST_P(ShadowRecordsTest, SplitsKeepTheirNumberAndGainNoLimit)
{
    const auto unlimited = roundTrip(new ParallelSplitShadowMap(nullptr, 5));
    ASSERT_TRUE(unlimited);
    EXPECT_EQ(unlimited->getNumSplits(), 5u);
    EXPECT_FALSE(unlimited->hasMaxFarDistance());

    auto* map = new ParallelSplitShadowMap;
    map->setMaxFarDistance(1000);
    const auto limited = roundTrip(map);
    ASSERT_TRUE(limited);
    EXPECT_TRUE(limited->hasMaxFarDistance());
}

TEST_P(ShadowRecordsTest, AShadowVolumeIsDrawnByAMapAndKeepsItsName)
{
    const auto scene = osgDB::readRefFile<ShadowedScene>(
        folder.write("volume.osg", "osgShadow::ShadowedScene {\n osgShadow::ShadowVolume {\n }\n}\n"));
    ASSERT_TRUE(scene);
    const osg::ref_ptr<ShadowedScene> read = roundTrip(*scene);
    ASSERT_TRUE(read && dynamic_cast<ShadowMap*>(read->getShadowTechnique()));
    EXPECT_STREQ(read->getShadowTechnique()->className(), "ShadowVolume");
}

TEST(ShadowedSceneTest, ACopyHasATechniqueOfItsOwn)
{
    forEachKind([&](Yard& yard, const Kind&) {
        const osg::ref_ptr<ShadowedScene> copy = new ShadowedScene(*yard.scene);
        EXPECT_STREQ(copy->getShadowTechnique()->className(), yard.scene->getShadowTechnique()->className());
        EXPECT_EQ(copy->getShadowTechnique()->getShadowedScene(), copy.get());
        EXPECT_EQ(yard.scene->getShadowTechnique()->getShadowedScene(), yard.scene.get());
        EXPECT_GT(copy->getNumChildrenRequiringUpdateTraversal(), 0u);
    });
}
} // namespace
} // namespace shadowtest
