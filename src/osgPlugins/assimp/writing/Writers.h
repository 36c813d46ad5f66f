#pragma once

#include "Model.h"

#include <map>

namespace osgPlugins::models
{
/// The bytes of the files that go beside a model's, by their names.
using Companions = std::map<std::string, std::string>;

/// Gives the bytes of the model's file, or throws ModelError. A stream can have no companions, and passes null.
using Writer = std::string(Model model, const Job& job, Companions* companions);

Writer writeGltf, writeGlb, writeObj, writeStl, writePly;
} // namespace osgPlugins::models
