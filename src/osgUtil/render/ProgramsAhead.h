#pragma once

#include <osgUtil/SceneView>

namespace osgUtil
{
/// Compiles the composed programs for every state in the view's scene, also those that are out of sight or switched
/// off, so that none has to be compiled in the frame that first shows it. The view's context must be current.
OSGUTIL_EXPORT void compileProgramsAhead(SceneView& view);
} // namespace osgUtil
