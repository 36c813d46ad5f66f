// The particle template, the systems and their updater.
#include "Parts.h"

#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/LinearInterpolator>
#include <osgParticle/ParticleProcessor>
#include <osgParticle/ParticleSystemUpdater>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgParticle) refers to.
extern "C" void dotosgwrapper_library_osgParticle() {}

namespace osgDB::dotosg
{
namespace
{
using osgParticle::ParticleProcessor;
using osgParticle::ParticleSystem;

const Names particleShapes = NAMES(osgParticle::Particle::Shape, POINT, QUAD, QUAD_TRIANGLESTRIP, HEXAGON, LINE, USER);
const Names particleAlignments = NAMES(ParticleSystem::Alignment, BILLBOARD, FIXED);
const Names scaleFrames = NAMES(ParticleSystem::ParticleScaleReferenceFrame, LOCAL_COORDINATES, WORLD_COORDINATES);
const Names sortModes = NAMES(ParticleSystem::SortMode, NO_SORT, SORT_FRONT_TO_BACK, SORT_BACK_TO_FRONT);
const Names processorFrames = {{"RELATIVE", ParticleProcessor::RELATIVE_RF},
                               {"ABSOLUTE", ParticleProcessor::ABSOLUTE_RF},
                               {"RELATIVE_TO_PARENTS", ParticleProcessor::RELATIVE_RF},
                               {"RELATIVE_TO_ABSOLUTE", ParticleProcessor::ABSOLUTE_RF}};

void particleTiles(Fields& io, osgParticle::Particle& self)
{
    // OpenSceneGraph writes the number of tiles, but reads it as the last one. It passes over firstTile.
    int columns = self.getTileS(), rows = self.getTileT(), first = self.getStartTile(), last = self.getEndTile();
    if (io.field("textureTile", {columns, rows, last}) ||
        ((io.reading() || first != 0) && io.field("firstTile", {first})))
        self.setTextureTileRange(columns, rows, first, last);
}

void particleFields(Fields& io, osgParticle::Particle& self)
{
    CHOICE("shape", Shape, particleShapes);
    FIELD("lifeTime", LifeTime);
    RANGE("sizeRange", SizeRange);
    RANGE("alphaRange", AlphaRange);
    RANGE("colorRange", ColorRange);
    FIELD("position", Position);
    FIELD("velocity", Velocity);
    FIELD("angle", Angle);
    FIELD("angularVelocity", AngularVelocity);
    FIELD("radius", Radius);
    FIELD("mass", Mass);
    particleTiles(io, self);
    if (const auto curve = io.wrapped("sizeInterpolator", self.getSizeInterpolator())) self.setSizeInterpolator(curve);
    if (const auto curve = io.wrapped("alphaInterpolator", self.getAlphaInterpolator()))
        self.setAlphaInterpolator(curve);
    if (const auto curve = io.wrapped("colorInterpolator", self.getColorInterpolator()))
        self.setColorInterpolator(curve);
}

PARTICLE_RECORD(LinearInterpolator, "") {}

PARTICLE_RECORD(ParticleSystem, "Drawable")
{
    CHOICE("particleAlignment", ParticleAlignment, particleAlignments);
    CHOICE("particleScaleReferenceFrame", ParticleScaleReferenceFrame, scaleFrames);
    FIELD("alignVectorX", AlignVectorX);
    FIELD("alignVectorY", AlignVectorY);
    FIELD("useVertexArray", UseVertexArray);
    FIELD("useShaders", UseShaders);
    FIELD("doublePassRendering", DoublePassRendering);
    FIELD("frozen", Frozen);
    FIELD("freezeOnCull", FreezeOnCull);
    if (osg::BoundingBox box = self.getDefaultBoundingBox(); io.field("defaultBoundingBox", {box._min, box._max}))
        self.setDefaultBoundingBox(box);
    CHOICE("sortMode", SortMode, sortModes);
    FIELD("visibilityDistance", VisibilityDistance);
    particleTemplate(io, self.getDefaultParticleTemplate());
    if (io.reading() || self.getLevelOfDetail() != 1) FIELD("levelOfDetail", LevelOfDetail);
}

PARTICLE_RECORD(ConnectedParticleSystem, "Drawable osgParticle::ParticleSystem")
{
    if (io.reading() || self.getMaxNumberOfParticlesToSkip() != 200)
        FIELD("maxNumberOfParticlesToSkip", MaxNumberOfParticlesToSkip);
}

PARTICLE_RECORD(ParticleSystemUpdater, "Node")
{
    io.objects<ParticleSystem>(
        self.getNumParticleSystems(), [&](unsigned i) { return self.getParticleSystem(i); },
        [&](ParticleSystem* system) { self.addParticleSystem(system); });
}

ABSTRACT(osgParticle, ParticleProcessor)
{
    OBJECT(ParticleSystem, ParticleSystem);
    FIELD("enabled", Enabled);
    CHOICE("referenceFrame", ReferenceFrame, processorFrames);
    FIELD("endless", Endless);
    FIELD("lifeTime", LifeTime);
    FIELD("startTime", StartTime);
    FIELD("currentTime", CurrentTime);
    FIELD("resetTime", ResetTime);
}
} // namespace

bool particleTemplate(Fields& io, osgParticle::Particle& particle)
{
    return io.block("particleTemplate", {}, [&] { particleFields(io, particle); });
}
} // namespace osgDB::dotosg
