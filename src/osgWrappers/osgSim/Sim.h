#pragma once

#include "osgWrappers/table/Table.h"

#define SIM_CLASS(NAME, BASES) OSG_TABLE(osgSim::NAME, "osgSim::" #NAME, BASES, create<C>)

namespace wrappers
{
void describeSimNodes(Library& library);
void describeSimLights(Library& library);
void describeSimMarkers(Library& library);
void describeSimUserData(Library& library);

/// Fails the read if a number that decides how much is allocated is too large.
void requireAtMost(osgDB::InputStream& is, const char* what, long long value, long long limit);

/// A string that OpenSceneGraph stores bare, so that in text it is all the words up to the keyword `next` or a closing
/// bracket. It is written with quotes unless it is one plain word.
std::string bareWords(Transfer& io, const std::string& current, std::string_view next);
} // namespace wrappers
