#pragma once

#include "Village.h"

namespace island
{

/// Pines, cypresses and bushes, wherever the village leaves room and the ground is not too steep.
osg::ref_ptr<osg::Geometry> makeVegetation(const Village& village);

/// Boulders along the shore and on the sea bed.
osg::ref_ptr<osg::Geometry> makeRocks();

} // namespace island
