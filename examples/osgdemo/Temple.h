#pragma once

#include <osg/Node>

namespace demo
{

/// A round temple at dusk, about 14 units across, with z up. It uses fixed-function state only, and no shader.
osg::ref_ptr<osg::Node> makeTemple();

} // namespace demo
