#pragma once

#include <osg/Plane>

#include <optional>

namespace osgManipulator
{
/// An endless line. Points on it are origin + t * direction.
struct Ray
{
    osg::Vec3d origin, direction;

    static Ray through(const osg::Vec3d& first, const osg::Vec3d& second) { return {first, second - first}; }

    osg::Vec3d at(double t) const { return origin + direction * t; }
    Ray operator*(const osg::Matrix& matrix) const { return through(origin * matrix, at(1) * matrix); }

    /// The part of a vector that is at right angles to the line.
    osg::Vec3d across(const osg::Vec3d& vector) const;

    /// Each of these gives t, if there is an answer.
    std::optional<double> nearestTo(const Ray& other) const;
    std::optional<double> meets(const osg::Plane& plane) const;
    /// Where it comes within `radius` of the origin of coordinates, or where it leaves again.
    std::optional<double> crosses(double radius, bool entering) const;
};
} // namespace osgManipulator
