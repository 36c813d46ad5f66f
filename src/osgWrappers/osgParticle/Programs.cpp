// Programs and their operators.
#include "Parts.h"

#include "osgParticle/simulation/Fluids.h"

#include <osgParticle/AccelOperator>
#include <osgParticle/AngularAccelOperator>
#include <osgParticle/AngularDampingOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/DampingOperator>
#include <osgParticle/ExplosionOperator>
#include <osgParticle/FluidFrictionOperator>
#include <osgParticle/FluidProgram>
#include <osgParticle/ForceOperator>
#include <osgParticle/OrbitOperator>
#include <osgParticle/SinkOperator>

#define OPERATOR(NAME) PARTICLE_CLASS(NAME, "osgParticle::Operator")

namespace wrappers
{
namespace
{
using Domain = osgParticle::DomainOperator::Domain;

/// A word in binary files too.
Domain::Type transferDomainType(Transfer& io, Domain::Type type)
{
    constexpr std::string_view names[] = {"UNDEFINED", "POINT",  "LINE", "TRIANGLE", "RECTANGLE",
                                          "PLANE",     "SPHERE", "BOX",  "DISK"};
    const std::string name = io.value(std::string(names[type]));
    const auto found = std::ranges::find(names, name);
    if (found != std::end(names)) return Domain::Type(found - names);
    if (io.apply()) io.in().throwException("\"" + name + "\" is not a shape of domain");
    return Domain::UNDEFINED_DOMAIN;
}

Domain transferDomain(Transfer& io, Domain domain)
{
    domain.type = transferDomainType(io.keyword("Domain"), domain.type);
    io.open();
    domain.plane = io.keyword("Plane").last(domain.plane);
    domain.v1 = io.keyword("Vertices1").last(domain.v1);
    domain.v2 = io.keyword("Vertices2").last(domain.v2);
    domain.v3 = io.keyword("Vertices3").last(domain.v3);
    domain.s1 = io.keyword("Basis1").last(domain.s1);
    domain.s2 = io.keyword("Basis2").last(domain.s2);
    domain.r1 = io.keyword("Factors").value(domain.r1);
    domain.r2 = io.last(domain.r2);
    io.close();
    return domain;
}

void describeDomainOperators(Library& library)
{
    OPERATOR(DomainOperator)
    {
        table.custom(
            "Domains", [](const C& self) { return self.getNumDomains() > 0; },
            [](Transfer& io, C& self) {
                for (const unsigned i : io.block(self.getNumDomains()))
                {
                    const Domain domain =
                        transferDomain(io, io.reading() ? Domain::UNDEFINED_DOMAIN : self.getDomain(i));
                    if (io.apply()) self.addDomain(domain);
                }
            });
    }
    PARTICLE_CLASS(BounceOperator, "osgParticle::Operator osgParticle::DomainOperator")
    {
        VALUE(float, Friction);
        VALUE(float, Resilience);
        VALUE(float, Cutoff);
    }
    PARTICLE_CLASS(SinkOperator, "osgParticle::Operator osgParticle::DomainOperator")
    {
        ENUM(SinkTarget, "SINK_POSITION SINK_VELOCITY SINK_ANGULAR_VELOCITY");
        ENUM(SinkStrategy, "SINK_INSIDE SINK_OUTSIDE");
    }
}

template<class C> void describeDamping(TableOf<C>& table)
{
    VALUE(osg::Vec3f, Damping);
    VALUE(float, CutoffLow);
    VALUE(float, CutoffHigh);
}

void transferEnabled(Transfer& io, osgParticle::Operator& self)
{
    if (const bool enabled = io.keyword("Enabled").last(self.isEnabled()); io.apply()) self.setEnabled(enabled);
}

void transferViscosity(Transfer& io, osgParticle::FluidFrictionOperator& self)
{
    const float viscosity = io.keyword("FluidViscosity").last(self.getFluidViscosity());
    if (io.apply()) self.setFluidViscosity(viscosity);
}

void describeOperators(Library& library)
{
    PARTICLE_BASE(Operator, "")
    {
        table.extension<transferEnabled>("OperatorSwitch", 1, "that it is disabled",
                                         [](const C& self) { return !self.isEnabled(); });
    }
    OPERATOR(AccelOperator) { VALUE(osg::Vec3f, Acceleration); }
    OPERATOR(AngularAccelOperator) { VALUE(osg::Vec3f, AngularAcceleration); }
    OPERATOR(ForceOperator) { VALUE(osg::Vec3f, Force); }
    OPERATOR(DampingOperator) { describeDamping(table); }
    OPERATOR(AngularDampingOperator) { describeDamping(table); }
    OPERATOR(FluidFrictionOperator)
    {
        // The format has the density twice, and no viscosity.
        VALUE(float, FluidDensity);
        VALUE(float, FluidDensity);
        VALUE(osg::Vec3f, Wind);
        VALUE(float, OverrideRadius);
        table.extension<transferViscosity>("FluidViscosity", 1, "its viscosity", [](const C& self) {
            return self.getFluidViscosity() != osgParticle::air.viscosity;
        });
    }
    OPERATOR(OrbitOperator)
    {
        VALUE(osg::Vec3f, Center);
        VALUE(float, Magnitude);
        VALUE(float, Epsilon);
        VALUE(float, MaxRadius);
    }
    OPERATOR(ExplosionOperator)
    {
        VALUE(osg::Vec3f, Center);
        VALUE(float, Radius);
        VALUE(float, Magnitude);
        VALUE(float, Epsilon);
        VALUE(float, Sigma);
    }
}
} // namespace

void describeParticlePrograms(Library& library)
{
    constexpr const char* bases = "Node osgParticle::ParticleProcessor osgParticle::Program";
    describeOperators(library);
    describeDomainOperators(library);
    PARTICLE_BASE(Program, "Node osgParticle::ParticleProcessor") {}
    PARTICLE_CLASS(FluidProgram, bases)
    {
        VALUE(osg::Vec3f, Acceleration);
        VALUE(float, FluidViscosity);
        VALUE(float, FluidDensity);
        VALUE(osg::Vec3f, Wind);
    }
    PARTICLE_CLASS(ModularProgram, bases)
    {
        table.custom(
            "Operators", [](const C& program) { return program.numOperators() > 0; },
            [](Transfer& io, C& program) {
                transferParts<osgParticle::Operator>(
                    io, program.numOperators(), [&](unsigned i) { return program.getOperator(int(i)); },
                    [&](osgParticle::Operator* step) { program.addOperator(step); });
            });
    }
}
} // namespace wrappers
