#include <osg/Plane>

namespace osg
{

namespace
{

/// Points on the plane count for neither side, and if there are no others the whole is below.
template<class Point> int sideOfPoints(const Plane& plane, const std::vector<Point>& points)
{
    bool above = false, below = false;
    for (const Point& point : points)
    {
        const auto height = plane.distance(point);
        above |= height > 0;
        below |= height < 0;
        if (above && below) return 0;
    }
    return above ? 1 : -1;
}

} // namespace

void Plane::set(const Vec3_type& v1, const Vec3_type& v2, const Vec3_type& v3)
{
    Vec3_type normal = (v2 - v1) ^ (v3 - v1);
    normal.normalize();
    set(normal, v1);
}

int Plane::intersect(const std::vector<Vec3f>& vertices) const { return sideOfPoints(*this, vertices); }
int Plane::intersect(const std::vector<Vec3d>& vertices) const { return sideOfPoints(*this, vertices); }

void Plane::transformProvidingInverse(const Matrix& inverse)
{
    const Vec4d moved = inverse * asVec4();
    set(moved * (1 / Vec3d(moved[0], moved[1], moved[2]).length()));
}

} // namespace osg
