#pragma once

#include "Parameters.h"

#include <osgViewer/Viewer>

namespace tester
{

/// Draws off screen with each choice of each parameter, and with each part of each number at both ends of its range.
/// Reports where the two views differ, and each parameter that changes nothing; returns whether there was neither.
/// The two parameters given act on the left view only, so there a debug view must make a difference.
bool runSelfTest(osgViewer::Viewer& viewer, Tweaker& tweaker, Parameter& generation, Parameter& debugView);

} // namespace tester
