#include <osg/AutoTransform>

#include "Facing.h"
#include "Placement.h"
#include "osg/context/ParallelWork.h"
#include <osg/CullStack>

namespace osg
{

namespace
{

/// How far a value is past a limit, with the corner at the limit rounded into a parabola over the width either side.
double smoothExcess(double excess, double width)
{
    if (excess <= -width) return 0;
    return excess >= width ? excess : square(excess + width) / (4 * width);
}

} // namespace

AutoTransform::AutoTransform() = default;

AutoTransform::AutoTransform(const AutoTransform& other, const CopyOp& copyop)
    : Transform(other, copyop), _position(other._position), _pivotPoint(other._pivotPoint), _rotation(other._rotation),
      _scale(other._scale), _autoRotateMode(other._autoRotateMode), _autoScaleToScreen(other._autoScaleToScreen),
      _axis(other._axis), _normal(other._normal), _minimumScale(other._minimumScale),
      _maximumScale(other._maximumScale), _autoScaleTransitionWidthRatio(other._autoScaleTransitionWidthRatio),
      _autoUpdateEyeMovementTolerance(other._autoUpdateEyeMovementTolerance)
{}

AutoTransform::~AutoTransform() = default;

void AutoTransform::setPosition(const Vec3d& position)
{
    _position = position;
    dirtyBound();
}

void AutoTransform::setPivotPoint(const Vec3d& pivot)
{
    _pivotPoint = pivot;
    dirtyBound();
}

void AutoTransform::setRotation(const Quat& rotation)
{
    _rotation = rotation;
    dirtyBound();
}

void AutoTransform::setScale(const Vec3d& scale)
{
    for (int i = 0; i < 3; ++i) _scale[i] = clampBetween(scale[i], _minimumScale, _maximumScale);
    dirtyBound();
}

void AutoTransform::setAxis(const Vec3& axis) { _axis = nodes::unitVector(axis); }
void AutoTransform::setNormal(const Vec3& normal) { _normal = nodes::unitVector(normal); }

void AutoTransform::setAutoScaleToScreen(bool enabled)
{
    _autoScaleToScreen = enabled;
    if (enabled) setCullingActive(false);
}

double AutoTransform::scaleFor(const CullStack& view) const
{
    // A sphere of this radius is about one unit across, by the measure that pixelSize() uses.
    constexpr float unitRadius = 0.48f;
    double scale = 1.0 / view.pixelSize(_position, unitRadius);

    // Applications also write FLT_MAX for no limit.
    const bool hasMaximum = _maximumScale < FLT_MAX;
    const double span = hasMaximum ? _maximumScale - _minimumScale : _minimumScale;
    const double width = maximum(span * _autoScaleTransitionWidthRatio, 0.0);
    if (_minimumScale > 0) scale = _minimumScale + smoothExcess(scale - _minimumScale, width);
    if (hasMaximum && scale > _maximumScale - width) scale = _maximumScale - smoothExcess(_maximumScale - scale, width);
    return clampBetween(scale, _minimumScale, _maximumScale);
}

Quat AutoTransform::rotationFor(const CullStack& view) const
{
    if (_autoRotateMode == ROTATE_TO_SCREEN)
    {
        Vec3d translation, scale;
        Quat toEye, scaleOrientation;
        view.getModelViewMatrix()->decompose(translation, toEye, scale, scaleOrientation);
        return toEye.conj();
    }

    const Vec3d toEye = Vec3d(view.getEyeLocal()) - _position;
    if (_autoRotateMode == ROTATE_TO_CAMERA) return nodes::turnZToEye(toEye, view.getUpLocal()).getRotate();
    return nodes::turnAboutAxis(_axis, _normal, toEye).getRotate();
}

Matrixd AutoTransform::computeMatrix(const NodeVisitor* visitor) const
{
    const auto lock = ParallelWork::lockSharedData();
    nodes::Placement placement{_position, _rotation, _scale, _pivotPoint};
    if (const CullStack* view = visitor ? visitor->asCullStack() : nullptr)
    {
        if (_autoScaleToScreen) _scale = placement.scale = Vec3d(1, 1, 1) * scaleFor(*view);
        if (_autoRotateMode != NO_ROTATION) _rotation = placement.attitude = rotationFor(*view);
    }
    return placement.matrix();
}

bool AutoTransform::computeLocalToWorldMatrix(Matrix& matrix, NodeVisitor* visitor) const
{
    return nodes::enterFrame(*this, computeMatrix(visitor), matrix);
}

bool AutoTransform::computeWorldToLocalMatrix(Matrix& matrix, NodeVisitor* visitor) const
{
    Matrix inverse;
    return inverse.invert(computeMatrix(visitor)) && nodes::enterInverseFrame(*this, inverse, matrix);
}

} // namespace osg
