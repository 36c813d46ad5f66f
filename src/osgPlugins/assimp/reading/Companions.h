#pragma once

// The files that a model names: found through osgDB's search paths, or in the model's archive.

#include "osgPlugins/assimp/Job.h"

#include <osg/Image>

namespace osgPlugins::models
{
std::string contentsOf(std::istream& stream);

std::optional<std::string> readCompanion(const std::string& name, const Job& job);

/// Warns, and gives null, if it cannot be read.
osg::ref_ptr<osg::Image> readCompanionImage(const std::string& name, const Job& job);
} // namespace osgPlugins::models
