// For the records of classes that we lack. Records have no length, so each is parsed, into a stand-in for its children.
#pragma once

#include "Parts.h"

#define LACKING(tag, name, StandIn) records.add<StandIn>(tag, name, Record::Lacking) << LAYOUT(StandIn)
#define LACKING_PART(family, tag, name)                                                                                \
    records.add<osg::DummyObject>(tag, name, Record::Lacking, Family::family) << LAYOUT(osg::Object)

namespace ive
{

constexpr std::size_t word = sizeof(u32);

} // namespace ive
