#include "Figures.h"

#include <osgAnimation/EaseMotion>
#include <osgAnimation/StackedMatrixElement>
#include <osgAnimation/StackedRotateAxisElement>
#include <osgAnimation/StackedScaleElement>
#include <osgAnimation/UpdateMaterial>
#include <osgAnimation/UpdateUniform>

#include <random>

namespace animationTests
{
template<class Kind> auto sampleOf(const ref_ptr<Kind>& channel, double time)
{
    typename Kind::UsingType value{};
    channel->getSamplerTyped()->getValueAt(time, value);
    return value;
}

template<class Function> float eased(float t)
{
    float result = -1;
    Function::getValueAt(t, result);
    return result;
}

template<class... Functions> void expectFromZeroToOne()
{
    for (const float start : {eased<Functions>(0)...}) EXPECT_NEAR(start, 0, 1e-3);
    for (const float end : {eased<Functions>(1)...}) EXPECT_NEAR(end, 1, 1e-3);
}

TEST(AnimationSampler, InterpolatesByItsKind)
{
    const ref_ptr<FloatLinearChannel> linear = channelOf<FloatLinearChannel>("", "", {1, 3, 7});
    const ref_ptr<FloatStepChannel> step = channelOf<FloatStepChannel>("", "", {1, 3, 7});
    const ref_ptr<FloatCubicBezierChannel> curve = channelOf<FloatCubicBezierChannel>("", "", {{1, 2, 4}, {8, 0, 0}});
    EXPECT_FLOAT_EQ(sampleOf(linear, 1.25), 4);
    EXPECT_EQ(sampleOf(linear, -1), 1);
    EXPECT_EQ(sampleOf(linear, 9), 7);
    EXPECT_EQ(sampleOf(step, 1.9), 3);
    EXPECT_FLOAT_EQ(sampleOf(curve, 0.5), (1 + 3 * 2 + 3 * 4 + 8) / 8.0f);
}

TEST(AnimationSampler, FindsUnevenKeys)
{
    std::mt19937 dice(1);
    const ref_ptr<DoubleLinearChannel> channel = channelOf<DoubleLinearChannel>("", "", {0});
    DoubleKeyframeContainer& keys = *channel->getSamplerTyped()->getKeyframeContainerTyped();
    for (int i = 1; i < 50; ++i) keys.push_back({keys.back().getTime() + 1 + dice() % 9 * (dice() % 9), double(i)});
    for (int i = 1; i < 50; ++i)
        EXPECT_NEAR(sampleOf(channel, (keys[i - 1].getTime() + keys[i].getTime()) / 2), i - 0.5, 1e-5);
}

TEST(AnimationSampler, TurnsEvenlyAndTheShortWay)
{
    for (const double arc : {1e-7, 0.01, 0.28, 0.3, 3.0})
    {
        const ref_ptr<QuatSphericalLinearChannel> channel = channelOf<QuatSphericalLinearChannel>(
            "", "", {osg::Quat(1, osg::Y_AXIS), -osg::Quat(1 + arc, osg::Y_AXIS)});
        EXPECT_CLOSE(osg::Matrix::rotate(sampleOf(channel, 0.25)), osg::Matrix::rotate(1 + arc / 4, osg::Y_AXIS), 1e-8);
    }
}

TEST(AnimationSampler, PacksPointsWithinAStep)
{
    const std::vector<Vec3> points = {{0, 1, 2}, {4, 1, 3}, {1.1f, 1, 2.7f}};
    Vec3ArrayPacked packed;
    packed.analyze(points);
    packed.compress(points);
    EXPECT_EQ(packed.mVecCompressed[2].m32bits, 562u | 716u << 22);
    Vec3 unpacked;
    packed.mVecCompressed[2].uncompress(packed.mScale, packed.mMin, unpacked);
    EXPECT_CLOSE(unpacked, points[2], 0.002);
}

TEST(AnimationSampler, DropsLevelKeys)
{
    const ref_ptr<FloatLinearChannel> channel = channelOf<FloatLinearChannel>("", "", {1, 1, 1, 1, 5, 5});
    EXPECT_EQ(channel->getSampler()->getKeyframeContainer()->linearInterpolationDeduplicate(), 2u);
    EXPECT_EQ(sampleOf(channel, 3.5), 3);
}

TEST(AnimationTarget, GivesLowerPrioritiesWhatIsLeft)
{
    const ref_ptr<FloatTarget> target = new FloatTarget;
    target->update(0.25f, 10, 2);
    target->update(0.25f, 30, 2);
    EXPECT_EQ(target->getValue(), 20);
    target->update(3, 40, 1);
    EXPECT_EQ(target->getValue(), 30);
    target->update(1, 1000, 0);
    EXPECT_EQ(target->getValue(), 30);
}

TEST(AnimationPlayMode, DecidesWhatFollowsTheEnd)
{
    const std::pair<Animation::PlayMode, float> cases[] = {
        {Animation::ONCE, 8}, {Animation::STAY, 8}, {Animation::LOOP, 2}, {Animation::PPONG, 6}};
    for (const auto& [mode, expected] : cases)
    {
        auto* channel = channelOf<FloatLinearChannel>("", "", {0, 8});
        const ref_ptr<Animation> animation = animationOf({channel});
        animation->setPlayMode(mode);
        animation->setDuration(4);
        animation->setStartTime(10);
        animation->setWeight(1);
        EXPECT_EQ(animation->update(15), mode != Animation::ONCE);
        EXPECT_FLOAT_EQ(channel->getTargetTyped()->getValue(), expected);
    }
}

TEST(AnimationEasing, RunsFromZeroToOne)
{
    expectFromZeroToOne<InQuadFunction, OutCubicFunction, InOutQuartFunction, InBounceFunction, OutBounceFunction,
                        InOutElasticFunction, InSineFunction, OutBackFunction, InOutCircFunction, InExpoFunction,
                        OutExpoFunction, InOutExpoFunction>();
    EXPECT_NEAR(eased<OutBounceFunction>(0.5f), 0.7656, 1e-4);
    EXPECT_NEAR(eased<InOutBackFunction>(0.25f), -0.0997, 1e-4);
    EXPECT_NEAR(eased<OutElasticFunction>(0.05f), 0.6464, 1e-4);
}

TEST(AnimationEasing, ChainsMotions)
{
    const ref_ptr<CompositeMotion> both = new CompositeMotion(0, 4);
    both->getMotionList() = {new LinearMotion(0, 1, 5), new InQuadMotion(3, 2, 4)};
    EXPECT_FLOAT_EQ(both->getValueAt(0.5f), 2.5f);
    EXPECT_FLOAT_EQ(both->getValueAt(2), 4);
    EXPECT_FLOAT_EQ(both->getValueAt(4), 7);
}

TEST(AnimationManager, DrivesEveryKindOfElement)
{
    const osg::Quat turn(1, Vec3(1, 2, 3));
    auto* callback = new UpdateMatrixTransform("mover");
    callback->getStackedTransforms().asVector() = {
        new StackedMatrixElement(osg::Matrix()), new StackedTranslateElement(Vec3()),
        new StackedQuaternionElement(osg::Quat()), new StackedRotateAxisElement(osg::X_AXIS, 0),
        new StackedScaleElement(Vec3())};
    const ref_ptr<osg::MatrixTransform> mover = new osg::MatrixTransform;
    playOn(*mover, animationOf({channelOf<MatrixLinearChannel>("mover", "matrix", {osg::Matrixf::scale(2, 1, 1)}),
                                channelOf<Vec3LinearChannel>("mover", "translate", {{}, {2, 4, 6}}),
                                channelOf<QuatStepChannel>("mover", "quaternion", {turn, {}}),
                                channelOf<FloatLinearChannel>("mover", "rotateaxis", {0, 1}),
                                channelOf<Vec3StepChannel>("mover", "scale", {{1, 2, 3}})}));
    mover->addUpdateCallback(callback);
    updateAt(*mover, 0.5);
    EXPECT_CLOSE(mover->getMatrix(), osg::Matrix::scale(1, 2, 3) * osg::Matrix::rotate(0.5, osg::X_AXIS) *
                                         osg::Matrix::rotate(turn) * osg::Matrix::translate(1, 2, 3) *
                                         osg::Matrix::scale(2, 1, 1));
}

TEST(AnimationManager, DrivesMaterialsAndUniforms)
{
    const ref_ptr<osg::Node> node = new osg::Node;
    auto* material = new osg::Material;
    auto* uniform = new osg::Uniform("level", 0.0f);
    material->setUpdateCallback(new UpdateMaterial("paint"));
    uniform->setUpdateCallback(new UpdateFloatUniform("level"));
    node->getOrCreateStateSet()->setAttribute(material);
    node->getStateSet()->addUniform(uniform);
    const ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(node);
    playOn(*root, animationOf({channelOf<Vec4LinearChannel>("paint", "diffuse", {{}, {1, 0, 1, 1}}),
                               channelOf<FloatLinearChannel>("level", "uniform", {0, 8})}));
    updateAt(*root, 0.5);
    float level = 0;
    uniform->get(level);
    EXPECT_EQ(level, 4);
    EXPECT_EQ(material->getDiffuse(osg::Material::FRONT), osg::Vec4(0.5f, 0, 0.5f, 0.5f));
}

TEST(AnimationManager, StopsWhatPlaysOnce)
{
    const Arm arm;
    const ref_ptr<Animation> wave = animationOf({channelOf<QuatStepChannel>("lower", "quaternion", {{}, {}})});
    wave->setName("wave");
    wave->setPlayMode(Animation::ONCE);
    BasicAnimationManager* manager = playOn(*arm.root, wave);
    updateAt(*arm.root, 1);
    EXPECT_TRUE(manager->isPlaying("wave"));
    updateAt(*arm.root, 1.1);
    EXPECT_FALSE(manager->isPlaying(wave.get()));
}

TEST(AnimationManager, NamesAChannelThatItCannotLink)
{
    const test::CapturedMessages messages;
    const Arm arm;
    playOn(*arm.root, animationOf({channelOf<FloatLinearChannel>("lower", "quaternion", {1}),
                                   channelOf<FloatLinearChannel>("lower", "wobble", {1})}));
    updateAt(*arm.root);
    EXPECT_TRUE(messages.contains("\"quaternion\" cannot drive osgAnimation::UpdateBone \"lower\": its values"));
    EXPECT_TRUE(messages.contains("\"wobble\" cannot drive osgAnimation::UpdateBone \"lower\": no stacked element"));
}

TEST(AnimationManager, LetsADeepCopyPlayByItself)
{
    const Arm arm;
    playOn(*arm.root, animationOf({channelOf<QuatStepChannel>("lower", "quaternion", {{osg::PI_2, osg::Z_AXIS}})}))
        ->stopAll();
    updateAt(*arm.root);
    const ref_ptr<osg::Group> copy = osg::clone(arm.root.get(), osg::CopyOp::DEEP_COPY_ALL);
    auto* manager = dynamic_cast<BasicAnimationManager*>(copy->getUpdateCallback());
    manager->playAnimation(manager->getRegisteredAnimation(0));
    updateAt(*copy);
    updateAt(*arm.root);
    EXPECT_TRUE(isPickedAt(*copy, 0, 2.5f));
    EXPECT_FALSE(isPickedAt(*arm.root, 0, 2.5f));
}
} // namespace animationTests
