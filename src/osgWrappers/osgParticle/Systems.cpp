// The particle template and the systems, and the list of all osgParticle's classes.
#include "Parts.h"

#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/LinearInterpolator>
#include <osgParticle/ParticleSystemUpdater>

/// The symbol that USE_SERIALIZER_WRAPPER_LIBRARY(osgParticle) refers to.
extern "C" void wrapper_serializer_library_osgParticle() {}

namespace wrappers
{
using osgParticle::Particle;
using osgParticle::ParticleSystem;

namespace
{
/// OpenSceneGraph writes the number of tiles, but reads it as the last one. Its reading decides how files look.
void transferTiles(Transfer& io, Particle& particle)
{
    const int columns = io.keyword("TextureTile").value(particle.getTileS());
    const int rows = io.value(particle.getTileT());
    particle.setTextureTile(columns, rows, io.last(particle.getEndTile()));
}

bool hasMoreThanTheStandardRecord(const ParticleSystem& system)
{
    return system.getLevelOfDetail() != 1 || system.getDefaultParticleTemplate().getStartTile() != 0;
}

void transferDetailAndTile(Transfer& io, ParticleSystem& system)
{
    const int detail = io.keyword("LevelOfDetail").last(system.getLevelOfDetail());
    if (io.apply()) system.setLevelOfDetail(detail);
    transferFirstTile(io, system.getDefaultParticleTemplate());
}

/// These are in Node's record, which a plain ParticleSystem's does not include.
void transferNodeParts(Transfer& io, ParticleSystem& system)
{
    const auto state = transferOptional(io.keyword("StateSet"), system.getStateSet());
    const auto update = transferOptional(io.keyword("UpdateCallback"), system.getUpdateCallback());
    const auto event = transferOptional(io.keyword("EventCallback"), system.getEventCallback());
    const auto cull = transferOptional(io.keyword("CullCallback"), system.getCullCallback());
    if (!io.apply()) return;
    system.setStateSet(state.get());
    system.setUpdateCallback(update.get());
    system.setEventCallback(event.get());
    system.setCullCallback(cull.get());
}

void transferDefaultBox(Transfer& io, ParticleSystem& system)
{
    io.open();
    const auto low = io.keyword("Minimum").last<osg::Vec3d>(system.getDefaultBoundingBox()._min);
    const auto high = io.keyword("Maximum").last<osg::Vec3d>(system.getDefaultBoundingBox()._max);
    io.close();
    if (io.apply()) system.setDefaultBoundingBox(osg::BoundingBox(low, high));
}

void transferSkipping(Transfer& io, osgParticle::ConnectedParticleSystem& system)
{
    const unsigned most = io.keyword("MaxNumberOfParticlesToSkip").last(system.getMaxNumberOfParticlesToSkip());
    if (io.apply()) system.setMaxNumberOfParticlesToSkip(most);
}

const struct ParticleLibrary : Library
{
    ParticleLibrary()
    {
        describeParticleSystems(*this);
        describeParticleEmitters(*this);
        describeParticlePrograms(*this);
        describeParticleEffects(*this);
        publish();
    }
} particleLibrary;
} // namespace

Particle transferParticle(Transfer& io, Particle p)
{
    static const osgDB::IntLookup shapes("POINT QUAD QUAD_TRIANGLESTRIP HEXAGON LINE USER");
    const Particle given = p;
    io.open();
    p.setShape(Particle::Shape(std::clamp<int>(io.keyword("Shape").named(shapes, p.getShape()), 0, Particle::USER)));
    io.endLine();
    p.setLifeTime(io.keyword("LifeTime").last(p.getLifeTime()));
    p.setSizeRange(transferRange<float>(io.keyword("SizeRange"), p.getSizeRange()));
    p.setAlphaRange(transferRange<float>(io.keyword("AlphaRange"), p.getAlphaRange()));
    p.setColorRange(transferRange<osg::Vec4d>(io.keyword("ColorRange"), p.getColorRange()));
    p.setSizeInterpolator(transferOptional(io.keyword("SizeInterpolator"), p.getSizeInterpolator()));
    p.setAlphaInterpolator(transferOptional(io.keyword("AlphaInterpolator"), p.getAlphaInterpolator()));
    p.setColorInterpolator(transferOptional(io.keyword("ColorInterpolator"), p.getColorInterpolator()));
    p.setRadius(io.keyword("Radius").last(p.getRadius()));
    p.setMass(io.keyword("Mass").last(p.getMass()));
    p.setPosition(io.keyword("Position").last<osg::Vec3d>(p.getPosition()));
    p.setVelocity(io.keyword("Velocity").last<osg::Vec3d>(p.getVelocity()));
    p.setAngle(io.keyword("Angle").last<osg::Vec3d>(p.getAngle()));
    p.setAngularVelocity(io.keyword("AngularVelocity").last<osg::Vec3d>(p.getAngularVelocity()));
    transferTiles(io, p);
    // Old versions could draw each particle as a Drawable.
    if (io.version() < 145) transferOptional<osg::Drawable>(io.keyword("Drawable"), nullptr);
    io.close();
    return io.apply() ? p : given;
}

void transferFirstTile(Transfer& io, Particle& particle)
{
    const int first = io.keyword("FirstTile").last(particle.getStartTile());
    if (io.apply())
        particle.setTextureTileRange(particle.getTileS(), particle.getTileT(), first, particle.getEndTile());
}

void describeParticleSystems(Library& library)
{
    PARTICLE_BASE(Interpolator, "") {}
    PARTICLE_CLASS(LinearInterpolator, "osgParticle::Interpolator") {}
    PARTICLE_CLASS(ParticleSystem, "Drawable")
    {
        table.custom(
            "DefaultBoundingBox", [](const C& system) { return system.getDefaultBoundingBox().valid(); },
            [](Transfer& io, C& system) { transferDefaultBox(io, system); });
        ENUM(ParticleAlignment, "BILLBOARD FIXED");
        VALUE(osg::Vec3f, AlignVectorX);
        VALUE(osg::Vec3f, AlignVectorY);
        ENUM(ParticleScaleReferenceFrame, "LOCAL_COORDINATES WORLD_COORDINATES");
        VALUE(bool, UseVertexArray);
        VALUE(bool, UseShaders);
        VALUE(bool, DoublePassRendering);
        VALUE(bool, Frozen);
        table.custom("DefaultParticleTemplate", [](Transfer& io, C& system) {
            const Particle model = transferParticle(io, system.getDefaultParticleTemplate());
            if (io.apply()) system.setDefaultParticleTemplate(model);
        });
        VALUE(bool, FreezeOnCull);
        ENUM(SortMode, "NO_SORT SORT_FRONT_TO_BACK SORT_BACK_TO_FRONT");
        VALUE(double, VisibilityDistance);
        table.extension<transferNodeParts>("ParticleState", 1, "its StateSet and callbacks", [](const C& system) {
            return !dynamic_cast<const osgParticle::ConnectedParticleSystem*>(&system) &&
                   (system.getStateSet() || system.getUpdateCallback() || system.getEventCallback() ||
                    system.getCullCallback());
        });
        table.extension<transferDetailAndTile>("ParticleDetail", 1, "its level of detail and first tile",
                                               [](const C& system) { return hasMoreThanTheStandardRecord(system); });
    }
    PARTICLE_CLASS(ConnectedParticleSystem, "Node@154 Drawable osgParticle::ParticleSystem")
    {
        table.extension<transferSkipping>("RibbonSkipping", 1, "how many particles it may skip", [](const C& system) {
            return system.getMaxNumberOfParticlesToSkip() != 200;
        });
    }
    PARTICLE_CLASS(ParticleSystemUpdater, "Node")
    {
        table.custom(
            "ParticleSystems", [](const C& updater) { return updater.getNumParticleSystems() > 0; },
            [](Transfer& io, C& updater) {
                transferParts<ParticleSystem>(
                    io, updater.getNumParticleSystems(), [&](unsigned i) { return updater.getParticleSystem(i); },
                    [&](ParticleSystem* system) { updater.addParticleSystem(system); });
            });
    }
    PARTICLE_BASE(ParticleProcessor, "Node")
    {
        ENUM(ReferenceFrame, "RELATIVE_RF ABSOLUTE_RF");
        VALUE(bool, Enabled);
        PART(ParticleSystem);
        VALUE(bool, Endless);
        VALUE(double, LifeTime);
        VALUE(double, StartTime);
        VALUE(double, CurrentTime);
        VALUE(double, ResetTime);
    }
}
} // namespace wrappers
