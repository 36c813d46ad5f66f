// Emitters, and their counters, placers and shooters.
#include "Parts.h"

#include <osgParticle/BoxPlacer>
#include <osgParticle/CompositePlacer>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ModularEmitter>
#include <osgParticle/MultiSegmentPlacer>
#include <osgParticle/SectorPlacer>
#include <osgParticle/SegmentPlacer>

namespace wrappers
{
namespace
{
void describeCounters(Library& library)
{
    PARTICLE_BASE(Counter, "") {}
    PARTICLE_CLASS(ConstantRateCounter, "osgParticle::Counter")
    {
        VALUE(int, MinimumNumberOfParticlesToCreate);
        VALUE(double, NumberOfParticlesPerSecondToCreate);
    }
    PARTICLE_BASE(VariableRateCounter, "osgParticle::Counter") { RANGE(float, RateRange); }
    PARTICLE_CLASS(RandomRateCounter, "osgParticle::Counter osgParticle::VariableRateCounter") {}
}

void transferVertices(Transfer& io, osgParticle::MultiSegmentPlacer& placer)
{
    // All on one line.
    const unsigned count = io.size(placer.numVertices());
    io.open();
    for (unsigned i = 0; i < count && !io.failed(); ++i)
    {
        const auto vertex = io.value<osg::Vec3d>(io.reading() ? osg::Vec3() : placer.getVertex(int(i)));
        if (io.apply()) placer.addVertex(vertex);
    }
    io.endLine();
    io.close();
}

void describePlacers(Library& library)
{
    constexpr const char* centered = "osgParticle::Placer osgParticle::CenteredPlacer";
    PARTICLE_BASE(Placer, "") {}
    PARTICLE_BASE(CenteredPlacer, "osgParticle::Placer") { VALUE(osg::Vec3f, Center); }
    PARTICLE_CLASS(PointPlacer, centered) {}
    PARTICLE_CLASS(BoxPlacer, centered)
    {
        RANGE(float, XRange);
        RANGE(float, YRange);
        RANGE(float, ZRange);
    }
    PARTICLE_CLASS(SectorPlacer, centered)
    {
        RANGE(float, RadiusRange);
        RANGE(float, PhiRange);
    }
    PARTICLE_CLASS(SegmentPlacer, "osgParticle::Placer")
    {
        VALUE(osg::Vec3f, VertexA);
        VALUE(osg::Vec3f, VertexB);
    }
    PARTICLE_CLASS(MultiSegmentPlacer, "osgParticle::Placer")
    {
        table.custom(
            "Vertices", [](const C& placer) { return placer.numVertices() > 0; },
            [](Transfer& io, C& placer) { transferVertices(io, placer); });
    }
    PARTICLE_CLASS(CompositePlacer, "osgParticle::Placer")
    {
        table.custom(
            "Placers", [](const C& placer) { return placer.getNumPlacers() > 0; },
            [](Transfer& io, C& placer) {
                transferParts<osgParticle::Placer>(
                    io, placer.getNumPlacers(), [&](unsigned i) { return placer.getPlacer(i); },
                    [&](osgParticle::Placer* part) { placer.addPlacer(part); });
            });
    }
}

void transferEmittersTile(Transfer& io, osgParticle::Emitter& emitter)
{
    osgParticle::Particle model = emitter.getParticleTemplate();
    transferFirstTile(io, model);
    if (io.apply()) emitter.setParticleTemplate(model);
}

void transferCompensation(Transfer& io, osgParticle::ModularEmitter& emitter)
{
    const float ratio = io.keyword("Ratio").last(emitter.getNumParticlesToCreateMovementCompensationRatio());
    if (io.apply()) emitter.setNumParticlesToCreateMovementCompensationRatio(ratio);
}
} // namespace

void describeParticleEmitters(Library& library)
{
    describeCounters(library);
    describePlacers(library);
    PARTICLE_BASE(Shooter, "") {}
    PARTICLE_CLASS(RadialShooter, "osgParticle::Shooter")
    {
        RANGE(float, ThetaRange);
        RANGE(float, PhiRange);
        RANGE(float, InitialSpeedRange);
        RANGE(osg::Vec3d, InitialRotationalSpeedRange);
    }
    PARTICLE_BASE(Emitter, "Node osgParticle::ParticleProcessor")
    {
        VALUE(bool, UseDefaultTemplate);
        table.custom(
            "ParticleTemplate", [](const C& emitter) { return !emitter.getUseDefaultTemplate(); },
            [](Transfer& io, C& emitter) {
                const osgParticle::Particle model = transferParticle(io, emitter.getParticleTemplate());
                if (io.apply()) emitter.setParticleTemplate(model);
            });
        table.extension<transferEmittersTile>("EmitterTile", 1, "its first tile", [](const C& emitter) {
            return !emitter.getUseDefaultTemplate() && emitter.getParticleTemplate().getStartTile() != 0;
        });
    }
    PARTICLE_CLASS(ModularEmitter, "Node osgParticle::ParticleProcessor osgParticle::Emitter")
    {
        PART(Counter);
        PART(Placer);
        PART(Shooter);
        table.extension<transferCompensation>(
            "MovementCompensation", 1, "its movement compensation",
            [](const C& emitter) { return emitter.getNumParticlesToCreateMovementCompensationRatio() != 0; });
    }
}
} // namespace wrappers
