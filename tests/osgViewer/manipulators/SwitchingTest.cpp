#include "Cockpit.h"
#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osgGA/AnimationPathManipulator>
#include <osgGA/CameraViewSwitchManipulator>
#include <osgGA/DriveManipulator>
#include <osgGA/FlightManipulator>
#include <osgGA/KeySwitchMatrixManipulator>
#include <osgGA/SphericalManipulator>
#include <osgGA/TerrainManipulator>
#include <osgGA/TrackballManipulator>
#include <osgGA/UFOManipulator>

#include <random>

namespace steering_test
{

using Switching = Cockpit;
using Player = osgGA::AnimationPathManipulator;

/// Under the keys 1 to 7.
osgGA::KeySwitchMatrixManipulator* switchOfAll()
{
    auto* all = new osgGA::KeySwitchMatrixManipulator;
    for (auto* each : std::initializer_list<osgGA::CameraManipulator*>{
             new osgGA::TrackballManipulator, new osgGA::FlightManipulator, new osgGA::TerrainManipulator,
             new osgGA::SphericalManipulator, new osgGA::UFOManipulator, new osgGA::FirstPersonManipulator,
             new osgGA::DriveManipulator})
        all->addNumberedMatrixManipulator(each);
    return all;
}

TEST_F(Switching, TheNextManipulatorTakesOverTheViewAsItIs)
{
    auto& all = use(switchOfAll());
    for (const osg::Vec3d& center : {osg::Vec3d(3, 4, 0), osg::Vec3d(3, 4, 90)})
    {
        const osg::Matrixd pose = poseAt({10, -30, 40}, center);
        all.setByMatrix(pose);
        for (const char code : std::string("234561"))
        {
            EXPECT_TRUE(key(code));
            EXPECT_EQ(all.getCurrentMatrixManipulator(), all.getMatrixManipulatorWithKey(code));
            EXPECT_CLOSE(all.getMatrix(), pose, 1e-6) << code;
        }
    }
    all.selectMatrixManipulator(6);
    all.selectMatrixManipulator(7);
    EXPECT_STREQ(all.getCurrentMatrixManipulator()->className(), "Drive");
}

TEST_F(Switching, AHomePositionReachesEveryManipulator)
{
    auto& all = use(switchOfAll());
    all.setHomePosition({5, -20, 30}, {1, 1, 15}, {0, 0, 1});
    all.home(0.0);
    for (unsigned i = 0; i < all.getNumMatrixManipulators(); ++i)
        EXPECT_CLOSE(all.getMatrixManipulatorWithIndex(i)->getMatrix(), poseAt({5, -20, 30}, {1, 1, 15}), 1e-6) << i;
}

TEST_F(Switching, RandomInputLeavesARigidPoseWithAnySceneOrNone)
{
    std::mt19937 random(7);
    const auto coordinate = [&] { return std::uniform_real_distribution<float>(-1, 1)(random); };
    const int keys[] = {
        '1', '2', '3', '4', '5', '6', '7', ' ', 'q', 'a', Input::KEY_Up, Input::KEY_Left, Input::KEY_Control_L};
    const Input::EventType types[] = {Input::PUSH, Input::DRAG, Input::DRAG, Input::MOVE, Input::RELEASE};
    for (const osg::ref_ptr<osg::Group>& root : std::vector<osg::ref_ptr<osg::Group>>{scene, new osg::Group, nullptr})
    {
        scene = root;
        use(switchOfAll());
        for (int i = 0; i < 1500; ++i)
        {
            if (i % 10 == 0) key(keys[random() % std::size(keys)]);
            if (i % 7 == 0) wheel(Input::SCROLL_DOWN);
            const osg::Vec2f at{coordinate(), coordinate()};
            const int down = int(random() % 6);
            mouse(types[random() % std::size(types)], down, at.x(), at.y());
            frames(int(random() % 2));
            ASSERT_TRUE(test::isNear(manipulator->getMatrix() * manipulator->getInverseMatrix(), {}, 1e-6)) << i;
        }
    }
}

TEST_F(Switching, AnEmptySwitchIsHarmless)
{
    use(new osgGA::KeySwitchMatrixManipulator);
    EXPECT_FALSE(key('1'));
    EXPECT_TRUE(manipulator->getMatrix().isIdentity());
}

TEST_F(Switching, BracketsCycleThroughTheScenesViews)
{
    for (int x = 1; x <= 3; ++x)
    {
        auto* seat = new osg::CameraView;
        seat->setPosition({double(x), 0, 0});
        scene->addChild(seat);
    }
    use(new osgGA::CameraViewSwitchManipulator);
    EXPECT_EQ(eye().x(), 1);
    key('[');
    EXPECT_EQ(eye().x(), 3);
    key(']');
    key(']');
    EXPECT_EQ(eye().x(), 2);
}

TEST_F(Switching, APathPlaysPausesChangesSpeedAndLoops)
{
    struct Counter : Player::AnimationCompletedCallback
    {
        void completed(const Player*) override { ++laps; }
        int laps = 0;
    };
    const test::CapturedMessages messages;
    const test::TemporaryFolder folder;
    auto* counter = new Counter;
    use(new Player(folder.write("a.path", "\xEF\xBB\xBF"
                                          "5 0 0 0 0 0 0 1\r\n6\t20 0 0 0 0 0 1\r\n")))
        .setAnimationCompletedCallback(counter);
    frames(3);
    EXPECT_NEAR(eye().x(), 4, 1e-6);
    key('p');
    frames(7);
    key(')');
    frames(1);
    EXPECT_NEAR(eye().x(), 4, 1e-6);
    key('p');
    frames(20);
    EXPECT_NEAR(eye().x(), 6, 1e-6);
    EXPECT_EQ(counter->laps, 1);
    key(' ');
    frames(1);
    EXPECT_NEAR(eye().x(), 1.1, 1e-6);
}

TEST_F(Switching, AMissingPathIsNamedWithTheCause)
{
    const test::CapturedMessages messages;
    const test::TemporaryFolder folder;
    EXPECT_TRUE(use(new Player(folder.file("lost.path"))).getAnimationPath()->empty());
    EXPECT_TRUE(messages.contains("lost.path: No such file"));
    EXPECT_TRUE(manipulator->getMatrix().isIdentity());
}

} // namespace steering_test
