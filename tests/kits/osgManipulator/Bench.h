#pragma once

#include "support/Canvas.h"
#include "support/Near.h"

#include <osgManipulator/AntiSquish>
#include <osgManipulator/CommandManager>
#include <osgManipulator/ScaleAxisDragger>
#include <osgManipulator/TabBoxTrackballDragger>
#include <osgManipulator/TabPlaneTrackballDragger>
#include <osgManipulator/TranslateAxisDragger>

namespace draggertest
{
using namespace osgManipulator;
using osg::Matrix;

/// Lays a dragger's x and z along the canvas's x and y.
inline const Matrix facingTheCanvas = Matrix::rotate(-osg::PI_2, osg::X_AXIS);

/// A viewer in which a dragger moves `object`, and is sent events as a window sends them. Positions are in the world.
struct Bench
{
    explicit Bench(test::Profile profile = test::Profile::Core, int size = 64) : canvas(profile, size)
    {
        root->addChild(object);
    }

    template<class Kind> Kind& add(Kind* dragger, const Matrix& matrix = {})
    {
        dragger->setupDefaultGeometry();
        dragger->setMatrix(matrix);
        dragger->setHandleEvents(true);
        dragger->addTransformUpdating(object.get());
        root->addChild(dragger);
        // Handles of a fixed size on the screen learn it from a frame.
        canvas.draw(root.get());
        return *dragger;
    }

    osgGA::EventQueue& events() { return *canvas.viewer().getEventQueue(); }

    void send(osgGA::GUIEventAdapter::EventType type, const osg::Vec2& world, int buttons = 1)
    {
        const osg::ref_ptr event = new osgGA::GUIEventAdapter(*events().getCurrentEventState());
        const osg::Vec2 pixel = (world / 8 + osg::Vec2(0.5f, 0.5f)) * canvas.size();
        event->setEventType(type);
        event->setButtonMask(type == event->RELEASE ? 0 : buttons);
        event->setX(pixel.x());
        event->setY(pixel.y());
        event->setPointerDataList(
            {new osgGA::PointerData(&canvas.camera(), world.x() / 4, -1, 1, world.y() / 4, -1, 1)});
        deliver(*event);
    }

    void deliver(osgGA::GUIEventAdapter& event)
    {
        osgGA::EventVisitor visitor;
        visitor.setActionAdapter(&canvas.viewer());
        visitor.addEvent(&event);
        root->accept(visitor);
        wasHandled = event.getHandled();
    }

    void drag(std::initializer_list<osg::Vec2> path, int buttons = 1)
    {
        for (const osg::Vec2& point : path)
            send(&point == path.begin() ? osgGA::GUIEventAdapter::PUSH : osgGA::GUIEventAdapter::DRAG, point, buttons);
        send(osgGA::GUIEventAdapter::RELEASE, *std::prev(path.end()));
    }

    test::Canvas canvas;
    osg::ref_ptr<osg::Group> root = new osg::Group;
    osg::ref_ptr<osg::MatrixTransform> object = new osg::MatrixTransform;
    bool wasHandled = false;
};

constexpr double tolerance = 1e-5;
} // namespace draggertest
