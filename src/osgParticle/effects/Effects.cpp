// The five ready-made effects. They differ only in their numbers, which are those that OpenSceneGraph's show.
#include <osgParticle/ExplosionDebrisEffect>
#include <osgParticle/ExplosionEffect>
#include <osgParticle/FireEffect>
#include <osgParticle/SmokeEffect>
#include <osgParticle/SmokeTrailEffect>

#include "Recipe.h"

// Defines a class's functions. What follows the macro is the body of a function that returns its recipe.
#define FLUID_EFFECT(Class)                                                                                            \
    Class::Class(bool automaticSetup) : FluidEffect(automaticSetup) { start(recipe(), {}, 1, 1); }                     \
    Class::Class(const osg::Vec3& position, float scale, float intensity) : FluidEffect(true)                          \
    {                                                                                                                  \
        start(recipe(), position, scale, intensity);                                                                   \
    }                                                                                                                  \
    Class::Class(const Class& other, const osg::CopyOp& copyop) : FluidEffect(other, copyop)                           \
    {                                                                                                                  \
        removeChildren(0, getNumChildren());                                                                           \
        if (_automaticSetup) buildEffect();                                                                            \
    }                                                                                                                  \
    void Class::setDefaults() { takeDefaults(recipe()); }                                                              \
    void Class::setUpEmitterAndProgram() { setUp(recipe()); }                                                          \
    FluidEffect::Recipe Class::recipe()

namespace osgParticle
{
FLUID_EFFECT(ExplosionEffect)
{
    return {.emitterDuration = 1,
            .lifeTime = 0.6,
            .size = {0.75f, 3},
            .alpha = {0.1f, 1},
            .color = {{1, 0.8f, 0.2f, 1}, {1, 0.4f, 0.1f, 0}},
            .radius = 0.4f,
            .density = 1.2f,
            .rate = {50, 100},
            .cone = osg::PI_2f,
            .speed = {1, 10}};
}

FLUID_EFFECT(ExplosionDebrisEffect)
{
    return {.texture = "Images/particle.rgb",
            .emitterDuration = 0.1,
            .lifeTime = 1,
            .lifeTimePerScale = 0.6,
            .size = {0.75f, 3},
            .alpha = {0, 1},
            .color = {{0.5f, 0.5f, 0, 1}, {0.2f, 0.2f, 0.2f, 0.5f}},
            .radius = 0.05f,
            .density = 1000,
            .rate = {2000, 2000},
            .cone = osg::PI_2f,
            .speed = {1, 5}};
}

FLUID_EFFECT(FireEffect)
{
    return {.emitterDuration = 60,
            .lifeTime = 0.5,
            .lifeTimePerScale = 0.1,
            .size = {0.75f, 3},
            .alpha = {0.1f, 1},
            .color = {{1, 0.8f, 0.2f, 1}, {1, 0.3f, 0.2f, 0}},
            .radius = 0.25f,
            .density = 0.5f,
            .rate = {10, 15},
            .compensation = 1.5f,
            .cone = osg::PI_4f};
}

FLUID_EFFECT(SmokeEffect)
{
    return {.emitterDuration = 65,
            .lifeTime = 0,
            .lifeTimePerScale = 5,
            .size = {0.75f, 2},
            .alpha = {0.1f, 1},
            .color = {{1, 1, 1, 1}, {1, 1, 1, 0}},
            .radius = 0.5f,
            .density = 1,
            .rate = {3, 5},
            .compensation = 1.5f,
            .cone = osg::PI_4f};
}

FLUID_EFFECT(SmokeTrailEffect)
{
    return {.texture = "Images/continous_smoke.rgb",
            .emitterDuration = 65,
            .lifeTime = 0,
            .lifeTimePerScale = 5,
            .size = {0.75f, 2},
            .alpha = {0.7f, 1},
            .color = {{1, 1, 1, 1}, {1, 1, 1, 0}},
            .radius = 0.5f,
            .density = 1,
            .rate = {},
            .discRadius = 0,
            .cone = 0,
            .isRibbon = true};
}
} // namespace osgParticle
