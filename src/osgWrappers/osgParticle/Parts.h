#pragma once

#include "osgWrappers/table/Table.h"

#include <osgParticle/Particle>

namespace wrappers
{
void describeParticleSystems(Library& library);
void describeParticleEmitters(Library& library);
void describeParticlePrograms(Library& library);
void describeParticleEffects(Library& library);

/// The two ends and the end of the line. Stored is the type that the file holds.
template<class Stored, class Value>
osgParticle::range<Value> transferRange(Transfer& io, const osgParticle::range<Value>& ends)
{
    const Stored from = io.value<Stored>(ends.minimum);
    return {Value(from), Value(io.last<Stored>(ends.maximum))};
}

/// A flag, and an object in a block if the flag is set.
template<class T> osg::ref_ptr<T> transferOptional(Transfer& io, const T* current)
{
    if (!io.value(current != nullptr))
    {
        io.endLine();
        return nullptr;
    }
    io.open();
    const osg::ref_ptr<osg::Object> read = io.part(current);
    io.close();
    return dynamic_cast<T*>(read.get());
}

/// A count and a block of objects. Those of other classes are passed over.
template<class T, class Get, class Add> void transferParts(Transfer& io, unsigned count, Get get, Add add)
{
    for (const unsigned i : io.block(count))
        if (const osg::ref_ptr<osg::Object> read = io.part(io.reading() ? nullptr : get(i)); io.apply())
            add(dynamic_cast<T*>(read.get()));
}

/// Gives the template as it is when writing, and as the file has it when reading.
osgParticle::Particle transferParticle(Transfer& io, osgParticle::Particle particle);
/// For extensions: a template's record holds only its last tile.
void transferFirstTile(Transfer& io, osgParticle::Particle& particle);
} // namespace wrappers

#define PARTICLE_CLASS(NAME, BASES) OSG_TABLE(osgParticle::NAME, "osgParticle::" #NAME, BASES, create<C>)
#define PARTICLE_BASE(NAME, BASES) OSG_TABLE(osgParticle::NAME, "osgParticle::" #NAME, BASES, nullptr)
#define RANGE(STORED, NAME)                                                                                            \
    table.custom(#NAME, [](Transfer& io, C& self) {                                                                    \
        if (const auto ends = transferRange<STORED>(io, self.get##NAME()); io.apply()) self.set##NAME(ends);           \
    })
