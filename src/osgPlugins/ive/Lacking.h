// For the records of classes that we lack. Records have no length, so each is parsed, into a stand-in for its children.
#pragma once

#include "Parts.h"

#define LACKING(tag, name, StandIn) records.add<StandIn>(tag, name, Record::Lacking) << LAYOUT(StandIn)
#define LACKING_PART(family, tag, name)                                                                                \
    records.add<osg::DummyObject>(tag, name, Record::Lacking, Family::family) << LAYOUT(osg::Object)

namespace ive
{

constexpr std::size_t word = sizeof(u32), matrixBytes = sizeof(osg::Matrixd);

template<class Each> void forCount(Transfer& io, Each each)
{
    for (u32 left = io.count(); left > 0; --left) each();
}

inline void skipList(Transfer& io, std::size_t itemSize) { io.skip(std::uint64_t(io.count(0, itemSize)) * itemSize); }

inline void skipObjectPart(Transfer& io)
{
    const osg::ref_ptr<osg::Object> ignored = new osg::DummyObject;
    objectPart(io, *ignored);
}

/// In these families a negative id stands for null.
inline void skipNullable(Transfer& io, Family family)
{
    if (io.peekTag() > INT32_MAX)
        io.skip(word);
    else
        io.shared(family, nullptr);
}

inline void skipOptional(Transfer& io, Family family)
{
    if (io.flag()) io.single(family, nullptr);
}

/// An image that is only named is not loaded.
inline void skipModeAndImage(Transfer& io)
{
    if (const u8 mode = io.value<u8>(); mode != 0)
        imageBody(io, mode);
    else
        io.text();
}

} // namespace ive
