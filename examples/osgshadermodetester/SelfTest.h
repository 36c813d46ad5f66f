#pragma once

#include "Parameters.h"

#include <osgViewer/Viewer>

namespace tester
{

/// Draws off screen with each choice of each parameter from `first` on, and with each part of each number far from
/// its start. Reports where the halves of the picture differ, and each parameter that changes nothing in it.
/// Returns whether there was neither.
bool runSelfTest(osgViewer::Viewer& viewer, Tweaker& tweaker, unsigned first);

} // namespace tester
