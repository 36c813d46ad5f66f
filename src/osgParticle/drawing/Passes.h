#pragma once

#include "Modes.h"

#include <osg/ColorMask>
#include <osgParticle/Particle>

namespace osgParticle
{
/// Calls draw for the colours, and again for depth alone if that is wanted.
template<class Draw> void drawInPasses(osg::State& state, bool withDepth, Draw draw)
{
    {
        const DepthWritesOff colorsOnly(state);
        draw();
    }
    if (!withDepth) return;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw();
    if (const osg::StateAttribute* mask = state.getLastAppliedAttribute(osg::StateAttribute::COLORMASK))
        mask->apply(state);
    else
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

/// The first unit with a 2D texture, or 0.
inline unsigned texturedUnit(const osg::State& state)
{
    for (unsigned unit = 0; unit < 8; ++unit)
        if (state.getLastAppliedTextureMode(unit, GL_TEXTURE_2D)) return unit;
    return 0;
}

inline osg::Vec4 shownColor(const Particle& particle)
{
    return osg::componentMultiply(particle.getCurrentColor(), osg::Vec4(1, 1, 1, particle.getCurrentAlpha()));
}
} // namespace osgParticle
