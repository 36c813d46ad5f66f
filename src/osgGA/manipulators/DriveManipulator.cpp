#include <osgGA/DriveManipulator>

#include "Pointer.h"
#include "Pose.h"
#include "Surface.h"

#include <osg/os_utils>

#include <utility>

namespace osgGA
{
namespace
{

osg::Vec3d onSideOf(const osg::Vec3d& up, const osg::Vec3d& normal) { return normal * up < 0 ? -normal : normal; }

void centerSteering(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    us.requestWarpPointer(middleOf(ea).x(), middleOf(ea).y());
}

} // namespace

DriveManipulator::DriveManipulator()
{
    osg::getEnvVar("OSG_DRIVE_MANIPULATOR_HEIGHT", _height);
    _buffer = 2.5 * _height;
}

DriveManipulator::~DriveManipulator() = default;

void DriveManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    _pitch = 0;
    _rotation = matrix.getRotate();
    _eye = matrix.getTrans();
}

void DriveManipulator::setByInverseMatrix(const osg::Matrixd& matrix) { setByMatrix(osg::Matrixd::inverse(matrix)); }

osg::Matrixd DriveManipulator::getMatrix() const
{
    return cameraToWorld(_eye, osg::Quat(_pitch, cameraRight) * _rotation);
}
osg::Matrixd DriveManipulator::getInverseMatrix() const
{
    return worldToCamera(_eye, osg::Quat(_pitch, cameraRight) * _rotation);
}

void DriveManipulator::computePosition(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up)
{
    _rotation = rotationThatLooks(center - eye, up, _rotation);
    _eye = eye;
}

void DriveManipulator::setNode(osg::Node* node)
{
    _node = node;
    if (node && node->getBound().valid()) _modelScale = node->getBound().radius();
    if (_autoComputeHomePosition) computeHomePosition();
}

void DriveManipulator::computeHomePosition()
{
    if (!getNode()) return;
    if (const auto ground = groundInTheMiddle(*this))
    {
        const osg::CoordinateFrame frame = getCoordinateFrame(ground->point);
        const osg::Vec3d eye = ground->point + getUpVector(frame) * _height;
        const osg::Vec3d up = onSideOf(getUpVector(frame), ground->normal);
        return setHomePosition(eye, eye + (up ^ getSideVector(frame)), up, _autoComputeHomePosition);
    }
    // With nothing to stand on, the drive starts outside the scene and faces it.
    const osg::BoundingSphere& bound = getNode()->getBound();
    const osg::Vec3d north(0, 1, 0), eye = osg::Vec3d(bound.center()) - north * (2.0 * std::abs(bound.radius()));
    setHomePosition(eye, eye + north, {0, 0, 1}, _autoComputeHomePosition);
}

void DriveManipulator::home(double)
{
    if (_autoComputeHomePosition) computeHomePosition();
    flushMouseEventStack();
    _velocity = _pitch = 0;
    computePosition(_homeEye, _homeCenter, _homeUp);
}

void DriveManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    home(ea.getTime());
    centerSteering(ea, us);
    us.requestContinuousUpdate(false);
    us.requestRedraw();
}

void DriveManipulator::init(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    _velocity = 0;
    flushMouseEventStack();
    us.requestContinuousUpdate(false);
    if (ea.getEventType() == GUIEventAdapter::RESIZE) return;

    const osg::Vec3d up = localUpAt(*this, _eye), eye = _eye;
    if (!settleOnGround(eye, eye - up * _modelScale, up)) settleOnGround(eye, eye + up * _modelScale, up);
    centerSteering(ea, us);
}

void DriveManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding("Drive: Space", "Go back to the home position");
    usage.addKeyboardMouseBinding("Drive: q", "The pointer's height sets the speed");
    usage.addKeyboardMouseBinding("Drive: a", "The buttons set the speed (the default)");
    usage.addKeyboardMouseBinding("Drive: Up", "Look up");
    usage.addKeyboardMouseBinding("Drive: Down", "Look down");
}

bool DriveManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const GUIEventAdapter::EventType type = ea.getEventType();
    if (type == GUIEventAdapter::RESIZE)
    {
        us.requestRedraw();
        init(ea, us);
        return true;
    }
    const bool isFrame = type == GUIEventAdapter::FRAME;
    if (!isFrame && ea.getHandled()) return false;
    if (type == GUIEventAdapter::KEYDOWN || type == GUIEventAdapter::KEYUP) return handleKey(ea, us);

    const bool isPointer =
        type & (GUIEventAdapter::PUSH | GUIEventAdapter::RELEASE | GUIEventAdapter::DRAG | GUIEventAdapter::MOVE);
    if (!isPointer && !isFrame) return false;
    if (isPointer) us.requestContinuousUpdate(true);
    addMouseEvent(ea);
    if (calcMovement()) us.requestRedraw();
    return isPointer;
}

bool DriveManipulator::handleKey(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const bool down = ea.getEventType() == GUIEventAdapter::KEYDOWN;
    const int key = ea.getKey();
    if (key == GUIEventAdapter::KEY_Up || key == GUIEventAdapter::KEY_KP_Up || key == '9')
        _pitchUpKeyPressed = down;
    else if (key == GUIEventAdapter::KEY_Down || key == GUIEventAdapter::KEY_KP_Down || key == '6')
        _pitchDownKeyPressed = down;
    else if (down && (key == 'q' || key == 'a'))
        _speedMode = key == 'q' ? USE_MOUSE_Y_FOR_SPEED : USE_MOUSE_BUTTONS_FOR_SPEED;
    else if (down && key == GUIEventAdapter::KEY_Space)
        home(ea, us);
    else
        return false;
    return true;
}

void DriveManipulator::flushMouseEventStack() { _ga_t0 = _ga_t1 = nullptr; }
void DriveManipulator::addMouseEvent(const GUIEventAdapter& ea) { _ga_t1 = std::exchange(_ga_t0, &ea); }

bool DriveManipulator::calcMovement()
{
    if (!_ga_t0 || !_ga_t1) return false;
    const double seconds = secondsBetween(*_ga_t1, *_ga_t0);
    changeSpeed(seconds);

    constexpr double tiltRate = 0.5;
    _pitch += (int(_pitchUpKeyPressed) - int(_pitchDownKeyPressed)) * tiltRate * seconds;
    _rotation = osg::Quat(-_ga_t0->getXnormalized() * fullSteeringRate * seconds, cameraUp) * _rotation;
    if (const double distance = _velocity * seconds; distance != 0) advance(distance);
    return true;
}

void DriveManipulator::changeSpeed(double seconds)
{
    const double gain = 10 * _height * seconds;
    if (_speedMode == USE_MOUSE_Y_FOR_SPEED)
        _velocity = _ga_t0->getYnormalized() * _height;
    else if (buttonOf(*_ga_t1) == GUIEventAdapter::LEFT_MOUSE_BUTTON)
        _velocity += gain;
    else if (buttonOf(*_ga_t1) == GUIEventAdapter::RIGHT_MOUSE_BUTTON)
        _velocity -= gain;
    else if (buttonOf(*_ga_t1) == GUIEventAdapter::MIDDLE_MOUSE_BUTTON)
        _velocity = 0;
}

void DriveManipulator::advance(double distance)
{
    const osg::Vec3d travel = _rotation * cameraForward * std::copysign(1.0, distance), up = _rotation * cameraUp;
    double length = std::abs(distance);
    if (const auto wall = firstSurfaceBetween(*this, _eye, _eye + travel * (length + _buffer)))
    {
        length = (wall->point - _eye).length() - _buffer;
        _velocity = 0;
    }
    _eye += travel * length;

    // The ground is sought under the wheels first, and after a cliff straight down.
    const osg::Vec3d eye = _eye, underWheels = eye - up * (5 * _height);
    if (!settleOnGround(eye, underWheels, up))
        settleOnGround(underWheels, underWheels - localUpAt(*this, eye) * (2 * _modelScale), up);
}

bool DriveManipulator::settleOnGround(const osg::Vec3d& from, const osg::Vec3d& to, const osg::Vec3d& up)
{
    osg::Vec3d ground, normal;
    if (!intersect(from, to, ground, normal)) return false;
    normal = onSideOf(up, normal);
    const osg::Vec3d eye = ground + normal * _height;
    computePosition(eye, eye + (normal ^ (_rotation * cameraRight)), normal);
    return true;
}

bool DriveManipulator::intersect(const osg::Vec3d& start, const osg::Vec3d& end, osg::Vec3d& intersection,
                                 osg::Vec3d& normal) const
{
    const auto hit = firstSurfaceBetween(*this, start, end);
    if (!hit) return false;
    intersection = hit->point;
    normal = hit->normal;
    return true;
}

} // namespace osgGA
