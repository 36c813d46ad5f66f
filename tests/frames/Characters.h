#pragma once

#include <osg/Node>

namespace frames
{
/// A figure of 25 bones and 1,500 vertices with up to three weights each, which fits in a cell of the grid. It has a
/// manager of its own, which plays a translation, a rotation and a scale on every bone. Figures share nothing, as if
/// each had been read from a file, and every setting is the default.
osg::ref_ptr<osg::Node> makeCharacter(double phase);
} // namespace frames
