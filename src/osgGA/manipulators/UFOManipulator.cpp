#include <osgGA/UFOManipulator>

#include "Pose.h"
#include "Surface.h"

namespace osgGA
{
namespace
{

/// What is left after one frame of a movement whose modifier key has been let go.
constexpr double coasting = 0.98;

void slowDown(double& rate, double factor, double epsilon) { rate = std::abs(rate) > epsilon ? rate * factor : 0; }

bool isShiftKey(int key) { return key == GUIEventAdapter::KEY_Shift_L || key == GUIEventAdapter::KEY_Shift_R; }
bool isCtrlKey(int key) { return key == GUIEventAdapter::KEY_Control_L || key == GUIEventAdapter::KEY_Control_R; }

} // namespace

UFOManipulator::UFOManipulator() = default;
UFOManipulator::~UFOManipulator() = default;

const char* UFOManipulator::className() const { return "UFO"; }

osg::Vec3d UFOManipulator::localUp() const { return localUpAt(*this, _position); }

void UFOManipulator::updateMatrices()
{
    const osg::Quat rotation = rotationThatLooks(_direction, localUp(), _matrix.getRotate());
    _matrix = cameraToWorld(_position, rotation);
    _inverseMatrix = worldToCamera(_position, rotation);
    _offset = osg::Matrixd(osg::Quat(_yawOffset, cameraUp) * osg::Quat(_pitchOffset, cameraRight));
}

void UFOManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    _stop();
    _pitchOffset = _yawOffset = _pitchOffsetRate = _yawOffsetRate = 0;
    _matrix = matrix;
    _position = matrix.getTrans();
    _direction = matrix.getRotate() * cameraForward;
    updateMatrices();
}

void UFOManipulator::setByInverseMatrix(const osg::Matrixd& matrix) { setByMatrix(osg::Matrixd::inverse(matrix)); }

osg::Matrixd UFOManipulator::getMatrix() const { return osg::Matrixd::inverse(UFOManipulator::getInverseMatrix()); }
osg::Matrixd UFOManipulator::getInverseMatrix() const { return _inverseMatrix * _offset; }

void UFOManipulator::getCurrentPositionAsLookAt(osg::Vec3d& eye, osg::Vec3d& center, osg::Vec3d& up)
{
    up = localUp();
    center = _position + _direction;
    eye = _position;
}

void UFOManipulator::setNode(osg::Node* node)
{
    _node = node;
    home(0.0);
}

void UFOManipulator::computeHomePosition()
{
    if (!getNode()) return;
    const auto ground = groundInTheMiddle(*this);
    const osg::Vec3d base = ground ? ground->point : osg::Vec3d(getNode()->getBound().center());
    const osg::CoordinateFrame frame = getCoordinateFrame(base);
    const osg::Vec3d eye = base + getUpVector(frame) * (1.25 * _minHeightAboveGround);
    setHomePosition(eye, eye + getFrontVector(frame), getUpVector(frame), _autoComputeHomePosition);
}

void UFOManipulator::home(double)
{
    if (_autoComputeHomePosition) computeHomePosition();
    UFOManipulator::setByMatrix(cameraToWorld(_homeEye, rotationThatLooks(_homeCenter - _homeEye, _homeUp, {})));
}

void UFOManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    home(ea.getTime());
    us.requestContinuousUpdate(false);
    us.requestRedraw();
}

void UFOManipulator::init(const GUIEventAdapter&, GUIActionAdapter&)
{
    _stop();
    _t0 = 0;
}

void UFOManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding("UFO: Up, Down", "Speed up forwards or backwards");
    usage.addKeyboardMouseBinding("UFO: Left, Right", "Turn");
    usage.addKeyboardMouseBinding("UFO: Shift and arrows", "Move up, down and sideways");
    usage.addKeyboardMouseBinding("UFO: Ctrl and arrows", "Look around");
    usage.addKeyboardMouseBinding("UFO: Ctrl and Return", "Look ahead again");
    usage.addKeyboardMouseBinding("UFO: Space", "Brake; with Shift, stop at once");
    usage.addKeyboardMouseBinding("UFO: H", "Go back to the home position");
}

bool UFOManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const GUIEventAdapter::EventType type = ea.getEventType();
    if (type == GUIEventAdapter::FRAME) _frame(ea, us);
    if (type == GUIEventAdapter::KEYDOWN && !ea.getHandled()) _keyDown(ea, us);
    // Even a handled release has to be seen, or a modifier would stay down.
    if (type == GUIEventAdapter::KEYUP) _keyUp(ea, us);
    return false;
}

void UFOManipulator::_keyDown(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const int key = ea.getKey();
    _shift |= isShiftKey(key);
    _ctrl |= isCtrlKey(key);
    if (key == 'H') home(ea, us);
    if (key == GUIEventAdapter::KEY_Space) _shift ? _stop() : brake();
    if (key == GUIEventAdapter::KEY_Return && _ctrl) _straightenOffset = true;

    const int up = int(key == GUIEventAdapter::KEY_Up) - int(key == GUIEventAdapter::KEY_Down);
    const int right = int(key == GUIEventAdapter::KEY_Right) - int(key == GUIEventAdapter::KEY_Left);
    if (up == 0 && right == 0) return;
    if (_ctrl)
    {
        _pitchOffsetRate -= up * _viewOffsetDelta;
        _yawOffsetRate += right * _viewOffsetDelta;
        _decelerateOffsetRate = _straightenOffset = false;
    }
    else if (_shift)
    {
        _upSpeed += up * _speedAccelerationFactor;
        _sideSpeed += right * _speedAccelerationFactor;
        _decelerateUpSideRate = false;
    }
    else
    {
        _forwardSpeed += up * _speedAccelerationFactor;
        _directionRotationRate -= right * _directionRotationAcceleration;
    }
}

void UFOManipulator::_keyUp(const GUIEventAdapter& ea, GUIActionAdapter&)
{
    if (isShiftKey(ea.getKey())) _shift = false;
    if (isCtrlKey(ea.getKey())) _ctrl = false;
    _decelerateUpSideRate |= !_shift;
    _decelerateOffsetRate |= !_ctrl;
}

void UFOManipulator::_stop() { _forwardSpeed = _sideSpeed = _upSpeed = _directionRotationRate = 0; }

void UFOManipulator::brake()
{
    for (double* speed : {&_forwardSpeed, &_sideSpeed, &_upSpeed})
        slowDown(*speed, _speedDecelerationFactor, _speedEpsilon);
    slowDown(_directionRotationRate, _directionRotationDeceleration, _directionRotationEpsilon);
}

bool UFOManipulator::isMoving() const
{
    return _forwardSpeed != 0 || _sideSpeed != 0 || _upSpeed != 0 || _directionRotationRate != 0 ||
           _pitchOffsetRate != 0 || _yawOffsetRate != 0 || _straightenOffset;
}

void UFOManipulator::_frame(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    _dt = _t0 == 0 ? 0 : std::max(ea.getTime() - _t0, 0.0);
    _t0 = ea.getTime();
    if (isMoving()) us.requestRedraw();

    const osg::Vec3d up = localUp();
    _direction = osg::Quat(_directionRotationRate, up) * _direction;
    _position += (_direction * _forwardSpeed + (_direction ^ up) * _sideSpeed + up * _upSpeed) * _dt;
    _adjustPosition();
    turnView();
    updateMatrices();

    if (!_decelerateUpSideRate) return;
    slowDown(_upSpeed, coasting, _speedEpsilon / 100);
    slowDown(_sideSpeed, coasting, _speedEpsilon / 100);
}

void UFOManipulator::turnView()
{
    if (_straightenOffset)
    {
        _pitchOffsetRate = _yawOffsetRate = 0;
        for (double* angle : {&_pitchOffset, &_yawOffset}) slowDown(*angle, coasting, _viewOffsetDelta);
        _straightenOffset = _pitchOffset != 0 || _yawOffset != 0;
    }
    _pitchOffset = std::remainder(_pitchOffset + _pitchOffsetRate * _dt, 2 * osg::PI);
    _yawOffset = std::remainder(_yawOffset + _yawOffsetRate * _dt, 2 * osg::PI);
    if (!_decelerateOffsetRate) return;
    for (double* rate : {&_pitchOffsetRate, &_yawOffsetRate}) slowDown(*rate, coasting, _directionRotationEpsilon);
}

void UFOManipulator::_adjustPosition()
{
    const auto keepGap = [this](const osg::Vec3d& gap) {
        osg::Vec3d surface;
        const bool tooNear = intersect(_position, _position + gap, surface);
        if (tooNear) _position = surface - gap;
        return tooNear;
    };
    if (_forwardSpeed != 0 && keepGap(_direction * std::copysign(_minDistanceInFront, _forwardSpeed))) _stop();
    keepGap(localUp() * -_minHeightAboveGround);
}

bool UFOManipulator::intersect(const osg::Vec3d& start, const osg::Vec3d& end, osg::Vec3d& intersection) const
{
    const auto hit = firstSurfaceBetween(*this, start, end);
    if (hit) intersection = hit->point;
    return hit.has_value();
}

} // namespace osgGA
