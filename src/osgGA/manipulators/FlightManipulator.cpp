#include <osgGA/FlightManipulator>

#include "Pointer.h"
#include "Pose.h"

namespace osgGA
{

FlightManipulator::FlightManipulator(int flags) : FirstPersonManipulator(flags) {}

FlightManipulator::FlightManipulator(const FlightManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), FirstPersonManipulator(other, copyOp),
      _yawMode(other._yawMode)
{}

// The pointer is the joystick, so it has to start in the middle.

void FlightManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    centerMousePointer(ea, us);
    FirstPersonManipulator::home(ea, us);
}

void FlightManipulator::init(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    centerMousePointer(ea, us);
    FirstPersonManipulator::init(ea, us);
}

void FlightManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    FirstPersonManipulator::getUsage(usage);
    usage.addKeyboardMouseBinding(getManipulatorName() + ": q", "Banking also turns (the default)");
    usage.addKeyboardMouseBinding(getManipulatorName() + ": a", "Banking does not turn");
}

bool FlightManipulator::handleFrame(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    // Frames carry the pointer's state too, and so keep the craft going.
    addMouseEvent(ea);
    const bool moved = performMovement();
    if (moved) us.requestRedraw();
    return false;
}

bool FlightManipulator::handleMouseMove(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    return flightHandleEvent(ea, us);
}
bool FlightManipulator::handleMouseDrag(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    return flightHandleEvent(ea, us);
}
bool FlightManipulator::handleMousePush(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    return flightHandleEvent(ea, us);
}
bool FlightManipulator::handleMouseRelease(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    return flightHandleEvent(ea, us);
}

bool FlightManipulator::flightHandleEvent(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    us.requestContinuousUpdate(true);
    FlightManipulator::handleFrame(ea, us);
    return true;
}

bool FlightManipulator::handleKeyDown(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    if (ea.getKey() != 'q' && ea.getKey() != 'a') return FirstPersonManipulator::handleKeyDown(ea, us);
    setYawControlMode(ea.getKey() == 'q' ? YAW_AUTOMATICALLY_WHEN_BANKED : NO_AUTOMATIC_YAW);
    return true;
}

bool FlightManipulator::performMovement()
{
    if (!_ga_t0 || !_ga_t1) return false;
    const double seconds = secondsBetween(*_ga_t1, *_ga_t0);
    const int button = buttonOf(*_ga_t1);
    if (button == GUIEventAdapter::LEFT_MOUSE_BUTTON) performMovementLeftMouseButton(seconds, 0, 0);
    if (button == GUIEventAdapter::MIDDLE_MOUSE_BUTTON) performMovementMiddleMouseButton(seconds, 0, 0);
    if (button == GUIEventAdapter::RIGHT_MOUSE_BUTTON) performMovementRightMouseButton(seconds, 0, 0);
    fly(seconds);
    return true;
}

void FlightManipulator::fly(double seconds)
{
    const osg::Vec3d localUp = localUpAt(*this, _eye);
    const double bank = -std::asin(std::clamp((_rotation * cameraRight) * localUp, -1.0, 1.0));
    moveForward(_velocity * seconds);

    // As with a joystick, pushing the pointer up lowers the nose.
    const osg::Vec2d stick =
        osg::Vec2d(_ga_t0->getXnormalized(), _ga_t0->getYnormalized()) * fullSteeringRate * seconds;
    _rotation = osg::Quat(-stick.y(), cameraRight) * osg::Quat(stick.x(), cameraForward) * _rotation;
    if (_yawMode == YAW_AUTOMATICALLY_WHEN_BANKED) _rotation *= osg::Quat(-bank * seconds, localUp);
}

// Speed grows in proportion to itself, so that a few seconds reach a useful one in a scene of any size.

bool FlightManipulator::performMovementLeftMouseButton(const double seconds, double, double)
{
    _velocity = _velocity * (1 + seconds) + _acceleration * seconds;
    return true;
}

bool FlightManipulator::performMovementRightMouseButton(const double seconds, double, double)
{
    _velocity = _velocity * (1 - seconds) - _acceleration * seconds;
    return true;
}

bool FlightManipulator::performMovementMiddleMouseButton(double, double, double)
{
    _velocity = 0;
    return true;
}

} // namespace osgGA
