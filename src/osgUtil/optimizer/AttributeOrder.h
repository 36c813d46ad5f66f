#pragma once

#include <osg/StateAttribute>

namespace osgUtil::passes
{

/// Whether all that the attribute does can be read from it now, so that an equal one can stand in for it.
bool isKnownByValue(const osg::StateAttribute& attribute);

/// Like StateAttribute::compare, but images count by their pixels and shader components by their code.
int orderByValue(const osg::StateAttribute& a, const osg::StateAttribute& b);

/// Whether there are pixels, and nothing is set to change them.
bool isStillImage(const osg::Image* image);

} // namespace osgUtil::passes
