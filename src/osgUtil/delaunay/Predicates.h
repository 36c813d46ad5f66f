#pragma once

// Tests on the x and y of points, whose answers are exact for all finite floats.

#include <osg/Vec3>

namespace osgUtil::delaunay
{

/// 1 if a, b, c turn left, -1 if they turn right, and 0 if they are in line.
int turn(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c);

/// Whether d is strictly inside the circle through a, b, c, which turn left.
bool inCircle(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c, const osg::Vec3& d);

/// Whether the segments ab and cd meet in one point that is an end of neither.
inline bool cross(const osg::Vec3& a, const osg::Vec3& b, const osg::Vec3& c, const osg::Vec3& d)
{
    return turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
}

/// Orders by x and then y.
inline bool isBefore(const osg::Vec3& a, const osg::Vec3& b) { return a.x() != b.x() ? a.x() < b.x() : a.y() < b.y(); }

inline bool isAtSamePlace(const osg::Vec3& a, const osg::Vec3& b) { return a.x() == b.x() && a.y() == b.y(); }

} // namespace osgUtil::delaunay
