#pragma once

#include <osgUtil/RenderBin>

namespace osgUtil
{

/// Draws a bin's own leaves in order: its leaf list, then the leaves of each of its state graphs.
///
/// On entry State holds the path of `previous`, which may be null. On return `previous` is the leaf whose path it
/// holds.
void drawLeaves(RenderBin& bin, osg::RenderInfo& renderInfo, RenderLeaf*& previous);

} // namespace osgUtil
