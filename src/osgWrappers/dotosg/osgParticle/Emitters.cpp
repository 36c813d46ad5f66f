// Emitters, and their counters, placers and shooters.
#include "Parts.h"

#include <osgParticle/BoxPlacer>
#include <osgParticle/CompositePlacer>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ModularEmitter>
#include <osgParticle/MultiSegmentPlacer>
#include <osgParticle/SectorPlacer>
#include <osgParticle/SegmentPlacer>

namespace osgDB::dotosg
{
namespace
{
ABSTRACT(osgParticle, Emitter)
{
    FIELD("useDefaultTemplate", UseDefaultTemplate);
    if (io.writing() ? self.getUseDefaultTemplate() : !io.at("particleTemplate")) return;
    if (osgParticle::Particle model = self.getParticleTemplate(); particleTemplate(io, model))
        self.setParticleTemplate(model);
}

PARTICLE_RECORD(ModularEmitter, "Node osgParticle::ParticleProcessor osgParticle::Emitter")
{
    OBJECT(osgParticle::Counter, Counter);
    OBJECT(osgParticle::Placer, Placer);
    OBJECT(osgParticle::Shooter, Shooter);
    if (io.reading() || self.getNumParticlesToCreateMovementCompensationRatio() != 0)
        FIELD("movementCompensationRatio", NumParticlesToCreateMovementCompensationRatio);
}

PARTICLE_RECORD(ConstantRateCounter, "")
{
    FIELD("minimumNumberOfParticlesToCreate", MinimumNumberOfParticlesToCreate);
    FIELD("numberOfParticlesPerSecondToCreate", NumberOfParticlesPerSecondToCreate);
}

ABSTRACT(osgParticle, VariableRateCounter) { RANGE("rateRange", RateRange); }

PARTICLE_RECORD(RandomRateCounter, "osgParticle::VariableRateCounter") {}

ABSTRACT(osgParticle, CenteredPlacer) { FIELD("center", Center); }

PARTICLE_RECORD(PointPlacer, "osgParticle::CenteredPlacer") {}

PARTICLE_RECORD(BoxPlacer, "osgParticle::CenteredPlacer")
{
    RANGE("xRange", XRange);
    RANGE("yRange", YRange);
    RANGE("zRange", ZRange);
}

PARTICLE_RECORD(SectorPlacer, "osgParticle::CenteredPlacer")
{
    RANGE("radiusRange", RadiusRange);
    RANGE("phiRange", PhiRange);
}

PARTICLE_RECORD(SegmentPlacer, "")
{
    FIELD("vertex_A", VertexA);
    FIELD("vertex_B", VertexB);
}

PARTICLE_RECORD(MultiSegmentPlacer, "")
{
    for (int i = 0; io.writing() && i < self.numVertices(); ++i)
    {
        osg::Vec3 vertex = self.getVertex(i);
        io.field("vertex", {vertex});
    }
    if (osg::Vec3 vertex; io.old("vertex", {vertex})) self.addVertex(vertex);
}

// OpenSceneGraph has no record for this class.
PARTICLE_RECORD(CompositePlacer, "")
{
    io.objects<osgParticle::Placer>(
        self.getNumPlacers(), [&](unsigned i) { return self.getPlacer(i); },
        [&](osgParticle::Placer* part) { self.addPlacer(part); });
}

PARTICLE_RECORD(RadialShooter, "")
{
    RANGE("thetaRange", ThetaRange);
    RANGE("phiRange", PhiRange);
    RANGE("initialSpeedRange", InitialSpeedRange);
    RANGE("initialRotationalSpeedRange", InitialRotationalSpeedRange);
}
} // namespace
} // namespace osgDB::dotosg
