#include "Figures.h"
#include "support/TemporaryFolder.h"

#include <osgAnimation/ActionStripAnimation>
#include <osgAnimation/StackedMatrixElement>
#include <osgAnimation/StackedRotateAxisElement>
#include <osgAnimation/StackedScaleElement>
#include <osgAnimation/TimelineAnimationManager>
#include <osgAnimation/UpdateMaterial>
#include <osgAnimation/UpdateUniform>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <random>

namespace animationTests
{
/// Uses every class that a scene can hold, with a channel of each type of value and each interpolation.
ref_ptr<osg::Group> makeStoredScene(bool inShaders)
{
    const Arm arm(inShaders, makeMorph(inShaders));
    arm.lower->setInvBindMatrixInSkeletonSpace(osg::Matrix::translate(0.25, 0, 0));
    StackedTransform& elements = dynamic_cast<UpdateBone*>(arm.upper->getUpdateCallback())->getStackedTransforms();
    elements.asVector() = {new StackedMatrixElement(osg::Matrix()), new StackedTranslateElement(Vec3(0, 0, 1)),
                           new StackedRotateAxisElement(osg::Y_AXIS, 0.5), new StackedScaleElement(Vec3(1, 2, 1))};
    auto* morphing = new UpdateMorph("face");
    morphing->setTargetNames({"a \"wide\" smile", "frown"});
    arm.geode->setUpdateCallback(morphing);

    auto* material = new osg::Material;
    auto* uniform = new osg::Uniform("place", osg::Vec2());
    material->setUpdateCallback(new UpdateMaterial("paint"));
    uniform->setUpdateCallback(new UpdateVec2fUniform("place"));
    arm.geode->getOrCreateStateSet()->setAttribute(material);
    arm.geode->getStateSet()->addUniform(uniform);

    const ref_ptr<Animation> animation = animationOf(
        {channelOf<QuatSphericalLinearChannel>("lower", "quaternion", {{}, {1, osg::Z_AXIS}}),
         channelOf<Vec3CubicBezierChannel>("upper", "translate", {{{}, {1, 0, 0}, {0, 2, 0}}, {Vec3(0, 0, 3)}}),
         channelOf<FloatLinearChannel>("a \"wide\" smile", "0", {0, 1}),
         channelOf<Vec4LinearChannel>("paint", "diffuse", {{}, {1, 1, 0, 1}}),
         channelOf<Vec2LinearChannel>("place", "uniform", {{}, {1, 2}}),
         channelOf<DoubleLinearChannel>("nothing", "", {0.1}), channelOf<FloatStepChannel>("frown", "1", {0.25f, 1}),
         channelOf<MatrixLinearChannel>("upper", "matrix", {{}, osg::Matrixf::translate(1, 2, 3)})});
    animation->setPlayMode(Animation::PPONG);
    animation->setDuration(2);
    playOn(*arm.root, animation)->addNestedCallback(new UpdateMatrixTransform("nested"));
    updateAt(*arm.root, 0.3);
    return arm.root;
}

/// Plays from the start for a while, and lists what can then be seen.
std::vector<osg::Vec3d> outcomeOf(osg::Node& scene)
{
    auto& manager = dynamic_cast<BasicAnimationManager&>(*scene.getUpdateCallback());
    updateAt(scene, 0);
    manager.playAnimation(manager.getRegisteredAnimation(0));
    updateAt(scene, 2.5);
    osg::Geode& geode = *scene.asGroup()->getChild(0)->asGroup()->getChild(1)->asGeode();
    const auto& rig = dynamic_cast<RigGeometry&>(*geode.getDrawable(0));
    const osg::Vec3Array& vertices = verticesOf(rig.getPosedGeometry());
    std::vector<osg::Vec3d> outcome(vertices.begin(), vertices.end());

    osg::Vec2 place;
    geode.getStateSet()->getUniform("place")->get(place);
    const auto& material = dynamic_cast<osg::Material&>(*geode.getStateSet()->getAttribute(osg::Material::MATERIAL));
    outcome.emplace_back(place.x(), place.y(), material.getDiffuse(material.FRONT).g());
    outcome.emplace_back(&rig.getPosedGeometry() == &rig, manager.getNestedCallback() != nullptr,
                         rig.getUpdateCallback()->getNestedCallback() != nullptr);
    return outcome;
}

class AnimationFile : public testing::TestWithParam<std::string>
{
protected:
    test::TemporaryFolder folder;
    std::string name = "scene." + GetParam();
    test::CapturedMessages messages{osg::WARN};
};
INSTANTIATE_TEST_SUITE_P(As, AnimationFile, testing::Values("osgt", "osgb", "osgx", "osg"));

TEST_P(AnimationFile, PlaysAsTheSceneThatWasSavedInMidPose)
{
    for (const bool inShaders : {false, true})
    {
        const ref_ptr<osg::Group> scene = makeStoredScene(inShaders);
        ASSERT_TRUE(osgDB::writeNodeFile(*scene, folder.file(name)));
        const ref_ptr<osg::Node> read = osgDB::readRefNodeFile(folder.file(name));
        ASSERT_TRUE(read.valid()) << messages.text();
        const std::vector<osg::Vec3d> expected = outcomeOf(*scene), actual = outcomeOf(*read);
        ASSERT_EQ(actual.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) EXPECT_CLOSE(actual[i], expected[i], 1e-4) << i;
    }
    EXPECT_EQ(messages.text(), "");
}

TEST_P(AnimationFile, IsRefusedOrPosedSafelyWhenDamaged)
{
    ASSERT_TRUE(osgDB::writeNodeFile(*makeStoredScene(GetParam() != "osgt"), folder.file(name)));
    const std::string whole = folder.read(name);
    EXPECT_FALSE(osgDB::readRefNodeFile(folder.write(name, whole.substr(0, whole.size() / 3))).valid());

    std::mt19937 dice(3);
    int loaded = 0;
    for (int round = 0; round < 60; ++round)
    {
        std::string bytes = whole;
        // In text, a digit is what changes a count or an index and still lets the file load.
        const bool isText = GetParam() != "osgb";
        const std::size_t at =
            isText ? bytes.find_first_of("0123456789", dice() % bytes.size()) : dice() % bytes.size();
        if (at < bytes.size()) bytes[at] = char(isText ? '0' + dice() % 10 : dice());
        const ref_ptr<osg::Node> read = osgDB::readRefNodeFile(folder.write(name, bytes));
        if (!read) continue;
        ++loaded;
        auto* manager = dynamic_cast<BasicAnimationManager*>(read->getUpdateCallback());
        if (manager && manager->getNumRegisteredAnimations())
            manager->playAnimation(manager->getRegisteredAnimation(0));
        updateAt(*read, 0.7);
        isPickedAt(*read, 0, 0);
    }
    EXPECT_GT(loaded, 10);
}

TEST_P(AnimationFile, IsRefusedForANegativeVertex)
{
    const Arm arm;
    arm.influence("lower").emplace_back(-5, 1);
    ASSERT_TRUE(osgDB::writeNodeFile(*arm.root, folder.file(name)));
    EXPECT_FALSE(osgDB::readRefNodeFile(folder.file(name)).valid());
    EXPECT_TRUE(messages.contains("the bone \"lower\" has a weight for the vertex -5")) << messages.text();
}

TEST_P(AnimationFile, WarnsThatItCannotHoldActions)
{
    auto* manager = new TimelineAnimationManager;
    manager->getTimeline()->addActionNow(new ActionStripAnimation);
    const ref_ptr<osg::Group> scene = new osg::Group;
    scene->setUpdateCallback(manager);
    ASSERT_TRUE(osgDB::writeNodeFile(*scene, folder.file(name)));
    EXPECT_TRUE(messages.contains("the actions of")) << messages.text();
    EXPECT_TRUE(
        dynamic_cast<TimelineAnimationManager*>(osgDB::readRefNodeFile(folder.file(name))->getUpdateCallback()));
}

TEST_P(AnimationFile, KeepsARigsDisplayListSetting)
{
    const ref_ptr<RigGeometry> rig = new RigGeometry;
    ASSERT_TRUE(osgDB::writeNodeFile(*rig, folder.file(name)));
    const ref_ptr<osg::Node> read = osgDB::readRefNodeFile(folder.file(name));
    read->asDrawable()->setSupportsDisplayList(false);
    EXPECT_TRUE(read->asDrawable()->getUseDisplayList());
}

TEST(AnimationOldFile, GivesARigABoundBeforeItsFirstUpdate)
{
    const test::TemporaryFolder folder;
    const Arm arm;
    arm.lower->setMatrix(osg::Matrix::scale(10, 10, 10));
    arm.rig->setComputeBoundingBoxCallback(new osg::Drawable::ComputeBoundingBoxCallback);
    ASSERT_TRUE(osgDB::writeNodeFile(*arm.root, folder.file("old.osgt")));
    EXPECT_CLOSE(osgDB::readRefNodeFile(folder.file("old.osgt"))->getBound(), Vec3(), std::hypot(30, 5));
}

TEST(AnimationOldFile, HasChannelsWhoseKeysGiveTheirType)
{
    const test::TemporaryFolder folder;
    const ref_ptr<osg::Object> read = osgDB::readRefObjectFile(folder.write("old.osg", R"(osgAnimation::Animation {
        num_channels 1
        Channel { name "quaternion" target "hip" weight 1 Keyframes "Quat" 2 { key 0 0 0 0 1  key 1.5 0 0 1 0 } } })"));
    const auto* animation = dynamic_cast<const Animation*>(read.get());
    ASSERT_TRUE(animation && animation->getChannels().size() == 1);
    EXPECT_TRUE(dynamic_cast<const QuatSphericalLinearChannel*>(animation->getChannels()[0].get()));
    EXPECT_EQ(animation->getChannels()[0]->getTargetName(), "hip");
    EXPECT_EQ(animation->getDuration(), 1.5);
}
} // namespace animationTests
