#pragma once

#include <osg/Node>

namespace dancers
{

/// A skinned cactus, 5 units tall, that stands on z = 0 and dances. The beat, from 0 to 1, is where its dance starts.
osg::ref_ptr<osg::Node> makeCactus(double beat, const osg::Vec4& color);

/// Dances, or stands in the pose that the mesh was made in.
void setDancing(osg::Node& cactus, bool dancing);

} // namespace dancers
