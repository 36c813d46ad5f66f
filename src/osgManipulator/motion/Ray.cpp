#include "Ray.h"

#include <cmath>

namespace osgManipulator
{
namespace
{
/// Empty where the lines or planes behind the quotient are parallel.
std::optional<double> quotient(double dividend, double divisor)
{
    const double result = dividend / divisor;
    return std::isfinite(result) ? std::optional(result) : std::nullopt;
}
} // namespace

osg::Vec3d Ray::across(const osg::Vec3d& vector) const
{
    return vector - direction * quotient(vector * direction, direction.length2()).value_or(0);
}

std::optional<double> Ray::nearestTo(const Ray& other) const
{
    // Seen along the other line, that is a point.
    const osg::Vec3d heading = other.across(direction);
    if (heading.length2() <= 1e-24 * direction.length2()) return {};
    return quotient((other.origin - origin) * heading, heading.length2());
}

std::optional<double> Ray::meets(const osg::Plane& plane) const
{
    const osg::Vec3d normal(plane[0], plane[1], plane[2]);
    return quotient(-(normal * origin + plane[3]), normal * direction);
}

std::optional<double> Ray::crosses(double radius, bool entering) const
{
    const std::optional<double> nearest = quotient(-(origin * direction), direction.length2());
    if (!nearest) return {};
    const double halfChordSquared = radius * radius - at(*nearest).length2();
    if (halfChordSquared < 0) return {};
    return *nearest + std::sqrt(halfChordSquared / direction.length2()) * (entering ? -1 : 1);
}
} // namespace osgManipulator
