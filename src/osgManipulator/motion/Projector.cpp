#include <osgManipulator/Projector>

#include "Ray.h"

#include <cmath>

namespace osgManipulator
{
namespace
{
/// With less than this for the squared sine between the view and a cylinder's axis, the cylinder is seen end on.
constexpr double endOnLimit = 0.1;

Ray worldRay(const PointerInfo& pointer)
{
    osg::Vec3d nearPoint, farPoint;
    pointer.getNearFarPoints(nearPoint, farPoint);
    return Ray::through(nearPoint, farPoint);
}

osg::Vec3d unit(osg::Vec3d vector)
{
    vector.normalize();
    return vector;
}

/// The eye direction is the normal of the screen, so it goes by the transpose.
osg::Vec3d localEyeDirection(const PointerInfo& pointer, const osg::Matrix& localToWorld)
{
    const osg::Vec3d& eye = pointer.getEyeDir();
    const double side = localToWorld.getTrans() * eye + localToWorld(3, 3) < 0 ? -1 : 1;
    return unit(osg::Matrix::transform3x3(localToWorld, eye) * side);
}

bool takePoint(const Ray& ray, std::optional<double> t, osg::Vec3d& point)
{
    if (t) point = ray.at(*t);
    return t.has_value();
}

osg::Quat turnBetween(const osg::Vec3d& from, const osg::Vec3d& to)
{
    osg::Quat turn;
    turn.makeRotate(from, to);
    return turn;
}

/// The angle from one vector to another, about the normal of their plane.
double angleAbout(const osg::Vec3d& normal, const osg::Vec3d& from, const osg::Vec3d& to)
{
    return std::atan2((from ^ to) * normal, from * to);
}
} // namespace

Projector::Projector() = default;

Projector::~Projector() = default;

void Projector::setLocalToWorld(const osg::Matrix& localToWorld)
{
    _worldToLocalDirty = true;
    _localToWorld = localToWorld;
}

const osg::Matrix& Projector::getWorldToLocal() const
{
    if (std::exchange(_worldToLocalDirty, false)) _worldToLocal = osg::Matrix::inverse(_localToWorld);
    return _worldToLocal;
}

LineProjector::LineProjector() : LineProjector({0, 0, 0}, {1, 0, 0}) {}

LineProjector::LineProjector(const osg::Vec3d& start, const osg::Vec3d& end) : _line(new osg::LineSegment(start, end))
{}

LineProjector::~LineProjector() = default;

bool LineProjector::project(const PointerInfo& pointer, osg::Vec3d& projectedPoint) const
{
    // Nearness is judged in the world, as an uneven scale would distort it.
    const Ray line = Ray::through(getLineStart(), getLineEnd());
    return takePoint(line, (line * getLocalToWorld()).nearestTo(worldRay(pointer)), projectedPoint);
}

PlaneProjector::PlaneProjector() = default;

PlaneProjector::PlaneProjector(const osg::Plane& plane) : _plane(plane) {}

PlaneProjector::~PlaneProjector() = default;

bool PlaneProjector::project(const PointerInfo& pointer, osg::Vec3d& projectedPoint) const
{
    const Ray ray = worldRay(pointer) * getWorldToLocal();
    return takePoint(ray, ray.meets(_plane), projectedPoint);
}

SphereProjector::SphereProjector() : SphereProjector(new osg::Sphere) {}

SphereProjector::SphereProjector(osg::Sphere* sphere) : _sphere(sphere) {}

SphereProjector::~SphereProjector() = default;

bool SphereProjector::project(const PointerInfo& pointer, osg::Vec3d& projectedPoint) const
{
    if (!_sphere || !_sphere->valid()) return false;
    const Ray ray = worldRay(pointer) * getWorldToLocal();
    const Ray centered{ray.origin - _sphere->getCenter(), ray.direction};
    return takePoint(ray, centered.crosses(_sphere->getRadius(), _front), projectedPoint);
}

bool SphereProjector::isPointInFront(const PointerInfo& pointer, const osg::Matrix& localToWorld) const
{
    return (pointer.getLocalIntersectPoint() - _sphere->getCenter()) * localEyeDirection(pointer, localToWorld) <= 0;
}

SpherePlaneProjector::SpherePlaneProjector() = default;

SpherePlaneProjector::SpherePlaneProjector(osg::Sphere* sphere) : SphereProjector(sphere) {}

SpherePlaneProjector::~SpherePlaneProjector() = default;

bool SpherePlaneProjector::project(const PointerInfo& pointer, osg::Vec3d& projectedPoint) const
{
    if (!_sphere || !_sphere->valid()) return false;
    const osg::Vec3d facing = localEyeDirection(pointer, getLocalToWorld());
    _plane.set(_front ? facing : -facing, osg::Vec3d(_sphere->getCenter()));
    _onSphere = SphereProjector::project(pointer, projectedPoint);
    const Ray ray = worldRay(pointer) * getWorldToLocal();
    return _onSphere || takePoint(ray, ray.meets(_plane), projectedPoint);
}

osg::Quat SpherePlaneProjector::getRotation(const osg::Vec3d& p1, bool p1OnSphere, const osg::Vec3d& p2,
                                            bool p2OnSphere, float radialFactor) const
{
    const osg::Vec3d from = p1 - _sphere->getCenter(), to = p2 - _sphere->getCenter();
    if (p1OnSphere && p2OnSphere && !_front) return turnBetween(to, from);
    if (p1OnSphere || p2OnSphere) return turnBetween(from, to);

    const osg::Vec3d normal(_plane[0], _plane[1], _plane[2]);
    const osg::Quat roll(angleAbout(normal, from, to), normal);
    // A jump of more than a radius comes from a plane that is seen edge on.
    const double outwards = (to.length() - from.length()) / _sphere->getRadius();
    return std::abs(outwards) > 1 ? roll : osg::Quat(radialFactor * outwards, from ^ normal) * roll;
}

CylinderProjector::CylinderProjector() : CylinderProjector(new osg::Cylinder) {}

CylinderProjector::CylinderProjector(osg::Cylinder* cylinder) { setCylinder(cylinder); }

CylinderProjector::~CylinderProjector() = default;

void CylinderProjector::setCylinder(osg::Cylinder* cylinder)
{
    _cylinder = cylinder;
    if (cylinder) _cylinderAxis = unit(cylinder->getRotation() * osg::Vec3d(0, 0, 1));
}

bool CylinderProjector::project(const PointerInfo& pointer, osg::Vec3d& projectedPoint) const
{
    if (!_cylinder) return false;
    const Ray ray = worldRay(pointer) * getWorldToLocal(), axis{_cylinder->getCenter(), _cylinderAxis};
    const Ray seenEndOn{axis.across(ray.origin - axis.origin), axis.across(ray.direction)};
    return takePoint(ray, seenEndOn.crosses(_cylinder->getRadius(), true), projectedPoint);
}

bool CylinderProjector::isPointInFront(const PointerInfo& pointer, const osg::Matrix& localToWorld) const
{
    const Ray axis{_cylinder->getCenter(), _cylinderAxis};
    return axis.across(pointer.getLocalIntersectPoint() - axis.origin) * localEyeDirection(pointer, localToWorld) >= 0;
}

CylinderPlaneProjector::CylinderPlaneProjector() = default;

CylinderPlaneProjector::CylinderPlaneProjector(osg::Cylinder* cylinder) : CylinderProjector(cylinder) {}

CylinderPlaneProjector::~CylinderPlaneProjector() = default;

bool CylinderPlaneProjector::project(const PointerInfo& pointer, osg::Vec3d& projectedPoint) const
{
    if (!_cylinder) return false;
    const Ray axis{_cylinder->getCenter(), _cylinderAxis};
    const osg::Vec3d sideways = axis.across(localEyeDirection(pointer, getLocalToWorld()));
    _parallelPlane = sideways.length2() >= endOnLimit;
    if (_parallelPlane)
    {
        const osg::Vec3d outwards = unit(_front ? sideways : -sideways);
        _planeLineStart = axis.origin + outwards * _cylinder->getRadius();
        _planeLineEnd = _planeLineStart + axis.direction;
        _plane.set(outwards, _planeLineStart);
    }
    else
        _plane.set(axis.direction, axis.origin);

    const Ray ray = worldRay(pointer) * getWorldToLocal();
    return takePoint(ray, ray.meets(_plane), projectedPoint);
}

osg::Quat CylinderPlaneProjector::getRotation(const osg::Vec3d& p1, const osg::Vec3d& p2) const
{
    const osg::Vec3d center = _cylinder->getCenter();
    if (!_parallelPlane) return {angleAbout(_cylinderAxis, p1 - center, p2 - center), _cylinderAxis};
    if (_cylinder->getRadius() == 0) return {};

    // The plane rolls the cylinder like a belt. The direction is judged by distance from where they touch.
    const Ray touching = Ray::through(_planeLineStart, _planeLineEnd);
    const osg::Vec3d from = touching.across(p1 - touching.origin), to = touching.across(p2 - touching.origin);
    const double travel = (to - from).length() * (to.length2() > from.length2() ? 1 : -1);
    return {travel / _cylinder->getRadius(), osg::Vec3d(_plane[0], _plane[1], _plane[2]) ^ from};
}
} // namespace osgManipulator
