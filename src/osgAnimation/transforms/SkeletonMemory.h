#pragma once

#include <osg/Group>
#include <osgAnimation/CacheLines>

namespace osgAnimation
{
/// Adds what updating the bones and rigs below a node goes through, short of the vertices and their weights.
void addLinesBelow(const osg::Group& parent, detail::CacheLines& lines);
} // namespace osgAnimation
