#pragma once

#include "Gauges.h"

namespace osgViewer::hud
{

/// What each camera's cull found.
Table cameraTable(const ViewerBase::Cameras& cameras);

/// The counters of the shader composer that each camera draws with.
Table compositionTable(const ViewerBase::Cameras& cameras);

/// What each view's scene holds.
Table sceneTable(const ViewerBase::Views& views);

} // namespace osgViewer::hud
