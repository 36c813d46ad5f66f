// Programs and their operators.
#include "Parts.h"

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

#define OPERATOR(Class) PARTICLE_RECORD(Class, "osgParticle::Operator")

namespace osgDB::dotosg
{
namespace
{
using osgParticle::SinkOperator;
using Domain = osgParticle::DomainOperator::Domain;

const Names domainShapes = {
    {"point", Domain::POINT_DOMAIN},    {"line", Domain::LINE_DOMAIN},   {"triangle", Domain::TRI_DOMAIN},
    {"rectangle", Domain::RECT_DOMAIN}, {"plane", Domain::PLANE_DOMAIN}, {"sphere", Domain::SPHERE_DOMAIN},
    {"box", Domain::BOX_DOMAIN},        {"disk", Domain::DISK_DOMAIN},   {"undefined", Domain::UNDEFINED_DOMAIN}};
const Names sinkTargets = {{"position", SinkOperator::SINK_POSITION},
                           {"velocity", SinkOperator::SINK_VELOCITY},
                           {"angular_velocity", SinkOperator::SINK_ANGULAR_VELOCITY}};
const Names sinkStrategies = {{"inside", SinkOperator::SINK_INSIDE}, {"outside", SinkOperator::SINK_OUTSIDE}};

PARTICLE_RECORD(ModularProgram, "Node osgParticle::ParticleProcessor")
{
    io.objects<osgParticle::Operator>(
        self.numOperators(), [&](unsigned i) { return self.getOperator(int(i)); },
        [&](osgParticle::Operator* step) { self.addOperator(step); });
}

PARTICLE_RECORD(FluidProgram, "Node osgParticle::ParticleProcessor")
{
    FIELD("acceleration", Acceleration);
    FIELD("viscosity", FluidViscosity);
    FIELD("density", FluidDensity);
    FIELD("wind", Wind);
}

ABSTRACT(osgParticle, Operator)
{
    if (bool enabled = self.isEnabled(); (io.reading() || !enabled) && io.field("enabled", {enabled}))
        self.setEnabled(enabled);
}

OPERATOR(AccelOperator) { FIELD("acceleration", Acceleration); }

OPERATOR(AngularAccelOperator) { FIELD("angularAcceleration", AngularAcceleration); }

OPERATOR(ForceOperator) { FIELD("force", Force); }

void dampingFields(Fields& io, osgParticle::Damping& self)
{
    FIELD("damping", Damping);
    if (float low = self.getCutoffLow(), high = self.getCutoffHigh(); io.field("cutoff", {low, high}))
        self.setCutoff(low, high);
}

OPERATOR(DampingOperator) { dampingFields(io, self); }

OPERATOR(AngularDampingOperator) { dampingFields(io, self); }

OPERATOR(FluidFrictionOperator)
{
    FIELD("fluidDensity", FluidDensity);
    FIELD("fluidViscosity", FluidViscosity);
    FIELD("overrideRadius", OverrideRadius);
    FIELD("wind", Wind);
}

OPERATOR(OrbitOperator)
{
    FIELD("center", Center);
    FIELD("magnitude", Magnitude);
    FIELD("epsilon", Epsilon);
    FIELD("maxRadius", MaxRadius);
}

OPERATOR(ExplosionOperator)
{
    FIELD("center", Center);
    FIELD("radius", Radius);
    FIELD("magnitude", Magnitude);
    FIELD("epsilon", Epsilon);
    FIELD("sigma", Sigma);
}

bool domainBlock(Fields& io, Domain& domain)
{
    return io.block("domain", {named(domain.type, domainShapes)}, [&] {
        if (osg::Vec4d plane = domain.plane.asVec4(); io.field("plane", {plane})) domain.plane.set(plane);
        io.field("vertices1", {domain.v1});
        io.field("vertices2", {domain.v2});
        io.field("vertices3", {domain.v3});
        io.field("basis1", {domain.s1});
        io.field("basis2", {domain.s2});
        io.field("factors", {domain.r1, domain.r2});
    });
}

OPERATOR(DomainOperator)
{
    for (unsigned i = 0; io.writing() && i < self.getNumDomains(); ++i)
    {
        Domain domain = self.getDomain(i);
        domainBlock(io, domain);
    }
    if (Domain domain(Domain::UNDEFINED_DOMAIN); io.reading() && domainBlock(io, domain)) self.addDomain(domain);
}

PARTICLE_RECORD(BounceOperator, "osgParticle::Operator osgParticle::DomainOperator")
{
    FIELD("friction", Friction);
    FIELD("resilience", Resilience);
    FIELD("cutoff", Cutoff);
}

PARTICLE_RECORD(SinkOperator, "osgParticle::Operator osgParticle::DomainOperator")
{
    CHOICE("sinkTarget", SinkTarget, sinkTargets);
    CHOICE("sinkStrategy", SinkStrategy, sinkStrategies);
}
} // namespace
} // namespace osgDB::dotosg
