#pragma once

#include "Parameters.h"

#include <osgViewer/Viewer>

namespace tester
{

/// Writes a title over each view and, while the tweaker is visible, its list. The switch tells what the left view uses.
void addHud(osgViewer::Viewer& viewer, Tweaker& tweaker, const Parameter& generation);

} // namespace tester
