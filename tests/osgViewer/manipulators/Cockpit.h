#pragma once

#include "support/Near.h"

#include <osg/Geometry>
#include <osgGA/CameraManipulator>

namespace steering_test
{

using Input = osgGA::GUIEventAdapter;
constexpr int left = Input::LEFT_MOUSE_BUTTON, middle = Input::MIDDLE_MOUSE_BUTTON, right = Input::RIGHT_MOUSE_BUTTON;

inline osg::Matrixd poseAt(const osg::Vec3d& eye, const osg::Vec3d& center)
{
    return osg::Matrixd::inverse(osg::Matrixd::lookAt(eye, center, {0, 0, 1}));
}

/// Feeds events to a manipulator over a flat ground from -100 to 100. The pointer's coordinates run from -1 to 1.
struct Cockpit : testing::Test, osgGA::GUIActionAdapter
{
    Cockpit() { scene->addChild(osg::createTexturedQuadGeometry({-100, -100, 0}, {200, 0, 0}, {0, 200, 0})); }

    osg::View* asView() override { return view.get(); }
    void requestRedraw() override { ++redraws; }
    void requestContinuousUpdate(bool) override {}
    void requestWarpPointer(float x, float y) override { pointer.set(x, y); }

    template<class Manipulator> Manipulator& use(Manipulator* chosen)
    {
        manipulator = chosen;
        manipulator->setNode(scene.get());
        manipulator->home(*event(Input::USER), *this);
        frames(1);
        return *chosen;
    }

    osg::ref_ptr<Input> event(Input::EventType type) const
    {
        osg::ref_ptr<Input> made = new Input;
        made->setEventType(type);
        made->setTime(time);
        made->setMouseYOrientation(Input::Y_INCREASING_UPWARDS);
        made->setInputRange(-1, -1, 1, 1);
        made->setX(pointer.x());
        made->setY(pointer.y());
        made->setButtonMask(buttons);
        return made;
    }

    bool send(const osg::ref_ptr<Input>& input) { return manipulator->handle(*input, *this); }

    /// At 20 a second.
    void frames(int count)
    {
        for (int i = 0; i < count; ++i)
        {
            time += 0.05;
            send(event(Input::FRAME));
        }
    }

    void mouse(Input::EventType type, int down, float x = 0, float y = 0)
    {
        buttons = down;
        pointer.set(x, y);
        send(event(type));
    }

    /// From the middle, and with no throw.
    void drag(int button, float x, float y)
    {
        mouse(Input::PUSH, button);
        mouse(Input::DRAG, button, x, y);
        time += 1;
        mouse(Input::RELEASE, 0, x, y);
    }

    bool key(int code, Input::EventType type = Input::KEYDOWN)
    {
        const osg::ref_ptr<Input> input = event(type);
        input->setKey(code);
        return send(input);
    }

    void wheel(Input::ScrollingMotion motion)
    {
        const osg::ref_ptr<Input> input = event(Input::SCROLL);
        input->setScrollingMotion(motion);
        send(input);
    }

    osg::Vec3d eye() const { return manipulator->getMatrix().getTrans(); }
    osg::Vec3d forward() const { return osg::Matrixd::transform3x3(osg::Vec3d(0, 0, -1), manipulator->getMatrix()); }

    /// Across the ground, facing south.
    void addWallAt(float y) { scene->addChild(osg::createTexturedQuadGeometry({-100, y, 0}, {200, 0, 0}, {0, 0, 10})); }

    osg::ref_ptr<osg::Group> scene = new osg::Group;
    osg::ref_ptr<osg::View> view = new osg::View;
    osg::ref_ptr<osgGA::CameraManipulator> manipulator;
    osg::Vec2f pointer;
    double time = 1;
    int buttons = 0, redraws = 0;
};

} // namespace steering_test
