#include <osgManipulator/Constraint>

#include "Placement.h"

#include <osgManipulator/Command>

#include <cmath>

#define CONSTRAIN_AS_ANY(Command)                                                                                      \
    bool Constraint::constrain(Command& command) const { return constrain(static_cast<MotionCommand&>(command)); }

namespace osgManipulator
{
namespace
{
osg::Vec3d wholeSteps(osg::Vec3d offset, const osg::Vec3d& spacing)
{
    for (int axis = 0; axis < 3; ++axis)
        offset[axis] = spacing[axis] != 0 ? std::floor(offset[axis] / spacing[axis] + 0.5) * spacing[axis] : 0;
    return offset;
}
} // namespace

Constraint::Constraint() = default;

Constraint::Constraint(osg::Node& refNode) : _refNode(&refNode) {}

Constraint::~Constraint() = default;

bool Constraint::constrain(MotionCommand&) const { return false; }

CONSTRAIN_AS_ANY(Rotate3DCommand)
CONSTRAIN_AS_ANY(Scale1DCommand)
CONSTRAIN_AS_ANY(Scale2DCommand)
CONSTRAIN_AS_ANY(ScaleUniformCommand)
CONSTRAIN_AS_ANY(TranslateInLineCommand)
CONSTRAIN_AS_ANY(TranslateInPlaneCommand)

void Constraint::computeLocalToWorldAndWorldToLocal() const
{
    _localToWorld = _refNode.valid() ? worldMatrixOf(*_refNode) : osg::Matrix();
    _worldToLocal = osg::Matrix::inverse(_localToWorld);
}

GridConstraint::GridConstraint(osg::Node& refNode, const osg::Vec3d& origin, const osg::Vec3d& spacing)
    : Constraint(refNode), _origin(origin), _spacing(spacing)
{}

GridConstraint::~GridConstraint() = default;

// The grid stays where it was at the start, even if its node is among what is dragged.
bool GridConstraint::follow(const MotionCommand& command) const
{
    if (command.getStage() == MotionCommand::START) computeLocalToWorldAndWorldToLocal();
    return command.getStage() != MotionCommand::FINISH;
}

osg::Matrix GridConstraint::gridToLocal(const MotionCommand& command) const
{
    return getLocalToWorld() * command.getWorldToLocal();
}

osg::Matrix GridConstraint::localToGrid(const MotionCommand& command) const
{
    return command.getLocalToWorld() * getWorldToLocal();
}

// A handle can move only along the dragger's own axes, so the steps are taken along those.
osg::Vec3d GridConstraint::snapHandle(const MotionCommand& command, const osg::Vec3d& handle) const
{
    const osg::Vec3d origin = _origin * gridToLocal(command);
    const osg::Vec3d spacing = osg::Matrix::transform3x3(_spacing, gridToLocal(command));
    return origin + wholeSteps(handle * command.getMotionMatrix() - origin, spacing);
}

bool GridConstraint::constrain(TranslateInLineCommand& command) const
{
    if (!follow(command)) return true;
    const osg::Vec3d moved = (command.getLineStart() + command.getTranslation()) * localToGrid(command);
    command.setTranslation((_origin + wholeSteps(moved - _origin, _spacing)) * gridToLocal(command) -
                           command.getLineStart());
    return true;
}

bool GridConstraint::constrain(TranslateInPlaneCommand& command) const
{
    if (!follow(command)) return true;
    const osg::Vec3d move = osg::Matrix::transform3x3(command.getTranslation(), localToGrid(command));
    command.setTranslation(osg::Matrix::transform3x3(wholeSteps(move, _spacing), gridToLocal(command)));
    return true;
}

bool GridConstraint::constrain(Scale1DCommand& command) const
{
    if (!follow(command)) return true;
    const double from = command.getReferencePoint(), to = snapHandle(command, {from, 0, 0}).x();
    command.setScale(scaleBetween(from, to, command.getScaleCenter(), command.getMinScale()));
    return true;
}

bool GridConstraint::constrain(Scale2DCommand& command) const
{
    if (!follow(command)) return true;
    const osg::Vec2d from = command.getReferencePoint(), center = command.getScaleCenter(),
                     least = command.getMinScale();
    const osg::Vec3d to = snapHandle(command, inXZ(from));
    command.setScale(
        {scaleBetween(from.x(), to.x(), center.x(), least.x()), scaleBetween(from.y(), to.z(), center.y(), least.y())});
    return true;
}

bool GridConstraint::constrain(ScaleUniformCommand&) const { return false; }
} // namespace osgManipulator
