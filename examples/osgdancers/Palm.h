#pragma once

#include <osg/Node>

namespace dancers
{

/// A palm, 8 units tall, that stands on z = 0. Its fronds are strips that the alpha test cuts into leaflets.
osg::ref_ptr<osg::Node> makePalm();

} // namespace dancers
