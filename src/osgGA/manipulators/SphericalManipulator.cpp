#include <osgGA/SphericalManipulator>

#include "Pointer.h"
#include "Pose.h"

#include <utility>

namespace osgGA
{
namespace
{

constexpr double fullTurn = 2 * osg::PI;

double angleAboutMiddle(const GUIEventAdapter& event)
{
    const osg::Vec2f offset = osg::Vec2f(event.getX(), event.getY()) - middleOf(event);
    const bool yUp = event.getMouseYOrientation() == GUIEventAdapter::Y_INCREASING_UPWARDS;
    return std::atan2(yUp ? offset.y() : -offset.y(), offset.x());
}

} // namespace

SphericalManipulator::SphericalManipulator() = default;
SphericalManipulator::~SphericalManipulator() = default;

osg::Quat SphericalManipulator::rotation() const
{
    return osg::Quat(osg::PI_2 - _elevation, osg::X_AXIS) * osg::Quat(osg::PI_2 + _heading, osg::Z_AXIS);
}

void SphericalManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    const osg::Quat turn = matrix.getRotate();
    const osg::Vec3d back = -(turn * cameraForward), right = turn * cameraRight;
    _center = matrix.getTrans() - back * _distance;

    // Over a pole, only the camera's right-hand side tells the heading.
    const double level = std::hypot(back.x(), back.y());
    _heading = level > 1e-9 ? std::atan2(back.y(), back.x()) : std::atan2(-right.x(), right.y());
    if (_rotationMode != MAP) _elevation = std::atan2(back.z(), level);
}

void SphericalManipulator::setByInverseMatrix(const osg::Matrixd& matrix)
{
    setByMatrix(osg::Matrixd::inverse(matrix));
}

osg::Matrixd SphericalManipulator::getMatrix() const
{
    return cameraToWorld(_center - rotation() * cameraForward * _distance, rotation());
}

osg::Matrixd SphericalManipulator::getInverseMatrix() const
{
    return worldToCamera(_center - rotation() * cameraForward * _distance, rotation());
}

osgUtil::SceneView::FusionDistanceMode SphericalManipulator::getFusionDistanceMode() const
{
    return osgUtil::SceneView::USE_FUSION_DISTANCE_VALUE;
}

bool SphericalManipulator::setDistance(double distance)
{
    if (distance > 0) _distance = distance;
    return distance > 0;
}

void SphericalManipulator::setRotationMode(RotationMode mode)
{
    if (mode == MAP) _elevation = osg::PI_2;
    _rotationMode = mode;
}

void SphericalManipulator::setNode(osg::Node* node)
{
    _node = node;
    if (node) _modelScale = node->getBound().radius();
    if (_autoComputeHomePosition) computeHomePosition();
}

void SphericalManipulator::computeViewPosition(const osg::BoundingSphere& bound, double& scale, double& distance,
                                               osg::Vec3d& center)
{
    center = bound.center();
    scale = bound.radius();
    distance = scale > 0 ? 3.5 * scale : 1;
}

void SphericalManipulator::zoomOn(const osg::BoundingSphere& bound)
{
    _thrown = false;
    computeViewPosition(bound, _modelScale, _distance, _center);
}

void SphericalManipulator::computeHomePosition()
{
    if (!getNode()) return;
    osg::Vec3d center;
    computeViewPosition(getNode()->getBound(), _modelScale, _homeDistance, center);
    setHomePosition(center - osg::Vec3d(0, _homeDistance, 0), center, {0, 0, 1}, _autoComputeHomePosition);
}

void SphericalManipulator::home(double)
{
    if (_autoComputeHomePosition) computeHomePosition();
    _thrown = false;
    flushMouseEventStack();

    const osg::Vec3d toEye = _homeEye - _homeCenter;
    if (setDistance(toEye.length())) _homeDistance = _distance;
    _center = _homeCenter;
    _heading = std::fmod(std::atan2(toEye.y(), toEye.x()) + fullTurn, fullTurn);
    _elevation = _rotationMode == MAP ? osg::PI_2 : std::atan2(toEye.z(), std::hypot(toEye.x(), toEye.y()));
}

void SphericalManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    home(ea.getTime());
    us.requestContinuousUpdate(false);
    us.requestRedraw();
}

void SphericalManipulator::init(const GUIEventAdapter&, GUIActionAdapter&) { flushMouseEventStack(); }

void SphericalManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    usage.addKeyboardMouseBinding("Spherical: Space", "Go back to the home position");
}

bool SphericalManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const GUIEventAdapter::EventType type = ea.getEventType();
    if (type == GUIEventAdapter::FRAME)
    {
        _delta_frame_time = ea.getTime() - std::exchange(_last_frame_time, ea.getTime());
        if (_thrown && calcMovement()) us.requestRedraw();
        return false;
    }
    if (ea.getHandled()) return false;
    if (type == GUIEventAdapter::SCROLL) return handleWheel(ea, us);
    if (type & (GUIEventAdapter::PUSH | GUIEventAdapter::DRAG | GUIEventAdapter::RELEASE)) return handlePointer(ea, us);

    const bool isHomeKey = type == GUIEventAdapter::KEYDOWN && ea.getKey() == GUIEventAdapter::KEY_Space;
    if (isHomeKey) home(ea, us);
    return isHomeKey;
}

bool SphericalManipulator::handleWheel(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const double change = -notchesTowardsUser(ea) * _zoomDelta;
    if (change == 0) return false;
    zoom(change);
    us.requestRedraw();
    return true;
}

bool SphericalManipulator::handlePointer(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const GUIEventAdapter::EventType type = ea.getEventType();
    const bool throws =
        type == GUIEventAdapter::RELEASE && _allowThrow && letsGoWithoutPause(ea, _ga_t0.get()) && isMouseMoving();
    // In a throw the last two drag events stay, and each frame repeats the step between them.
    if (!throws && type != GUIEventAdapter::DRAG) flushMouseEventStack();
    if (!throws) addMouseEvent(ea);

    _thrown = false;
    const bool moved = calcMovement();
    _thrown = throws && moved;
    us.requestContinuousUpdate(_thrown);
    if (moved) us.requestRedraw();
    return true;
}

void SphericalManipulator::flushMouseEventStack() { _ga_t0 = _ga_t1 = nullptr; }
void SphericalManipulator::addMouseEvent(const GUIEventAdapter& ea) { _ga_t1 = std::exchange(_ga_t0, &ea); }
bool SphericalManipulator::isMouseMoving() { return isFastEnoughToThrow(_ga_t1.get(), _ga_t0.get()); }

bool SphericalManipulator::calcMovement()
{
    if (!_ga_t0 || !_ga_t1) return false;
    // A throw keeps its speed whatever the frame rate.
    const double seconds = secondsBetween(*_ga_t1, *_ga_t0);
    const double share = !_thrown ? 1 : seconds > 0 ? _delta_frame_time / seconds : 0;
    const osg::Vec2d drag = dragBetween(*_ga_t1, *_ga_t0) * share;
    if (drag.length2() == 0) return false;

    switch (buttonOf(*_ga_t1))
    {
    case GUIEventAdapter::LEFT_MOUSE_BUTTON: turn(share); return true;
    case GUIEventAdapter::RIGHT_MOUSE_BUTTON: zoom(drag.y()); return true;
    case GUIEventAdapter::MIDDLE_MOUSE_BUTTON:
        _center += rotation() * osg::Vec3d(panFor(drag, _distance), 0);
        return true;
    default: return false;
    }
}

void SphericalManipulator::turn(double share)
{
    const osg::Vec2d drag = dragBetween(*_ga_t1, *_ga_t0) * share;
    if (_rotationMode == MAP)
        _heading -= std::remainder(angleAboutMiddle(*_ga_t0) - angleAboutMiddle(*_ga_t1), fullTurn) * share;
    else if (_rotationMode != ELEVATION)
        _heading -= drag.x() * osg::PI_2;
    _heading -= fullTurn * std::floor(_heading / fullTurn);

    if (_rotationMode == ELEVATION || _rotationMode == ELEVATION_HEADING)
        _elevation = std::clamp(_elevation - drag.y() * osg::PI_4, -osg::PI_2, osg::PI_2);
}

void SphericalManipulator::zoom(double change)
{
    const double wanted = _distance * (1 + change);
    if (change > 0 || wanted > std::max(_modelScale * _minimumZoomScale, 0.0))
        _distance = wanted;
    else
        _center += rotation() * cameraForward * (_distance - wanted);
}

} // namespace osgGA
