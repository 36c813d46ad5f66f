#include <osg/PositionAttitudeTransform>

#include "Placement.h"

namespace osg
{

PositionAttitudeTransform::PositionAttitudeTransform() = default;

PositionAttitudeTransform::PositionAttitudeTransform(const PositionAttitudeTransform& other, const CopyOp& copyop)
    : Transform(other, copyop), _position(other._position), _attitude(other._attitude), _scale(other._scale),
      _pivotPoint(other._pivotPoint)
{}

PositionAttitudeTransform::~PositionAttitudeTransform() = default;

void PositionAttitudeTransform::setPosition(const Vec3d& position)
{
    _position = position;
    notePlacement();
}

void PositionAttitudeTransform::setAttitude(const Quat& attitude)
{
    _attitude = attitude;
    notePlacement();
}

void PositionAttitudeTransform::setScale(const Vec3d& scale)
{
    _scale = scale;
    notePlacement();
}

void PositionAttitudeTransform::setPivotPoint(const Vec3d& pivot)
{
    _pivotPoint = pivot;
    notePlacement();
}

bool PositionAttitudeTransform::computeLocalToWorldMatrix(Matrix& matrix, NodeVisitor*) const
{
    return nodes::enterFrame(*this, nodes::Placement{_position, _attitude, _scale, _pivotPoint}.matrix(), matrix);
}

bool PositionAttitudeTransform::computeWorldToLocalMatrix(Matrix& matrix, NodeVisitor*) const
{
    const nodes::Placement placement{_position, _attitude, _scale, _pivotPoint};
    return placement.isInvertible() && nodes::enterInverseFrame(*this, placement.inverse(), matrix);
}

} // namespace osg
