#pragma once

#include <osg/Math>

namespace osgParticle
{
struct Fluid
{
    float density, viscosity;
};

constexpr Fluid air{1.2929f, 1.8e-5f};
/// The density is OpenSceneGraph's, in grams per cubic centimetre unlike air's; scenes have been tuned to it.
constexpr Fluid water{1, 1.002e-3f};

/// Stokes's drag on a sphere is this times viscosity, radius and speed.
constexpr float viscousDrag = 6 * osg::PIf;
/// Newton's, for a drag coefficient of 0.4, is this times density and the squares of radius and speed.
constexpr float pressureDrag = 0.2f * osg::PIf;
} // namespace osgParticle
