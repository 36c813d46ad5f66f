#pragma once

#include <osg/Geometry>

namespace osgUtil::passes
{

/// Whether the functions below can read, copy and renumber the set.
bool isPlainSet(const osg::PrimitiveSet* set);

/// Whether the second set's indices can follow the first's in one set, and draw what the two did.
bool canContinue(const osg::PrimitiveSet& first, const osg::PrimitiveSet& second);

/// Adds what a plain set draws, with its indices raised by the offset. With mayJoin it extends the last set of the
/// list if it can, which must then have no other user. Index types widen as needed.
void appendSet(osg::Geometry::PrimitiveSetList& sets, const osg::PrimitiveSet& set, unsigned offset, bool mayJoin);

/// Joins the neighbours among plain sets that have no other user. Returns whether the list changed.
bool joinNeighbours(osg::Geometry::PrimitiveSetList& sets);

/// Makes a lone polygon of three or four corners TRIANGLES or QUADS, which changes its provoking vertex.
bool retypeSmallPolygon(osg::PrimitiveSet& set);

} // namespace osgUtil::passes
