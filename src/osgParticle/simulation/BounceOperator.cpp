#include <osgParticle/BounceOperator>

#include "FlatDomains.h"

namespace osgParticle
{
BounceOperator::BounceOperator(const BounceOperator& other, const osg::CopyOp& copyop)
    : DomainOperator(other, copyop), _friction(other._friction), _resilience(other._resilience), _cutoff(other._cutoff)
{}

/// The unit vector points from the surface to the particle's side of it.
void BounceOperator::rebound(Particle& particle, const osg::Vec3& away) const
{
    const float across = particle.getVelocity() * away;
    const osg::Vec3 along = particle.getVelocity() - away * across;
    const float kept = along.length2() > _cutoff ? 1 - _friction : 1;
    particle.setVelocity(along * kept + away * (std::abs(across) * _resilience));
}

inline void BounceOperator::bounceOffFlat(const Domain& domain, Particle& particle, float dt) const
{
    const osg::Vec3 step = particle.getVelocity() * dt;
    const float before = domain.plane.distance(particle.getPosition());
    const float after = before + domain.plane.dotProductNormal(step);
    if (!(before * after < 0)) return;

    const osg::Vec3 hit = particle.getPosition() + step * (before / (before - after));
    if (domain.type != Domain::PLANE_DOMAIN && !isWithinOutline(domain, hit)) return;
    osg::Vec3 away = domain.plane.getNormal() * (before > 0 ? 1 : -1);
    away.normalize();
    rebound(particle, away);
}

void BounceOperator::handleTriangle(const Domain& domain, Particle* particle, double dt)
{
    bounceOffFlat(domain, *particle, float(dt));
}

void BounceOperator::handleRectangle(const Domain& domain, Particle* particle, double dt)
{
    bounceOffFlat(domain, *particle, float(dt));
}

void BounceOperator::handlePlane(const Domain& domain, Particle* particle, double dt)
{
    bounceOffFlat(domain, *particle, float(dt));
}

void BounceOperator::handleDisk(const Domain& domain, Particle* particle, double dt)
{
    bounceOffFlat(domain, *particle, float(dt));
}

void BounceOperator::handleSphere(const Domain& domain, Particle* particle, double dt)
{
    osg::Vec3 outwards = particle->getPosition() - domain.v1;
    const bool endsInside = (outwards + particle->getVelocity() * float(dt)).length() <= domain.r1;
    const bool isInside = outwards.normalize() <= domain.r1;
    if (isInside != endsInside) rebound(*particle, isInside ? -outwards : outwards);
}
} // namespace osgParticle
