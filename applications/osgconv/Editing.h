#pragma once

#include "Settings.h"

#include <osg/Node>

namespace osgconv
{

/// Makes the changes that the settings ask for, then optimizes. Returns the root, which may be a new one.
osg::ref_ptr<osg::Node> edit(osg::ref_ptr<osg::Node> model, const Settings& settings);

} // namespace osgconv
