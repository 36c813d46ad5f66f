#pragma once

#include "Companions.h"

#include <osg/Node>

namespace osgPlugins::models
{
/// Throws ModelError.
osg::ref_ptr<osg::Node> readModel(std::string bytes, const Job& job);
} // namespace osgPlugins::models
