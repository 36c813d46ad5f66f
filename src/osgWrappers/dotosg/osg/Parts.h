#pragma once

// What several records have in common.

#include "osgDB/dotosg/Record.h"
#include "osgWrappers/dotosg/SideFiles.h"

#include <osg/Group>

namespace osgDB::dotosg
{

/// Texture units and attribute slots are kept in vectors, which a damaged number must not make huge.
inline void checkSlot(unsigned int slot)
{
    constexpr unsigned int limit = 256;
    if (slot >= limit) throw Failure("there is no texture unit or attribute " + std::to_string(slot));
}

inline const Names primitiveModes =
    GL_NAMES("GL_", GL_POINTS, GL_LINES, GL_LINE_STRIP, GL_LINE_LOOP, GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN,
             GL_QUADS, GL_QUAD_STRIP, GL_POLYGON, GL_PATCHES, GL_LINES_ADJACENCY, GL_LINE_STRIP_ADJACENCY,
             GL_TRIANGLES_ADJACENCY, GL_TRIANGLE_STRIP_ADJACENCY)
        .with({{"TRIANGLE_STRIP_ADJECENCY", GL_TRIANGLE_STRIP_ADJACENCY}});

inline const Names referenceFrames = {
    {"RELATIVE", 0},   {"ABSOLUTE", 1}, {"RELATIVE_TO_PARENTS", 0}, {"RELATIVE_RF", 0}, {"RELATIVE_TO_ABSOLUTE", 1},
    {"ABSOLUTE_RF", 1}};

/// Writes the first `count` children, or reads those that are there.
void children(Fields& io, osg::Group& self, unsigned int count);

/// Writes a chain of callbacks one after another, up to the first that `fits` refuses. Gives that one, or null.
const osg::Callback* writeChain(Fields& io, const osg::Callback* chain, bool (*fits)(const osg::Callback&) = nullptr);
/// The chain with one more at its end.
osg::Callback* appended(Fields& io, osg::Callback* chain, osg::Callback* next);

/// The callbacks of a StateSet, attribute or uniform.
template<class Callback, class Owner> void stateCallbacks(Fields& io, Owner& self)
{
    if (const auto read = io.wrapped<Callback>("UpdateCallback", self.getUpdateCallback()))
        self.setUpdateCallback(read.get());
    if (const auto read = io.wrapped<Callback>("EventCallback", self.getEventCallback()))
        self.setEventCallback(read.get());
}

} // namespace osgDB::dotosg
