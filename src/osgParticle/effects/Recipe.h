#pragma once

#include <osgParticle/FluidEffect>

namespace osgParticle
{
/// Lengths and speeds are for a scale of 1, and rates for an intensity of 1.
struct FluidEffect::Recipe
{
    const char* texture = "Images/smoke.rgb";
    double emitterDuration;
    double lifeTime, lifeTimePerScale = 0;
    rangef size; ///< in radii
    rangef alpha;
    rangev4 color;

    float radius;
    float density; ///< what is lighter than air rises
    rangef rate;
    float compensation = 0;
    float discRadius = 0.25f;
    float cone;
    rangef speed = {};
    bool isRibbon = false;
};
} // namespace osgParticle
