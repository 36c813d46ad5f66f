#pragma once

#include "ModeGraph.h"

namespace osg
{
namespace composition
{
/// The code of one stage as Shaders for ShaderComposer::composeMain: each step's, in order, between the code that
/// declares the values and carries them from stage to stage. Empty for a geometry stage that no step is in.
/// `primitiveSize` is the number of vertices that a geometry stage is given.
std::vector<ref_ptr<Shader>> writeStage(const ModeGraph& graph, Stage stage, unsigned primitiveSize);
} // namespace composition
} // namespace osg
