#pragma once

#include <osg/Node>

namespace demo
{

/// The node mask of the lamps' halos. They are squares that look right only when their colour is added to the picture.
constexpr osg::Node::NodeMask haloMask = 1;

/// A round temple at dusk, about 14 units across, with z up. It uses fixed-function state only, and no shader.
osg::ref_ptr<osg::Node> makeTemple();

} // namespace demo
