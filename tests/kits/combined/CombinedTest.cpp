// Skinning, wind, fog, an outline and shadows in one scene, with no shader written for it.
#include "support/Canvas.h"
#include "support/CapturedMessages.h"

#include <osg/Fog>
#include <osg/Geode>
#include <osg/LightSource>
#include <osg/StandardModes>
#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgAnimation/RigTransformSoftware>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>
#include <osgFX/Outline>
#include <osgShadow/LightSpacePerspectiveShadowMap>
#include <osgShadow/ParallelSplitShadowMap>
#include <osgShadow/ShadowMap>
#include <osgShadow/ShadowedScene>
#include <osgShadow/SoftShadowMap>
#include <osgShadow/ViewDependentShadowMap>

namespace combined_test
{
using Color = const osg::Vec4ub&;
bool isCharacter(Color c) { return c.r() > c.g() + 20 && c.b() < c.r(); }
bool isOutline(Color c) { return c.g() > 200 && c.r() < 60; }

/// A red square that one bone holds above white ground. The sun is at 45 degrees, so that the shadow of a point at the
/// height z falls z units along x.
class CombinedTest : public test::CanvasTest
{
protected:
    void build(osgShadow::ShadowTechnique* technique, osgAnimation::RigTransform* skinning)
    {
        auto* sun = new osg::LightSource;
        sun->getLight()->setPosition({-1, 0, 1, 0});
        sun->getLight()->setDiffuse({1, 1, 1, 1});
        outline = new osgFX::Outline;
        outline->setColor({0, 1, 0, 1});
        outline->setWidth(4);
        outline->setEnabled(false);
        outline->addChild(makeCharacter(skinning));
        // The wind stands still.
        outline->getOrCreateStateSet()->addUniform(new osg::Uniform("osg_SimulationTime", 1.0f));
        scene = new osgShadow::ShadowedScene(technique);
        scene->getShadowSettings()->setShaderHint(osgShadow::ShadowSettings::PROVIDE_FRAGMENT_SHADER);
        scene->addChild(sun);
        scene->addChild(outline);
        scene->addChild(test::makeQuad(osg::Vec4(1, 1, 1, 1)));
    }

    osg::ref_ptr<osg::Node> makeCharacter(osgAnimation::RigTransform* skinning)
    {
        auto* update = new osgAnimation::UpdateBone("bone");
        pose = new osgAnimation::StackedTranslateElement("place", osg::Vec3());
        update->getStackedTransforms().push_back(pose);
        auto* bone = new osgAnimation::Bone("bone");
        bone->setUpdateCallback(update);

        auto* rig = new osgAnimation::RigGeometry;
        rig->setSourceGeometry(test::makeQuad(osg::Vec4(1, 0, 0, 1), 0.5f, {-2, 0, 1.5f}).get());
        // ShadowMap casts from back faces only. This one comes second, and so loses the depth test.
        const GLubyte back[] = {0, 2, 1, 0, 3, 2};
        rig->getSourceGeometry()->addPrimitiveSet(new osg::DrawElementsUByte(GL_TRIANGLES, 6, back));
        rig->setInfluenceMap(new osgAnimation::VertexInfluenceMap);
        osgAnimation::VertexInfluence& influence = (*rig->getInfluenceMap())["bone"];
        influence.setName("bone");
        for (unsigned int corner = 0; corner < 4; ++corner) influence.emplace_back(corner, 1.0f);
        rig->setRigTransformImplementation(skinning);
        auto* skin = new osg::Geode;
        skin->addDrawable(rig);

        auto* skeleton = new osgAnimation::Skeleton;
        skeleton->setDefaultUpdateCallback();
        skeleton->addChild(bone);
        skeleton->addChild(skin);
        return skeleton;
    }

    /// Some techniques fit their map to the frame before.
    void draw()
    {
        for (int frame = 0; frame < 3; ++frame) canvas.draw(scene.get());
    }

    /// The middle, in the scene's units, of the pixels that pass the test. With none it is not a number.
    template<class Test> osg::Vec2 middleOf(Test passes) const
    {
        osg::Vec2 sum;
        float count = 0;
        for (int y = 0; y < canvas.size(); ++y)
            for (int x = 0; x < canvas.size(); ++x)
                if (passes(canvas.pixel(x, y))) sum += osg::Vec2(x + 0.5f, y + 0.5f), ++count;
        return sum / count / 8 - osg::Vec2(4, 4);
    }

    osg::Vec2 shadow() const
    {
        const int lit = canvas.pixel(60, 60).r();
        return middleOf([lit](Color c) { return c.r() == c.g() && c.r() < lit * 0.85; });
    }

    void expectTheShadowToFollow()
    {
        draw();
        EXPECT_LT((shadow() - osg::Vec2(-0.5f, 0)).length(), 0.15f) << "at rest";

        pose->setTranslate({0, 2, 1});
        draw();
        EXPECT_LT((shadow() - osg::Vec2(0.5f, 2)).length(), 0.15f) << "skinned";

        // At the posed height of 2.5, the gusts carry it by 0.2 to 1 times 3.1.
        outline->getOrCreateStateSet()->setAttribute(osg::modes::wind({0, -0.5f, 0}));
        draw();
        EXPECT_LT(middleOf(isCharacter).y(), 1.5f);
        EXPECT_LT((shadow() - middleOf(isCharacter) - osg::Vec2(2.5f, 0)).length(), 0.15f) << "in the wind";

        auto* fog = new osg::Fog;
        fog->setColor({0, 0, 1, 1});
        fog->setDensity(0.02f);
        scene->getOrCreateStateSet()->setAttributeAndModes(fog);
        outline->setEnabled(true);
        draw();
        const osg::Vec2 character = middleOf(isCharacter);
        EXPECT_LT((shadow() - character - osg::Vec2(2.5f, 0)).length(), 0.15f) << "with everything";
        EXPECT_LT((middleOf(isOutline) - character).length(), 0.25f);
        EXPECT_NEAR(pixelAt(character).b(), 255 * (1 - std::exp(-0.02 * 7.5)), 4);
    }

    osg::Vec4ub pixelAt(const osg::Vec2& place) const
    {
        return canvas.pixel(int(32 + 8 * place.x()), int(32 + 8 * place.y()));
    }

    const test::CapturedMessages messages;
    osg::ref_ptr<osgShadow::ShadowedScene> scene;
    osg::ref_ptr<osgFX::Outline> outline;
    osg::ref_ptr<osgAnimation::StackedTranslateElement> pose;
};
TEST_ON_ALL_PROFILES(CombinedTest);

TEST_P(CombinedTest, EachTechniquesShadowFollowsASkinnedAndWindBentPose)
{
    const osg::ref_ptr<osgShadow::ShadowTechnique> techniques[] = {new osgShadow::ShadowMap,
                                                                   new osgShadow::SoftShadowMap,
                                                                   new osgShadow::StandardShadowMap,
                                                                   new osgShadow::LightSpacePerspectiveShadowMapVB,
                                                                   new osgShadow::ParallelSplitShadowMap,
                                                                   new osgShadow::ViewDependentShadowMap};
    for (const auto& technique : techniques)
    {
        SCOPED_TRACE(technique->className());
        build(technique.get(), new osgAnimation::RigTransformHardware);
        expectTheShadowToFollow();
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_P(CombinedTest, TheShadowFollowsTheDefaultSkinningToo)
{
    build(new osgShadow::ViewDependentShadowMap, new osgAnimation::RigTransformSoftware);
    expectTheShadowToFollow();
    EXPECT_EQ(messages.text(), "");
}

TEST_P(CombinedTest, ASkinnedAndWindBentCharacterReceivesShadowsWhereItIs)
{
    build(new osgShadow::ViewDependentShadowMap, new osgAnimation::RigTransformHardware);
    outline->setEnabled(true);
    outline->getOrCreateStateSet()->setAttribute(osg::modes::wind({0, 0.1f, 0}));
    // At the character's height, this roof shades x from 0 to 2.
    scene->addChild(test::makeQuad(osg::Vec4(0, 0, 1, 1), 1, {-3, 2, 5.5f}));
    draw();
    const int inTheSun = pixelAt({-2, 0}).r();
    EXPECT_GT(inTheSun, 150);

    pose->setTranslate({3, 2, 0});
    draw();
    EXPECT_TRUE(isCharacter(pixelAt({1, 2})));
    EXPECT_LT(pixelAt({1, 2}).r(), inTheSun / 2);
}
} // namespace combined_test
