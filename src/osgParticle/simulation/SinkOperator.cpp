#include <osgParticle/SinkOperator>

#include "FlatDomains.h"

namespace osgParticle
{
namespace
{
/// A flat shape has no thickness to catch anything in, so what lies behind it counts.
bool isBehind(const DomainOperator::Domain& domain, const osg::Vec3& point)
{
    constexpr float thickness = 1e-3f;
    return domain.plane.distance(point) <= thickness && isWithinOutline(domain, point);
}
} // namespace

SinkOperator::SinkOperator(const SinkOperator& other, const osg::CopyOp& copyop)
    : DomainOperator(other, copyop), _sinkTarget(other._sinkTarget), _sinkStrategy(other._sinkStrategy)
{}

void SinkOperator::beginOperate(Program* program)
{
    if (_sinkTarget == SINK_POSITION) DomainOperator::beginOperate(program);
}

const osg::Vec3& SinkOperator::getValue(Particle* particle)
{
    if (_sinkTarget == SINK_POSITION) return particle->getPosition();
    return _sinkTarget == SINK_VELOCITY ? particle->getVelocity() : particle->getAngularVelocity();
}

void SinkOperator::kill(Particle* particle, bool isInside)
{
    if (_sinkStrategy == (isInside ? SINK_INSIDE : SINK_OUTSIDE)) particle->kill();
}

void SinkOperator::handlePoint(const Domain& domain, Particle* particle, double)
{
    kill(particle, getValue(particle) == domain.v1);
}

void SinkOperator::handleLineSegment(const Domain& domain, Particle* particle, double)
{
    // On the segment, going by way of the point is no detour.
    constexpr float rounding = 1e-6f;
    const osg::Vec3& point = getValue(particle);
    kill(particle, (point - domain.v1).length() + (point - domain.v2).length() <= domain.r1 * (1 + rounding));
}

void SinkOperator::handleTriangle(const Domain& domain, Particle* particle, double)
{
    kill(particle, isBehind(domain, getValue(particle)));
}

void SinkOperator::handleRectangle(const Domain& domain, Particle* particle, double)
{
    kill(particle, isBehind(domain, getValue(particle)));
}

void SinkOperator::handlePlane(const Domain& domain, Particle* particle, double)
{
    kill(particle, domain.plane.distance(getValue(particle)) >= 0);
}

void SinkOperator::handleSphere(const Domain& domain, Particle* particle, double)
{
    kill(particle, (getValue(particle) - domain.v1).length() <= domain.r1);
}

void SinkOperator::handleBox(const Domain& domain, Particle* particle, double)
{
    kill(particle, osg::BoundingBox(domain.v1, domain.v2).contains(getValue(particle)));
}

void SinkOperator::handleDisk(const Domain& domain, Particle* particle, double)
{
    kill(particle, isBehind(domain, getValue(particle)));
}
} // namespace osgParticle
