#include "osg/culling/PolygonClipping.h"

#include <cmath>

namespace osg
{

double volumeBehindOutline(const ConvexOutline& outline, const Matrix& projection)
{
    const Matrix toEye = Matrix::inverse(projection);
    const auto front = [&](std::size_t i) { return outline[i] * toEye; };
    const auto back = [&](std::size_t i) { return Vec3d(outline[i].x(), outline[i].y(), 1) * toEye; };
    const auto tetrahedron = [](const Vec3d& a, const Vec3d& b, const Vec3d& c, const Vec3d& d) {
        return std::abs(((b - a) ^ (c - a)) * (d - a)) / 6;
    };

    // Each triangle of a fan sweeps a prism, which is three tetrahedra.
    double volume = 0;
    for (std::size_t i = 1; i + 1 < outline.size(); ++i)
        volume += tetrahedron(front(0), front(i), front(i + 1), back(0)) +
                  tetrahedron(front(i), front(i + 1), back(0), back(i)) +
                  tetrahedron(front(i + 1), back(0), back(i), back(i + 1));
    return volume;
}

} // namespace osg
