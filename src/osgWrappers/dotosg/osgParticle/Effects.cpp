// The ready-made effects.
#include "Parts.h"

#include <osgParticle/ExplosionDebrisEffect>
#include <osgParticle/ExplosionEffect>
#include <osgParticle/FireEffect>
#include <osgParticle/PrecipitationEffect>
#include <osgParticle/SmokeEffect>
#include <osgParticle/SmokeTrailEffect>

// The prototype builds nothing, so that loading the plugin reads no texture.
#define FLUID_EFFECT(Class)                                                                                            \
    DOTOSG_DESCRIBE(osgParticle, Class, new osgParticle::Class(false), Class,                                          \
                    "Object Node osgParticle::ParticleEffect osgParticle::" #Class)                                    \
    {}

namespace osgDB::dotosg
{
namespace
{
bool effectsTemplate(Fields& io, osgParticle::Particle& model)
{
    double duration = model.getLifeTime();
    osgParticle::rangef size = model.getSizeRange(), alpha = model.getAlphaRange();
    osgParticle::rangev4 color = model.getColorRange();
    if (io.field("particleDuration", {duration}))
        model.setLifeTime(duration);
    else if (io.field("particleSizeRange", {size.minimum, size.maximum}))
        model.setSizeRange(size);
    else if (io.field("particleAlphaRange", {alpha.minimum, alpha.maximum}))
        model.setAlphaRange(alpha);
    else if (io.field("particleColorRange", {color.minimum, color.maximum}))
        model.setColorRange(color);
    else
        return false;
    return true;
}

// The record has the settings, and the effect builds its children from them.
ABSTRACT(osgParticle, ParticleEffect)
{
    if (io.isFirstPass())
    {
        self.setAutomaticSetup(false);
        io.later("build", [&self](Fields&) {
            self.setAutomaticSetup(true);
            self.buildEffect();
        });
    }
    FIELD("textFileName", TextureFileName);
    FIELD("position", Position);
    FIELD("scale", Scale);
    FIELD("intensity", Intensity);
    FIELD("startTime", StartTime);
    FIELD("emitterDuration", EmitterDuration);
    if (osgParticle::Particle model = self.getDefaultParticleTemplate(); effectsTemplate(io, model))
        self.setDefaultParticleTemplate(model);
    FIELD("wind", Wind);
    FIELD("useLocalParticleSystem", UseLocalParticleSystem);
    if (io.reading() || !self.getUseLocalParticleSystem()) OBJECT(osgParticle::ParticleSystem, ParticleSystem);
    LOST(self.getNumChildren() > (self.getUseLocalParticleSystem() ? 4 : 3),
         "the children that were added to an effect");
}

FLUID_EFFECT(ExplosionEffect)
FLUID_EFFECT(ExplosionDebrisEffect)
FLUID_EFFECT(FireEffect)
FLUID_EFFECT(SmokeEffect)
FLUID_EFFECT(SmokeTrailEffect)

// OpenSceneGraph has no record for this class.
PARTICLE_RECORD(PrecipitationEffect, "Node")
{
    FIELD("wind", Wind);
    FIELD("position", Position);
    FIELD("particleSpeed", ParticleSpeed);
    FIELD("particleSize", ParticleSize);
    FIELD("particleColor", ParticleColor);
    FIELD("maximumParticleDensity", MaximumParticleDensity);
    FIELD("cellSize", CellSize);
    FIELD("nearTransition", NearTransition);
    FIELD("farTransition", FarTransition);
    FIELD("useFarLineSegments", UseFarLineSegments);
    OBJECT(osg::Fog, Fog);
}
} // namespace
} // namespace osgDB::dotosg
