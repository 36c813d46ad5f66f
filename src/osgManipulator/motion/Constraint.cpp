#include <osgManipulator/Constraint>

#include "Placement.h"

#include <osgManipulator/Command>

#include <cmath>

#define CONSTRAIN_AS_ANY(Command)                                                                                      \
    bool Constraint::constrain(Command& command) const { return constrain(static_cast<MotionCommand&>(command)); }

namespace osgManipulator
{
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
osg::Vec3d GridConstraint::snapped(const MotionCommand& command, const osg::Vec3d& point) const
{
    if (command.getStage() == MotionCommand::START) computeLocalToWorldAndWorldToLocal();
    if (command.getStage() == MotionCommand::FINISH) return point;

    osg::Vec3d offset = point * command.getLocalToWorld() * getWorldToLocal() - _origin;
    for (int axis = 0; axis < 3; ++axis)
        offset[axis] = _spacing[axis] != 0 ? std::floor(offset[axis] / _spacing[axis] + 0.5) * _spacing[axis] : 0;
    return (_origin + offset) * getLocalToWorld() * command.getWorldToLocal();
}

bool GridConstraint::constrain(TranslateInLineCommand& command) const
{
    const osg::Vec3d from = command.getLineStart();
    command.setTranslation(snapped(command, from + command.getTranslation()) - from);
    return true;
}

bool GridConstraint::constrain(TranslateInPlaneCommand& command) const
{
    const osg::Vec3d from = command.getReferencePoint();
    command.setTranslation(snapped(command, from + command.getTranslation()) - from);
    return true;
}

bool GridConstraint::constrain(Scale1DCommand& command) const
{
    const double from = command.getReferencePoint();
    const osg::Vec3d to = snapped(command, osg::Vec3d(from, 0, 0) * command.getMotionMatrix());
    command.setScale(scaleBetween(from, to.x(), command.getScaleCenter(), command.getMinScale()));
    return true;
}

bool GridConstraint::constrain(Scale2DCommand& command) const
{
    const osg::Vec2d from = command.getReferencePoint(), center = command.getScaleCenter(), least = command.getMinScale();
    const osg::Vec3d to = snapped(command, inXZ(from) * command.getMotionMatrix());
    command.setScale({scaleBetween(from.x(), to.x(), center.x(), least.x()),
                      scaleBetween(from.y(), to.z(), center.y(), least.y())});
    return true;
}

bool GridConstraint::constrain(ScaleUniformCommand&) const { return false; }
} // namespace osgManipulator
