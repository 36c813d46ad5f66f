#pragma once

// What the six simple draggers do alike with the events of a drag.

#include "osgManipulator/motion/Placement.h"

#include <osgManipulator/Projector>

namespace osgManipulator
{
using Stage = MotionCommand::Stage;

inline Stage stageOf(const osgGA::GUIEventAdapter& ea)
{
    switch (ea.getEventType())
    {
    case osgGA::GUIEventAdapter::PUSH: return Stage::START;
    case osgGA::GUIEventAdapter::DRAG: return Stage::MOVE;
    case osgGA::GUIEventAdapter::RELEASE: return Stage::FINISH;
    default: return Stage::NONE;
    }
}

/// One event of a drag. At the start, it fixes the projector where the dragger then is.
template<class Simple> class Gesture
{
public:
    Gesture(Simple& dragger, Projector& projector, const osgGA::GUIEventAdapter& ea, osgGA::GUIActionAdapter& aa)
        : stage(stageOf(ea)), _dragger(dragger), _projector(projector), _actions(aa)
    {
        if (stage == Stage::START) projector.setLocalToWorld(worldMatrixOf(dragger));
    }

    /// Finds the point, unless the drag is at its end. False if there is nothing to send.
    bool follow(const PointerInfo& pointer)
    {
        return stage == Stage::FINISH || (stage != Stage::NONE && _projector.project(pointer, point));
    }

    void send(MotionCommand& command) { send(command, _projector.getLocalToWorld(), _projector.getWorldToLocal()); }

    void send(MotionCommand& command, const osg::Matrix& localToWorld, const osg::Matrix& worldToLocal)
    {
        command.setStage(stage);
        command.setLocalToWorldAndWorldToLocal(localToWorld, worldToLocal);
        _dragger.dispatch(command);
        if (stage == Stage::START) setMaterialColor(_dragger.getPickColor(), _dragger);
        if (stage == Stage::FINISH) setMaterialColor(_dragger.getColor(), _dragger);
        _actions.requestRedraw();
    }

    /// What handle() answers, whether or not a command was sent.
    bool isPartOfDrag() const { return stage != Stage::NONE; }

    const Stage stage;
    osg::Vec3d point;

private:
    Simple& _dragger;
    Projector& _projector;
    osgGA::GUIActionAdapter& _actions;
};
} // namespace osgManipulator
