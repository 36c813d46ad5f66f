#pragma once

#include "osgDB/dotosg/Record.h"

#include <osgParticle/Particle>

namespace osgDB::dotosg
{
/// The block "particleTemplate". True if it has read one.
bool particleTemplate(Fields& io, osgParticle::Particle& particle);
} // namespace osgDB::dotosg

/// The bases are all those between Object and the class.
#define PARTICLE_RECORD(Class, bases) RECORD(osgParticle, Class, "Object " bases " osgParticle::" #Class)
#define RANGE(keyword, Name)                                                                                           \
    if (auto ends = self.get##Name(); io.field(keyword, {ends.minimum, ends.maximum})) self.set##Name(ends)
