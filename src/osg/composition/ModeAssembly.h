#pragma once

#include <osg/ShaderAssembly>
#include <osg/ShaderComposer>

namespace osg
{
namespace composition
{
/// A new program, whose stages come from the composer's addShaderToProgram. Null, after a message, if the components
/// do not fit together. `primitiveSize` is the number of vertices that a geometry stage is given.
ref_ptr<ShaderAssembly> assemble(ShaderComposer& composer, const ShaderComponents& components, unsigned primitiveSize);
} // namespace composition
} // namespace osg
