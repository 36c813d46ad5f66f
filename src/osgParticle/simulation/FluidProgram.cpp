#include <osgParticle/FluidProgram>

#include "Fluids.h"

namespace osgParticle
{
FluidProgram::FluidProgram() { setFluidToAir(); }

FluidProgram::FluidProgram(const FluidProgram& other, const osg::CopyOp& copyop)
    : Program(other, copyop), _acceleration(other._acceleration), _wind(other._wind)
{
    setFluidDensity(other._density);
    setFluidViscosity(other._viscosity);
}

void FluidProgram::setFluidViscosity(float viscosity)
{
    _viscosityCoefficient = viscousDrag * viscosity;
    _viscosity = viscosity;
}

void FluidProgram::setFluidDensity(float density)
{
    _densityCoefficient = pressureDrag * density;
    _density = density;
}

void FluidProgram::setFluidToAir()
{
    setFluidDensity(air.density);
    setFluidViscosity(air.viscosity);
    setToGravity();
}

void FluidProgram::setFluidToWater()
{
    setFluidDensity(water.density);
    setFluidViscosity(water.viscosity);
    setToGravity();
}

void FluidProgram::execute(double dt)
{
    // What is taken from the speed through the fluid where a long step would take more than all of it.
    constexpr float dragOfLongSteps = 0.8f;
    const auto step = float(dt);
    for (int i = 0; _ps && i < _ps->numParticles(); ++i)
    {
        Particle& particle = *_ps->getParticle(i);
        if (!particle.isAlive()) continue;
        const float area = osg::PIf * osg::square(particle.getRadius());
        const float displacedMass = _density * area * particle.getRadius() * 4 / 3;
        const float unbuoyed = 1 - displacedMass * particle.getMassInv();

        const osg::Vec3 throughFluid = particle.getVelocity() - _wind;
        const float resistance = area * (_viscosityCoefficient + _densityCoefficient * throughFluid.length());
        const float drag = resistance * particle.getMassInv() * step;
        particle.addVelocity(_acceleration * (unbuoyed * step) - throughFluid * (drag > 1 ? dragOfLongSteps : drag));
    }
}
} // namespace osgParticle
