#pragma once

#include "osgPlugins/assimp/reading/Import.h"

#include <osg/Node>

namespace osgPlugins::models
{
/// If the model has animations, gives its root a BasicAnimationManager with them. Throws ModelError.
void addAnimations(osg::Node& root, const Import& import);
} // namespace osgPlugins::models
