// The ready-made effects.
#include "Parts.h"

#include <osgParticle/ExplosionDebrisEffect>
#include <osgParticle/ExplosionEffect>
#include <osgParticle/FireEffect>
#include <osgParticle/PrecipitationEffect>
#include <osgParticle/SmokeEffect>
#include <osgParticle/SmokeTrailEffect>

namespace wrappers
{
namespace
{
/// The file has the effect's parts as its children, so it must not make any of its own meanwhile.
template<class Effect> void describeFluidEffect(Library& library, const char* name)
{
    Table table(library.add(name, "Node Group osgParticle::ParticleEffect",
                            []() -> osg::Object* { return new Effect(false); }));
    table.whenRead(
        [](osgDB::InputStream&, osg::Object& effect) { as<osgParticle::FluidEffect>(effect).adoptChildren(); });
}

void transferOuterSystem(Transfer& io, osgParticle::ParticleEffect& effect)
{
    io.open();
    const osg::ref_ptr<osg::Object> read = io.part(effect.getParticleSystem());
    io.close();
    if (!io.apply()) return;
    effect.setUseLocalParticleSystem(false);
    effect.setParticleSystem(dynamic_cast<osgParticle::ParticleSystem*>(read.get()));
}

void transferEffectsTemplate(Transfer& io, osgParticle::ParticleEffect& effect)
{
    const osgParticle::Particle model = transferParticle(io.keyword("Template"), effect.getDefaultParticleTemplate());
    if (io.apply()) effect.setDefaultParticleTemplate(model);
}

void transferGridCorner(Transfer& io, osgParticle::PrecipitationEffect& effect)
{
    if (const osg::Vec3 corner = io.keyword("Position").last(effect.getPosition()); io.apply())
        effect.setPosition(corner);
}
} // namespace

void describeParticleEffects(Library& library)
{
    PARTICLE_BASE(ParticleEffect, "Node Group")
    {
        table.custom(
            "ParticleSystem",
            [](const C& effect) { return !effect.getUseLocalParticleSystem() && effect.getParticleSystem(); },
            [](Transfer& io, C& effect) { transferOuterSystem(io, effect); });
        VALUE(std::string, TextureFileName);
        VALUE(osg::Vec3f, Position);
        VALUE(float, Scale);
        VALUE(float, Intensity);
        VALUE(double, StartTime);
        VALUE(double, EmitterDuration);
        VALUE(osg::Vec3f, Wind);
        table.extension<transferEffectsTemplate>("EffectTemplate", 1, "its particle template",
                                                 [](const C&) { return true; });
    }
    describeFluidEffect<osgParticle::ExplosionEffect>(library, "osgParticle::ExplosionEffect");
    describeFluidEffect<osgParticle::ExplosionDebrisEffect>(library, "osgParticle::ExplosionDebrisEffect");
    describeFluidEffect<osgParticle::FireEffect>(library, "osgParticle::FireEffect");
    describeFluidEffect<osgParticle::SmokeEffect>(library, "osgParticle::SmokeEffect");
    describeFluidEffect<osgParticle::SmokeTrailEffect>(library, "osgParticle::SmokeTrailEffect");

    PARTICLE_CLASS(PrecipitationEffect, "Node")
    {
        VALUE(osg::Vec3f, Wind);
        VALUE(float, ParticleSpeed);
        VALUE(float, ParticleSize);
        VALUE(osg::Vec4f, ParticleColor);
        VALUE(float, MaximumParticleDensity);
        VALUE(osg::Vec3f, CellSize);
        VALUE(float, NearTransition);
        VALUE(float, FarTransition);
        VALUE(bool, UseFarLineSegments);
        PART(Fog);
        table.extension<transferGridCorner>("PrecipitationGrid", 1, "its position",
                                            [](const C& effect) { return effect.getPosition() != osg::Vec3(); });
    }
}
} // namespace wrappers
