#include <osg/Geometry>
#include <osgGA/StateSetManipulator>
#include <osgGA/TrackballManipulator>
#include <osgViewer/Viewer>

#include <gtest/gtest.h>

namespace manipulator_test
{

using Input = osgGA::GUIEventAdapter;

/// A viewer of 201 by 101 pixels that handles events and never draws, on a square of side 2 that faces the home eye.
struct ManipulatorTest : testing::Test
{
    ManipulatorTest()
    {
        viewer.setSceneData(osg::createTexturedQuadGeometry({-1, 0, -1}, {2, 0, 0}, {0, 0, 2}));
        use(new osgGA::TrackballManipulator);
    }

    void use(osgGA::OrbitManipulator* manipulator)
    {
        orbit = manipulator;
        viewer.setCameraManipulator(manipulator);
        step();
    }

    void step()
    {
        viewer.advance();
        viewer.eventTraversal();
        viewer.updateTraversal();
    }

    /// From the middle of the window, with a pause before the release unless it is to be a throw.
    void drag(unsigned int button, float right, float up, double pause = 1)
    {
        input.mouseButtonPress(100, 50, button, -3.0);
        input.mouseMotion(100 + right, 50 - up, -2.0);
        input.mouseButtonRelease(100 + right, 50 - up, button, pause - 2);
        step();
    }

    osg::Vec3d eye() { return viewer.getCamera()->getInverseViewMatrix().getTrans(); }

    osgViewer::Viewer viewer;
    osgGA::EventQueue& input = *viewer.setUpViewerAsEmbeddedInWindow(0, 0, 201, 101)->getEventQueue();
    osg::ref_ptr<osgGA::OrbitManipulator> orbit;
    const double homeDistance = std::sqrt(2.0) / std::sin(osg::DegreesToRadians(15.0));
};

TEST_F(ManipulatorTest, HomeJustShowsTheBoundingSphere)
{
    EXPECT_NEAR((eye() - osg::Vec3d(0, -homeDistance, 0)).length(), 0, 1e-5);
}

TEST_F(ManipulatorTest, DraggingRightTurnsTheSceneRightAndSpaceGoesHome)
{
    drag(1, 30, 0);
    const double chord = std::hypot(0.3, 0.8 - std::sqrt(0.8 * 0.8 - 0.3 * 0.3));
    EXPECT_NEAR(orbit->getHeading(), -std::asin(chord / 1.6), 1e-5);
    EXPECT_NEAR(eye().length(), homeDistance, 1e-5);

    input.keyPress(Input::KEY_Space, 0.0);
    step();
    EXPECT_NEAR(eye().x(), 0, 1e-9);
}

TEST_F(ManipulatorTest, TheMiddleButtonPansAndTheRightOneZooms)
{
    drag(2, 50, 0);
    EXPECT_NEAR(orbit->getCenter().x(), -0.3 * 0.5 * homeDistance, 1e-5);
    drag(3, 0, 25);
    EXPECT_NEAR(orbit->getDistance(), 1.5 * homeDistance, 1e-5);
}

TEST_F(ManipulatorTest, AnOrbitStaysUprightHoweverFarItIsDragged)
{
    use(new osgGA::OrbitManipulator);
    for (int i = 0; i < 6; ++i) drag(1, 20, -45);
    EXPECT_GT(eye().z(), 0.99 * homeDistance);
    EXPECT_GT((orbit->getRotation() * osg::Vec3d(0, 1, 0)).z(), 0);
    EXPECT_NEAR((orbit->getRotation() * osg::Vec3d(1, 0, 0)).z(), 0, 1e-9);
}

TEST_F(ManipulatorTest, AReleaseInMotionKeepsTheSceneTurning)
{
    drag(1, 50, 0);
    EXPECT_FALSE(viewer.getRequestContinousUpdate());
    drag(1, 50, 0, 0.001);
    EXPECT_TRUE(viewer.getRequestContinousUpdate());
}

TEST_F(ManipulatorTest, TheWheelCanMoveTheCentreToThePointUnderThePointer)
{
    use(new osgGA::OrbitManipulator(osgGA::OrbitManipulator::DEFAULT_SETTINGS |
                                    osgGA::OrbitManipulator::SET_CENTER_ON_WHEEL_FORWARD_MOVEMENT));
    orbit->setAnimationTime(0);
    input.mouseMotion(100, 25, 0.0);
    input.mouseScroll(Input::SCROLL_DOWN, 0.0);
    step();
    const osg::Vec3d expected(0, 0, 0.5 * homeDistance * std::tan(osg::DegreesToRadians(15.0)));
    EXPECT_NEAR((orbit->getCenter() - expected).length(), 0, 1e-4);
}

TEST_F(ManipulatorTest, KeysSwitchLightingAndPolygonMode)
{
    viewer.addEventHandler(new osgGA::StateSetManipulator(viewer.getCamera()->getStateSet()));
    input.keyPress('l', 0.0);
    input.keyPress('w', 0.0);
    step();
    const osg::StateSet& state = *viewer.getCamera()->getStateSet();
    EXPECT_EQ(state.getMode(GL_LIGHTING), unsigned(osg::StateAttribute::OVERRIDE));
    const auto* mode = dynamic_cast<const osg::PolygonMode*>(state.getAttribute(osg::StateAttribute::POLYGONMODE));
    ASSERT_NE(mode, nullptr);
    EXPECT_EQ(mode->getMode(osg::PolygonMode::FRONT), osg::PolygonMode::LINE);
}

} // namespace manipulator_test
