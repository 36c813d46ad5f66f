// The operators that need no domain.
#include <osgParticle/AccelOperator>
#include <osgParticle/AngularAccelOperator>
#include <osgParticle/AngularDampingOperator>
#include <osgParticle/DampingOperator>
#include <osgParticle/ExplosionOperator>
#include <osgParticle/FluidFrictionOperator>
#include <osgParticle/ForceOperator>
#include <osgParticle/OrbitOperator>

#include "Fluids.h"

namespace osgParticle
{
namespace
{
osg::Vec3 placedDirection(Program& program, const osg::Vec3& direction)
{
    return program.getReferenceFrame() == Program::RELATIVE_RF ? program.rotateLocalToWorld(direction) : direction;
}

osg::Vec3 placedPoint(Program& program, const osg::Vec3& point)
{
    return program.getReferenceFrame() == Program::RELATIVE_RF ? program.transformLocalToWorld(point) : point;
}

/// Along the offset, by the inverse of its softened square. Nothing at the centre, which has no direction.
osg::Vec3 inverseSquare(const osg::Vec3& offset, float distance, float epsilon)
{
    return distance > 0 ? offset / (distance * (distance * distance + epsilon)) : osg::Vec3();
}
} // namespace

Operator::Operator(const Operator& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _enabled(other._enabled)
{}

void Operator::operateParticles(ParticleSystem* system, double dt)
{
    // Particles that the operator itself creates wait for the next frame.
    for (int i = 0, count = system->numParticles(); i < count && _enabled; ++i)
        if (Particle* particle = system->getParticle(i); particle->isAlive()) operate(particle, dt);
}

AccelOperator::AccelOperator(const AccelOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _acceleration(other._acceleration)
{}

void AccelOperator::beginOperate(Program* program) { _placed = placedDirection(*program, _acceleration); }

AngularAccelOperator::AngularAccelOperator(const AngularAccelOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _acceleration(other._acceleration)
{}

void AngularAccelOperator::beginOperate(Program* program) { _placed = placedDirection(*program, _acceleration); }

void AngularAccelOperator::operate(Particle* particle, double dt) { particle->addAngularVelocity(_placed * float(dt)); }

ForceOperator::ForceOperator(const ForceOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _force(other._force)
{}

void ForceOperator::beginOperate(Program* program) { _placed = placedDirection(*program, _force); }

void ForceOperator::operate(Particle* particle, double dt)
{
    particle->addVelocity(_placed * (float(dt) * particle->getMassInv()));
}

DampingOperator::DampingOperator(const DampingOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), Damping(other)
{}

void DampingOperator::operate(Particle* particle, double dt)
{
    particle->setVelocity(damped(particle->getVelocity(), float(dt)));
}

AngularDampingOperator::AngularDampingOperator(const AngularDampingOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), Damping(other)
{}

void AngularDampingOperator::operate(Particle* particle, double dt)
{
    particle->setAngularVelocity(damped(particle->getAngularVelocity(), float(dt)));
}

FluidFrictionOperator::FluidFrictionOperator() { setFluidToAir(); }

FluidFrictionOperator::FluidFrictionOperator(const FluidFrictionOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _density(other._density), _viscosity(other._viscosity),
      _overrideRadius(other._overrideRadius), _wind(other._wind)
{}

void FluidFrictionOperator::setFluidToAir()
{
    _density = air.density;
    _viscosity = air.viscosity;
}

void FluidFrictionOperator::setFluidToWater()
{
    _density = water.density;
    _viscosity = water.viscosity;
}

void FluidFrictionOperator::operate(Particle* particle, double dt)
{
    const float radius = _overrideRadius > 0 ? _overrideRadius : particle->getRadius();
    const osg::Vec3 throughFluid = particle->getVelocity() - _wind;
    const float resistance =
        radius * (viscousDrag * _viscosity + pressureDrag * _density * radius * throughFluid.length());
    particle->addVelocity(throughFluid * -std::min(resistance * particle->getMassInv() * float(dt), 1.0f));
}

OrbitOperator::OrbitOperator(const OrbitOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _center(other._center), _magnitude(other._magnitude), _epsilon(other._epsilon),
      _maxRadius(other._maxRadius)
{}

void OrbitOperator::beginOperate(Program* program) { _xf_center = placedPoint(*program, _center); }

void OrbitOperator::operate(Particle* particle, double dt)
{
    const osg::Vec3 inwards = _xf_center - particle->getPosition();
    const float distance = inwards.length();
    if (distance >= _maxRadius) return;
    particle->addVelocity(inverseSquare(inwards, distance, _epsilon) * (_magnitude * float(dt)));
}

ExplosionOperator::ExplosionOperator(const ExplosionOperator& other, const osg::CopyOp& copyop)
    : Operator(other, copyop), _center(other._center), _radius(other._radius), _magnitude(other._magnitude),
      _epsilon(other._epsilon), _sigma(other._sigma)
{}

void ExplosionOperator::beginOperate(Program* program) { _xf_center = placedPoint(*program, _center); }

void ExplosionOperator::operate(Particle* particle, double dt)
{
    const osg::Vec3 outwards = particle->getPosition() - _xf_center;
    const float distance = outwards.length();
    const float sigma = _sigma != 0 ? _sigma : 1;
    const float bell = std::exp(-osg::square((distance - _radius) / sigma) / 2) / (sigma * std::sqrt(2 * osg::PIf));
    particle->addVelocity(inverseSquare(outwards, distance, _epsilon) * (bell * _magnitude * float(dt)));
}
} // namespace osgParticle
