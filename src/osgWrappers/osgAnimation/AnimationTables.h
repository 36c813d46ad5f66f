#pragma once

#include "osgWrappers/table/Table.h"

#define ANIMATION_CLASS(NAME, BASES) OSG_TABLE(osgAnimation::NAME, "osgAnimation::" #NAME, BASES, create<C>)
#define PLAIN_ANIMATION_CLASS(NAME, BASES) library.add("osgAnimation::" #NAME, BASES, create<osgAnimation::NAME>)

namespace wrappers
{
void describePlayback(Library& library);
void describeUpdaters(Library& library);
void describeDeformedMeshes(Library& library);

/// For a Skeleton that has been read.
void boundOldRigs(osgDB::InputStream& stream, osg::Object& object);
} // namespace wrappers
