#include "Cockpit.h"

#include <osgGA/DriveManipulator>
#include <osgGA/FlightManipulator>
#include <osgGA/UFOManipulator>

namespace steering_test
{

using Travel = Cockpit;

TEST_F(Travel, FirstPersonLooksAroundAndSteps)
{
    use(new osgGA::FirstPersonManipulator).setWheelMovement(2);
    const osg::Vec3d start = eye();
    drag(left, 0.5, 0.25);
    EXPECT_CLOSE(forward(), {std::sin(0.5) * std::cos(0.25), std::cos(0.5) * std::cos(0.25), std::sin(0.25)});
    wheel(Input::SCROLL_DOWN);
    EXPECT_CLOSE(eye(), start + forward() * 2);
}

TEST_F(Travel, FirstPersonTurnsToWhatTheWheelPointsAt)
{
    use(new osgGA::FirstPersonManipulator(15)).setWheelMovement(1);
    manipulator->setByMatrix(poseAt({0, 0, 10}, {0, 1, 10}));
    view->getCamera()->setProjectionMatrixAsFrustum(-1, 1, -1, 1, 1, 1000);
    manipulator->updateCamera(*view->getCamera());
    pointer.set(0, -0.75);
    wheel(Input::SCROLL_DOWN);
    EXPECT_CLOSE(forward(), {0, 1, 0});
    frames(5);
    EXPECT_CLOSE(forward(), {0, 0.8, -0.6});
    EXPECT_CLOSE(eye(), {0, 0.8, 9.4});
}

TEST_F(Travel, FlightSpeedsUpAndStops)
{
    const auto& flight = use(new osgGA::FlightManipulator);
    const osg::Vec3d start = eye();
    mouse(Input::PUSH, left);
    frames(20);
    EXPECT_NEAR(flight.getVelocity(), std::pow(1.05, 20) - 1, 1e-9);
    EXPECT_GT(eye().y(), start.y() + 0.5);
    mouse(Input::PUSH, middle);
    frames(1);
    EXPECT_EQ(flight.getVelocity(), 0);
}

TEST_F(Travel, FlightTurnsWhenBankedUnlessToldNotTo)
{
    use(new osgGA::FlightManipulator);
    key('a');
    mouse(Input::MOVE, 0, 0.5, 0);
    frames(20);
    EXPECT_CLOSE(forward(), {0, 1, 0});
    key('q');
    frames(5);
    EXPECT_GT(forward().x(), 0.1);
    key(Input::KEY_Space);
    EXPECT_EQ(pointer, osg::Vec2f());
}

TEST_F(Travel, FlightCallsItsOverrides)
{
    struct Logging : osgGA::FlightManipulator
    {
        bool flightHandleEvent(const Input& ea, osgGA::GUIActionAdapter& us) override
        {
            log += "event ";
            return FlightManipulator::flightHandleEvent(ea, us);
        }
        bool performMovement() override
        {
            log += "move ";
            return FlightManipulator::performMovement();
        }
        bool performMovementLeftMouseButton(double, double, double) override { return !(log += "left ").empty(); }
        bool performMovementRightMouseButton(double, double, double) override { return !(log += "right ").empty(); }
        bool performMovementMiddleMouseButton(double, double, double) override { return !(log += "middle ").empty(); }
        std::string log;
    };
    auto& flight = use(new Logging);
    flight.log.clear();
    for (const int button : {left, right, left | right}) mouse(Input::PUSH, button);
    frames(1);
    EXPECT_EQ(flight.log, "event move event move left event move right move middle ");
}

TEST_F(Travel, DriveFollowsTheGroundAndStopsAtAWall)
{
    addWallAt(50);
    auto& drive = use(new osgGA::DriveManipulator);
    drive.setByMatrix(poseAt({1, 0, 30}, {1, 10, 0}));
    drive.init(*event(Input::USER), *this);
    EXPECT_CLOSE(eye(), {1, 0, 1.5});

    mouse(Input::PUSH, left);
    frames(20);
    EXPECT_NEAR(drive.getVelocity(), 15, 1e-9);
    mouse(Input::RELEASE, 0);
    frames(80);
    EXPECT_CLOSE(eye(), {1, 50 - 3.75, 1.5});
    EXPECT_EQ(drive.getVelocity(), 0);
}

TEST_F(Travel, DriveSteersAndTiltsItsView)
{
    use(new osgGA::DriveManipulator);
    EXPECT_CLOSE(eye(), {0, 0, 1.5});
    mouse(Input::MOVE, 0, 0.6f, 0);
    key(Input::KEY_Up);
    frames(20);
    EXPECT_CLOSE(forward(), {0.5 * std::cos(0.5), std::sqrt(0.75) * std::cos(0.5), std::sin(0.5)});
}

TEST_F(Travel, UfoGlidesAndKeepsItsGaps)
{
    auto& ufo = use(new osgGA::UFOManipulator);
    addWallAt(7);
    EXPECT_CLOSE(eye(), {0, 0, 2.5});
    key(Input::KEY_Up);
    frames(20);
    EXPECT_CLOSE(eye(), {0, 0.4, 2.5});

    key(Input::KEY_Shift_L);
    key(Input::KEY_Down);
    frames(120);
    EXPECT_CLOSE(eye(), {0, 2, 2});
    EXPECT_EQ(ufo.getForwardSpeed(), 0);
    key('H');
    EXPECT_EQ(eye().y(), ufo.getNode()->getBound().center().y());
}

TEST_F(Travel, UfoLooksAroundAndStraightensUp)
{
    use(new osgGA::UFOManipulator);
    for (const int code : {Input::KEY_Control_L, Input::KEY_Up, Input::KEY_Right}) key(code);
    frames(40);
    EXPECT_GT(forward().z(), 0.01);
    EXPECT_GT(forward().x(), 0.01);
    key(Input::KEY_Return);
    frames(100);
    EXPECT_CLOSE(forward(), {0, 1, 0});
    redraws = 0;
    frames(1);
    EXPECT_EQ(redraws, 0);
}

} // namespace steering_test
