#include <osgGA/FirstPersonManipulator>

#include "Pointer.h"
#include "Pose.h"

namespace osgGA
{

int FirstPersonManipulator::_accelerationFlagIndex = allocateRelativeFlag();
int FirstPersonManipulator::_maxVelocityFlagIndex = allocateRelativeFlag();
int FirstPersonManipulator::_wheelMovementFlagIndex = allocateRelativeFlag();

FirstPersonManipulator::FirstPersonManipulator(int flags) : StandardManipulator(flags)
{
    for (const int index : {_accelerationFlagIndex, _maxVelocityFlagIndex, _wheelMovementFlagIndex})
        setRelativeFlag(index, true);
    if (flags & SET_CENTER_ON_WHEEL_FORWARD_MOVEMENT) StandardManipulator::setAnimationTime(0.2);
}

FirstPersonManipulator::FirstPersonManipulator(const FirstPersonManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), StandardManipulator(other, copyOp), _eye(other._eye),
      _rotation(other._rotation), _velocity(other._velocity), _acceleration(other._acceleration),
      _maxVelocity(other._maxVelocity), _wheelMovement(other._wheelMovement)
{
    StandardManipulator::setAnimationTime(other.getAnimationTime());
}

void FirstPersonManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    FirstPersonManipulator::setTransformation(matrix.getTrans(), matrix.getRotate());
}

void FirstPersonManipulator::setByInverseMatrix(const osg::Matrixd& matrix)
{
    setByMatrix(osg::Matrixd::inverse(matrix));
}

osg::Matrixd FirstPersonManipulator::getMatrix() const { return cameraToWorld(_eye, _rotation); }
osg::Matrixd FirstPersonManipulator::getInverseMatrix() const { return worldToCamera(_eye, _rotation); }

void FirstPersonManipulator::setTransformation(const osg::Vec3d& eye, const osg::Quat& rotation)
{
    _rotation = rotation;
    _eye = eye;
    if (_verticalAxisFixed) fixVerticalAxis(_rotation, localUpAt(*this, eye), true);
}

void FirstPersonManipulator::setTransformation(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up)
{
    FirstPersonManipulator::setTransformation(eye, rotationThatLooks(center - eye, up, _rotation));
}

void FirstPersonManipulator::getTransformation(osg::Vec3d& eye, osg::Quat& rotation) const
{
    rotation = _rotation;
    eye = _eye;
}

void FirstPersonManipulator::getTransformation(osg::Vec3d& eye, osg::Vec3d& center, osg::Vec3d& up) const
{
    eye = _eye;
    center = _eye + _rotation * cameraForward;
    up = _rotation * cameraUp;
}

void FirstPersonManipulator::setVelocity(const double& velocity) { _velocity = velocity; }

void FirstPersonManipulator::setAcceleration(const double& value, bool relative)
{
    setRelativeFlag(_accelerationFlagIndex, relative);
    _acceleration = value;
}

double FirstPersonManipulator::getAcceleration(bool* relative) const
{
    if (relative) *relative = getRelativeFlag(_accelerationFlagIndex);
    return _acceleration;
}

void FirstPersonManipulator::setMaxVelocity(const double& value, bool relative)
{
    setRelativeFlag(_maxVelocityFlagIndex, relative);
    _maxVelocity = value;
}

double FirstPersonManipulator::getMaxVelocity(bool* relative) const
{
    if (relative) *relative = getRelativeFlag(_maxVelocityFlagIndex);
    return _maxVelocity;
}

void FirstPersonManipulator::setWheelMovement(const double& value, bool relative)
{
    setRelativeFlag(_wheelMovementFlagIndex, relative);
    _wheelMovement = value;
}

double FirstPersonManipulator::getWheelMovement(bool* relative) const
{
    if (relative) *relative = getRelativeFlag(_wheelMovementFlagIndex);
    return _wheelMovement;
}

void FirstPersonManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    _velocity = 0;
    StandardManipulator::home(ea, us);
}

void FirstPersonManipulator::home(double currentTime)
{
    _velocity = 0;
    StandardManipulator::home(currentTime);
}

void FirstPersonManipulator::init(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    _velocity = 0;
    StandardManipulator::init(ea, us);
}

bool FirstPersonManipulator::handleMouseWheel(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const int notches = notchesTowardsUser(ea);
    if (notches == 0) return false;

    const double step = notches * _wheelMovement * (getRelativeFlag(_wheelMovementFlagIndex) ? _modelSize : 1.0);
    if (step > 0 && (_flags & SET_CENTER_ON_WHEEL_FORWARD_MOVEMENT) && !isAnimating())
        getAnimationTime() > 0 ? startAnimationByMousePointerIntersection(ea, us)
                               : setCenterByMousePointerIntersection(ea, us);

    // While the camera is still turning to a point, the step already goes towards it.
    const auto* turn = isAnimating() ? dynamic_cast<const FirstPersonAnimationData*>(_animationData.get()) : nullptr;
    moveForward(turn ? turn->_targetRot : _rotation, step);
    us.requestContinuousUpdate(_thrown || isAnimating());
    us.requestRedraw();
    return true;
}

void FirstPersonManipulator::look(double yaw, double pitch)
{
    rotateYawPitch(_rotation, yaw, pitch, localUpAt(*this, _eye));
}

bool FirstPersonManipulator::performMovementLeftMouseButton(const double seconds, const double dx, const double dy)
{
    look(dx * getThrowScale(seconds), dy * getThrowScale(seconds));
    return true;
}

bool FirstPersonManipulator::performMouseDeltaMovement(const float dx, const float dy)
{
    _verticalAxisFixed ? look(dx, dy) : rotateYawPitch(_rotation, dx, dy);
    return true;
}

void FirstPersonManipulator::applyAnimationStep(const double progress, double)
{
    const auto* turn = dynamic_cast<const FirstPersonAnimationData*>(_animationData.get());
    if (!turn) return;
    osg::Quat between;
    between.slerp(progress, turn->_startRot, turn->_targetRot);
    FirstPersonManipulator::setTransformation(_eye, between);
}

bool FirstPersonManipulator::startAnimationByMousePointerIntersection(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    auto* turn = dynamic_cast<FirstPersonAnimationData*>(_animationData.get());
    const osg::Quat before = _rotation;
    if (!turn || !setCenterByMousePointerIntersection(ea, us)) return false;

    // The jump only served to find the goal.
    turn->start(before, _rotation, ea.getTime());
    _rotation = before;
    return true;
}

void FirstPersonManipulator::moveForward(const double distance) { moveForward(_rotation, distance); }
void FirstPersonManipulator::moveRight(const double distance) { _eye += _rotation * cameraRight * distance; }
void FirstPersonManipulator::moveUp(const double distance) { _eye += _rotation * cameraUp * distance; }

void FirstPersonManipulator::moveForward(const osg::Quat& rotation, const double distance)
{
    _eye += rotation * cameraForward * distance;
}

void FirstPersonManipulator::FirstPersonAnimationData::start(const osg::Quat& from, const osg::Quat& to,
                                                             const double startTime)
{
    _targetRot = to;
    _startRot = from;
    AnimationData::start(startTime);
}

} // namespace osgGA
