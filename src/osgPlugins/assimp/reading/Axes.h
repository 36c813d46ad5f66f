#pragma once

#include "Import.h"

namespace osgPlugins::models
{
/// The matrix that takes the model from the file's axes to those that applications expect, with Z up.
osg::Matrix axesOf(const Import& import);

/// A node's matrix as the file has it. Assimp changes the root's to suit its own axes and units.
osg::Matrix matrixInFile(const aiNode& node, Format format);
} // namespace osgPlugins::models
