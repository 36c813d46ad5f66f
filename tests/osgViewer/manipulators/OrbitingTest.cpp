#include "Cockpit.h"

#include <osg/MatrixTransform>
#include <osgGA/MultiTouchTrackballManipulator>
#include <osgGA/NodeTrackerManipulator>
#include <osgGA/SphericalManipulator>
#include <osgGA/TerrainManipulator>

namespace steering_test
{

using Orbiting = Cockpit;
using Tracker = osgGA::NodeTrackerManipulator;

TEST_F(Orbiting, TerrainKeepsItsCentreOnTheSurface)
{
    scene->addChild(osg::createTexturedQuadGeometry({5, -20, 3}, {20, 0, 0}, {0, 40, 0}));
    auto& terrain = use(new osgGA::TerrainManipulator);
    terrain.setTransformation({0, -40, 30}, {0, -20, 15}, {0, 0, 1});
    EXPECT_CLOSE(terrain.getCenter(), {0, 0, 0});
    drag(middle, -0.5, 0);
    EXPECT_CLOSE(terrain.getCenter(), {7.5, 0, 0});

    // Over the edge of the ground, the nearest surface is a higher one.
    scene->addChild(osg::createTexturedQuadGeometry({100, -20, 4}, {50, 0, 0}, {0, 40, 0}));
    terrain.setCenter({95, 0, 0});
    drag(middle, -0.5, 0);
    drag(right, 0, -1);
    EXPECT_CLOSE(terrain.getCenter(), {102.5, 0, 4});
    EXPECT_EQ(terrain.getDistance(), terrain.getMinimumDistance());
}

TEST_F(Orbiting, TerrainKeepsTheRollThatItIsGiven)
{
    auto& terrain = use(new osgGA::TerrainManipulator);
    terrain.setTransformation({0, 0, 40}, {0, 0, 0}, {0.6, 0.8, 0});
    EXPECT_CLOSE(terrain.getRotation() * osg::Vec3d(0, 1, 0), {0.6, 0.8, 0});
    terrain.setTransformation({0, -40, 30}, {0, 0, 0}, {1, 0, 0});
    EXPECT_CLOSE(terrain.getRotation() * osg::Vec3d(0, 1, 0), {1, 0, 0});
}

TEST_F(Orbiting, TerrainSeesOnlyWhatItsMaskAllows)
{
    addWallAt(-20);
    scene->getChild(1)->setNodeMask(2);
    auto& terrain = use(new osgGA::TerrainManipulator);
    terrain.setByMatrix(poseAt({0, -40, 10}, {0, 0, 0}));
    EXPECT_CLOSE(terrain.getCenter(), {0, -20, 5});
    terrain.setIntersectTraversalMask(1);
    terrain.setByMatrix(poseAt({0, -40, 10}, {0, 0, 0}));
    EXPECT_CLOSE(terrain.getCenter(), {0, 0, 0});
}

TEST_F(Orbiting, TheTrackerFollowsAsMuchAsItsModeSays)
{
    auto* car = new osg::MatrixTransform(osg::Matrix::rotate(0.5, 1, 0, 0) * osg::Matrix::rotate(osg::PI_2, 0, 0, 1) *
                                         osg::Matrix::scale(2, 2, 2) * osg::Matrix::translate(5, 6, 7));
    car->addChild(osg::createTexturedQuadGeometry({-1, -1, 0}, {2, 0, 0}, {0, 2, 0}));
    scene->addChild(car);
    auto& tracker = use(new Tracker);
    tracker.setDistance(10);
    const std::pair<Tracker::TrackerMode, osg::Vec3d> cases[] = {
        {Tracker::NODE_CENTER, {0, 1, 0}},
        {Tracker::NODE_CENTER_AND_AZIM, {-1, 0, 0}},
        {Tracker::NODE_CENTER_AND_ROTATION, {-std::cos(0.5), 0, std::sin(0.5)}}};
    for (osg::Node* tracked : {car->getChild(0), static_cast<osg::Node*>(car)})
        for (const auto& [mode, direction] : cases)
        {
            tracker.setTrackNode(tracked);
            tracker.setTrackerMode(mode);
            EXPECT_CLOSE(eye(), osg::Vec3d(5, 6, 7) - direction * 10);
        }

    tracker.setByMatrix(poseAt({20, 30, 40}, {5, 6, 7}));
    EXPECT_CLOSE(tracker.getMatrix(), poseAt({20, 30, 40}, {5, 6, 7}), 1e-5);
    scene->removeChild(car);
    EXPECT_EQ(tracker.getTrackNode(), nullptr);
    EXPECT_TRUE(tracker.getMatrix().valid());
}

TEST_F(Orbiting, TheTrackerCallsItsOverrides)
{
    struct Logging : Tracker
    {
        bool handleMouseDrag(const Input& ea, osgGA::GUIActionAdapter& us) override
        {
            log += "drag ";
            return Tracker::handleMouseDrag(ea, us);
        }
        void rotateTrackball(float, float, float, float, float) override { log += "ball "; }
        void zoomModel(float, bool) override { log += "zoom "; }
        bool performMovementMiddleMouseButton(double, double, double) override { return !(log += "middle ").empty(); }
        std::string log;
    };
    const auto& tracker = use(new Logging);
    for (const int button : {left, middle, right}) drag(button, 0.1f, 0.1f);
    EXPECT_EQ(tracker.log, "drag ball drag middle drag zoom ");
}

TEST_F(Orbiting, SphericalTurnsAsItsModeAllows)
{
    using Spherical = osgGA::SphericalManipulator;
    auto& spherical = use(new Spherical);
    const double distance = spherical.getDistance();
    drag(left, 0.5, -1);
    EXPECT_NEAR(spherical.getHeading(), 1.25 * osg::PI, 1e-9);
    EXPECT_NEAR(spherical.getElevtion(), osg::PI_4, 1e-9);
    spherical.setRotationMode(Spherical::HEADING);
    drag(left, 0.5, -1);
    wheel(Input::SCROLL_DOWN);
    EXPECT_CLOSE(eye(), osg::Vec3d(-1, 0, 1) * (0.9 * distance * std::sqrt(0.5)));
    spherical.setRotationMode(Spherical::MAP);
    key(Input::KEY_Space);
    EXPECT_CLOSE(eye(), {0, 0, distance});
}

TEST_F(Orbiting, SphericalKeepsTheSpeedOfAThrow)
{
    const auto& spherical = use(new osgGA::SphericalManipulator);
    mouse(Input::PUSH, left);
    time += 0.01;
    mouse(Input::DRAG, left, 0.01f, 0);
    mouse(Input::RELEASE, 0, 0.01f, 0);
    frames(1);
    const double before = spherical.getHeading();
    frames(10);
    EXPECT_NEAR(before - spherical.getHeading(), 0.5 * osg::PI_2, 1e-4);
}

TEST_F(Orbiting, TwoFingersPinchAndPanAndThreeGoHome)
{
    const auto& ball = use(new osgGA::MultiTouchTrackballManipulator);
    const double distance = ball.getDistance();
    const auto touch = [&](std::initializer_list<float> xs) {
        const osg::ref_ptr<Input> input = event(Input::DRAG);
        unsigned id = 0;
        for (const float x : xs) input->addTouchPoint(id++, Input::TOUCH_MOVED, x, 0);
        EXPECT_TRUE(send(input));
    };
    touch({-0.125, 0.125});
    touch({-0.25, 0.25});
    touch({0, 0.5});
    EXPECT_CLOSE(eye(), {-0.25 * 0.3 * distance / 2, -distance / 2, 0});
    touch({0, 0.25, 0.5});
    EXPECT_CLOSE(eye(), {0, -distance, 0});
}

} // namespace steering_test
