#include <osgGA/OrbitManipulator>

#include "Pointer.h"
#include "Pose.h"

#include <algorithm>
#include <cmath>

namespace osgGA
{

int OrbitManipulator::_minimumDistanceFlagIndex = allocateRelativeFlag();

OrbitManipulator::OrbitManipulator(int flags) : StandardManipulator(flags)
{
    setRelativeFlag(_minimumDistanceFlagIndex, true);
    if (flags & SET_CENTER_ON_WHEEL_FORWARD_MOVEMENT) StandardManipulator::setAnimationTime(0.2);
}

OrbitManipulator::OrbitManipulator(const OrbitManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), StandardManipulator(other, copyOp),
      _center(other._center), _rotation(other._rotation), _distance(other._distance),
      _trackballSize(other._trackballSize), _wheelZoomFactor(other._wheelZoomFactor),
      _minimumDistance(other._minimumDistance)
{
    StandardManipulator::setAnimationTime(other.getAnimationTime());
}

void OrbitManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    OrbitManipulator::setTransformation(matrix.getTrans(), matrix.getRotate());
}

void OrbitManipulator::setByInverseMatrix(const osg::Matrixd& matrix) { setByMatrix(osg::Matrixd::inverse(matrix)); }

void OrbitManipulator::setTransformation(const osg::Vec3d& eye, const osg::Quat& rotation)
{
    _rotation = rotation;
    _center = eye - eyeFromCenter();
    if (_verticalAxisFixed) fixVerticalAxis(_center, _rotation, true);
}

void OrbitManipulator::setTransformation(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up)
{
    _center = center;
    _distance = (eye - center).length();
    _rotation = rotationThatLooks(center - eye, up, _rotation);
    if (_verticalAxisFixed) fixVerticalAxis(_center, _rotation, true);
}

osg::Matrixd OrbitManipulator::getMatrix() const { return cameraToWorld(_center + eyeFromCenter(), _rotation); }

osg::Matrixd OrbitManipulator::getInverseMatrix() const { return worldToCamera(_center + eyeFromCenter(), _rotation); }

void OrbitManipulator::getTransformation(osg::Vec3d& eye, osg::Quat& rotation) const
{
    rotation = _rotation;
    eye = _center + eyeFromCenter();
}

void OrbitManipulator::getTransformation(osg::Vec3d& eye, osg::Vec3d& center, osg::Vec3d& up) const
{
    eye = _center + eyeFromCenter();
    up = _rotation * osg::Vec3d(0, 1, 0);
    center = _center;
}

osg::Vec3d OrbitManipulator::localEyeDirection() const
{
    return osg::Matrixd::transform3x3(getCoordinateFrame(_center), _rotation * osg::Vec3d(0, 0, 1));
}

void OrbitManipulator::setHeadingAndElevation(double heading, double elevation)
{
    _rotation = osg::Quat(osg::PI_2 - elevation, osg::Vec3d(1, 0, 0)) * osg::Quat(heading, osg::Vec3d(0, 0, 1)) *
                getCoordinateFrame(_center).getRotate();
}

void OrbitManipulator::setHeading(double azimuth) { setHeadingAndElevation(azimuth, -getElevation()); }

void OrbitManipulator::setElevation(double elevation) { setHeadingAndElevation(getHeading(), elevation); }

double OrbitManipulator::getHeading() const
{
    const osg::Vec3d toEye = localEyeDirection();
    if (std::hypot(toEye.x(), toEye.y()) > 1e-9) return std::atan2(toEye.x(), -toEye.y());

    // Over a pole, only the camera's right-hand side tells the heading.
    const osg::Vec3d right = osg::Matrixd::transform3x3(getCoordinateFrame(_center), _rotation * osg::Vec3d(1, 0, 0));
    return std::atan2(right.y(), right.x());
}

double OrbitManipulator::getElevation() const { return -std::asin(std::clamp(localEyeDirection().z(), -1.0, 1.0)); }

void OrbitManipulator::setTrackballSize(const double& size) { _trackballSize = std::clamp(size, 0.1, 1.0); }

void OrbitManipulator::setMinimumDistance(const double& distance, bool relativeToModelSize)
{
    setRelativeFlag(_minimumDistanceFlagIndex, relativeToModelSize);
    _minimumDistance = distance;
}

double OrbitManipulator::getMinimumDistance(bool* relativeToModelSize) const
{
    if (relativeToModelSize) *relativeToModelSize = getRelativeFlag(_minimumDistanceFlagIndex);
    return _minimumDistance;
}

osgUtil::SceneView::FusionDistanceMode OrbitManipulator::getFusionDistanceMode() const
{
    return osgUtil::SceneView::USE_FUSION_DISTANCE_VALUE;
}

bool OrbitManipulator::handleMouseWheel(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const int notches = notchesTowardsUser(ea);
    if (notches == 0) return false;

    const double step = -notches * _wheelZoomFactor;
    if (step < 0 && (_flags & SET_CENTER_ON_WHEEL_FORWARD_MOVEMENT) && !isAnimating())
        getAnimationTime() > 0 ? startAnimationByMousePointerIntersection(ea, us)
                               : setCenterByMousePointerIntersection(ea, us);

    zoomModel(float(step));
    us.requestContinuousUpdate(_thrown || isAnimating());
    us.requestRedraw();
    return true;
}

bool OrbitManipulator::performMovementLeftMouseButton(const double seconds, const double dx, const double dy)
{
    const float scale = getThrowScale(seconds);
    if (_verticalAxisFixed)
        rotateWithFixedVertical(float(dx * scale), float(dy * scale));
    else
    {
        const GUIEventAdapter &now = *_ga_t0, &before = *_ga_t1;
        rotateTrackball(now.getXnormalized(), now.getYnormalized(), before.getXnormalized(), before.getYnormalized(),
                        scale);
    }
    return true;
}

bool OrbitManipulator::performMovementMiddleMouseButton(const double seconds, const double dx, const double dy)
{
    const osg::Vec2d shift = panFor({dx, dy}, _distance) * getThrowScale(seconds);
    panModel(float(shift.x()), float(shift.y()));
    return true;
}

bool OrbitManipulator::performMovementRightMouseButton(const double seconds, double, const double dy)
{
    zoomModel(float(getThrowScale(seconds) * dy));
    return true;
}

bool OrbitManipulator::performMouseDeltaMovement(const float dx, const float dy)
{
    _verticalAxisFixed ? rotateWithFixedVertical(dx, dy) : rotateTrackball(0, 0, dx, dy, 1);
    return true;
}

void OrbitManipulator::applyAnimationStep(const double progress, const double previousProgress)
{
    const auto* animation = dynamic_cast<const OrbitAnimationData*>(_animationData.get());
    if (!animation) return;
    osg::Vec3d eye, center, up;
    getTransformation(eye, center, up);
    setTransformation(eye, center + animation->_movement * (progress - previousProgress), up);
}

bool OrbitManipulator::startAnimationByMousePointerIntersection(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    auto* animation = dynamic_cast<OrbitAnimationData*>(_animationData.get());
    osg::Vec3d eye, center, up;
    getTransformation(eye, center, up);
    if (!animation || !setCenterByMousePointerIntersection(ea, us)) return false;

    // The jump only served to find the goal.
    animation->start(_center - center, ea.getTime());
    setTransformation(eye, center, up);
    return true;
}

void OrbitManipulator::rotateTrackball(const float px0, const float py0, const float px1, const float py1,
                                       const float scale)
{
    osg::Vec3d axis;
    float angle = 0;
    trackball(axis, angle, px1, py1, px0, py0);
    _rotation *= osg::Quat(angle * scale, axis);
}

void OrbitManipulator::rotateWithFixedVertical(const float dx, const float dy)
{
    rotateYawPitch(_rotation, dx, dy, getUpVector(getCoordinateFrame(_center)));
}

void OrbitManipulator::rotateWithFixedVertical(const float dx, const float dy, const osg::Vec3f& up)
{
    rotateYawPitch(_rotation, dx, dy, up);
}

void OrbitManipulator::panModel(const float dx, const float dy, const float dz)
{
    _center += _rotation * osg::Vec3d(dx, dy, dz);
}

void OrbitManipulator::zoomModel(const float dy, bool pushForwardIfNeeded)
{
    const double closest = _minimumDistance * (getRelativeFlag(_minimumDistanceFlagIndex) ? _modelSize : 1.0);
    const double wanted = _distance * (1.0 + dy);
    if (wanted > closest || dy > 0)
        _distance = wanted;
    else if (pushForwardIfNeeded)
        _center += eyeFromCenter() * dy;
    else
        _distance = closest;
}

void OrbitManipulator::trackball(osg::Vec3d& axis, float& angle, float p1x, float p1y, float p2x, float p2y)
{
    const auto onBall = [this](float x, float y) {
        return osg::Vec3d(x, y, tb_project_to_sphere(float(_trackballSize), x, y));
    };
    const osg::Vec3d from = onBall(p1x, p1y), to = onBall(p2x, p2y);
    // The camera turns against the ball.
    axis = _rotation * (to ^ from);
    axis.normalize();
    angle = float(std::asin(std::min((to - from).length() / (2 * _trackballSize), 1.0)));
}

float OrbitManipulator::tb_project_to_sphere(float r, float x, float y)
{
    // Bell's trackball: a sphere near the middle, joined smoothly to a hyperbolic sheet that never ends.
    const float offCenter2 = x * x + y * y, joint2 = r * r / 2;
    return offCenter2 < joint2 ? std::sqrt(r * r - offCenter2) : joint2 / std::sqrt(offCenter2);
}

void OrbitManipulator::OrbitAnimationData::start(const osg::Vec3d& movement, const double startTime)
{
    _movement = movement;
    AnimationData::start(startTime);
}

} // namespace osgGA
