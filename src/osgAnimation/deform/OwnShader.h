// Serves an application that poses a mesh with a vertex shader of its own.
#pragma once

#include <osg/Geometry>
#include <osg/Program>

namespace osgAnimation
{
/// The words by which such a shader is known.
struct ShaderContract
{
    const char* arrayName;
    const char* sizeMacro;
};

/// The given shader, or else the vertex shader of the mesh's Program that names the array. Null if there is neither.
osg::Shader* ownShaderOf(osg::Geometry& mesh, osg::Shader* given, const ShaderContract& contract);

/// Gives the mesh a StateSet and a Program of its own, with a copy of that shader in which the macro is replaced.
/// Meshes that shared the old ones are left alone.
osg::Program& installOwnShader(osg::Geometry& mesh, const osg::Shader& shader, const ShaderContract& contract,
                               std::size_t arraySize);
} // namespace osgAnimation
