#include <osgManipulator/Dragger>

#include "Placement.h"

#define RECEIVE_AS_ANY(Command, kind)                                                                                  \
    bool DraggerCallback::receive(const Command& command)                                                              \
    {                                                                                                                  \
        return receive(static_cast<const MotionCommand&>(command));                                                    \
    }                                                                                                                  \
    bool DraggerTransformCallback::receive(const Command& command) { return receiveIf(kind, command); }

namespace osgManipulator
{
DraggerCallback::DraggerCallback() = default;

DraggerCallback::DraggerCallback(const DraggerCallback& other, const osg::CopyOp& copyop) : osg::Object(other, copyop)
{}

bool DraggerCallback::receive(const MotionCommand&) { return false; }

RECEIVE_AS_ANY(Rotate3DCommand, HANDLE_ROTATE_3D)
RECEIVE_AS_ANY(Scale1DCommand, HANDLE_SCALED_1D)
RECEIVE_AS_ANY(Scale2DCommand, HANDLE_SCALED_2D)
RECEIVE_AS_ANY(ScaleUniformCommand, HANDLE_SCALED_UNIFORM)
RECEIVE_AS_ANY(TranslateInLineCommand, HANDLE_TRANSLATE_IN_LINE)
RECEIVE_AS_ANY(TranslateInPlaneCommand, HANDLE_TRANSLATE_IN_PLANE)

DraggerTransformCallback::DraggerTransformCallback(osg::MatrixTransform* transform, int handleCommandMask)
    : _handleCommandMask(handleCommandMask), _transform(transform)
{}

bool DraggerTransformCallback::receiveIf(HandleCommandMask kind, const MotionCommand& command)
{
    return (_handleCommandMask & kind) != 0 && receive(command);
}

bool DraggerTransformCallback::receive(const MotionCommand& command)
{
    osg::MatrixTransform* target = _transform.get();
    if (!target) return false;
    if (command.getStage() == MotionCommand::START)
    {
        _localToWorld = worldMatrixOf(*target);
        _worldToLocal = osg::Matrix::inverse(_localToWorld);
        _startMotionMatrix = target->getMatrix();
    }
    if (command.getStage() == MotionCommand::MOVE)
    {
        const osg::Matrix inWorld = command.getWorldToLocal() * command.getMotionMatrix() * command.getLocalToWorld();
        target->setMatrix(_localToWorld * inWorld * _worldToLocal * _startMotionMatrix);
    }
    return command.getStage() != MotionCommand::NONE;
}
} // namespace osgManipulator
