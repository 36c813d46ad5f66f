#include "Line.h"

#include <algorithm>

namespace osgUtil::intersect
{

bool Line::touches(const osg::BoundingSphere& sphere) const
{
    if (!sphere.valid()) return true;
    const osg::Vec3d center = sphere.center(), toCenter = center - start;

    // Bounds are rounded to single precision, so a vertex can lie just outside.
    const double size = sphere.radius() + std::abs(center.x()) + std::abs(center.y()) + std::abs(center.z());
    const double radius2 = osg::square(sphere.radius() + size * 2 * FLT_EPSILON), length2 = direction.length2();

    // Most spheres are beside the whole line, which takes no division to see.
    if ((toCenter ^ direction).length2() > radius2 * length2) return false;
    const double closest = length2 > 0 ? std::min(std::max(toCenter * direction / length2, 0.0), limit) : 0;
    return (toCenter - direction * closest).length2() <= radius2;
}

std::optional<std::array<double, 2>> Line::rangeAround(const osg::BoundingBox& box) const
{
    if (!box.valid() || !valid()) return std::nullopt;
    osg::BoundingBoxd padded(box);
    const double margin = padded.radius() * 1e-5 + (padded.center() - start).length() * 1e-9;
    padded._min -= osg::Vec3d(margin, margin, margin);
    padded._max += osg::Vec3d(margin, margin, margin);

    double from = 0, to = limit;
    if (!SlabTest(*this).narrow(padded, from, to)) return std::nullopt;
    return std::array{from, to};
}

} // namespace osgUtil::intersect
