#include <osgParticle/BounceOperator>

#include "FlatDomains.h"

#include <span>

namespace osgParticle
{
namespace
{
bool isFlat(const DomainOperator::Domain& domain)
{
    using enum DomainOperator::Domain::Type;
    return domain.type == PLANE_DOMAIN || domain.type == TRI_DOMAIN || domain.type == RECT_DOMAIN ||
           domain.type == DISK_DOMAIN;
}

/// Has the plane in floats, as the particles are.
class FlatSurface
{
public:
    explicit FlatSurface(const DomainOperator::Domain& domain)
        : _domain(domain), _normal(domain.plane.getNormal()), _offset(float(domain.plane[3]))
    {}

    bool isHitBy(const Particle& particle, float dt) const
    {
        const float before = heightOf(particle);
        const float after = before + particle.getVelocity() * _normal * dt;
        if (!(before * after < 0)) return false;
        const osg::Vec3 hit = particle.getPosition() + particle.getVelocity() * (dt * before / (before - after));
        return _domain.type == DomainOperator::Domain::PLANE_DOMAIN || isWithinOutline(_domain, hit);
    }

    osg::Vec3 awayTo(const Particle& particle) const
    {
        return _normal / std::copysign(_normal.length(), heightOf(particle));
    }

private:
    float heightOf(const Particle& particle) const { return particle.getPosition() * _normal + _offset; }

    const DomainOperator::Domain& _domain;
    osg::Vec3 _normal;
    float _offset;
};
} // namespace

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

void BounceOperator::bounceOffFlat(const Domain& domain, Particle& particle, float dt) const
{
    if (const FlatSurface surface(domain); surface.isHitBy(particle, dt)) rebound(particle, surface.awayTo(particle));
}

void BounceOperator::operateOnBlock(Particle* first, std::size_t count, double dt)
{
    const std::span block(first, count);
    if (!std::ranges::all_of(_domains, isFlat))
    {
        for (Particle& particle : block)
            if (particle.isAlive()) operate(&particle, dt);
        return;
    }
    for (const Domain& domain : _domains)
    {
        const FlatSurface surface(domain);
        for (Particle& particle : block)
            if (particle.isAlive() && surface.isHitBy(particle, float(dt))) rebound(particle, surface.awayTo(particle));
    }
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
