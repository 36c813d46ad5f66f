#pragma once

#include <osgParticle/DomainOperator>

namespace osgParticle
{
/// Whether the point lies straight above or below a triangle or rectangle. For a disk, only its distance counts.
inline bool isWithinOutline(const DomainOperator::Domain& domain, const osg::Vec3& point)
{
    using Domain = DomainOperator::Domain;
    const osg::Vec3 offset = point - domain.v1;
    if (domain.type == Domain::DISK_DOMAIN) return offset.length() <= domain.r1 && offset.length() >= domain.r2;
    const float u = offset * domain.s1, v = offset * domain.s2;
    return u >= 0 && v >= 0 && (domain.type == Domain::TRI_DOMAIN ? u + v : std::max(u, v)) <= 1;
}
} // namespace osgParticle
