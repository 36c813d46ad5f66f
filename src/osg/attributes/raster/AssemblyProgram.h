#pragma once

#include <osg/Matrix>
#include <osg/State>
#include <osg/buffered_value>

#include <map>
#include <string>

/// What VertexProgram and FragmentProgram have in common.
namespace osg::raster
{
struct AssemblyProgram
{
    const StateAttribute& attribute;
    GLenum target;
    const std::string& text;
    const std::map<GLuint, Vec4>& parameters;
    const std::map<GLenum, Matrix>& matrices;
};

/// Binds the program, after loading it if `name` is 0, and sends its parameters and matrices.
void applyAssemblyProgram(State& state, const AssemblyProgram& program, GLuint& name);

/// Queues the program of one context for deletion, or those of all if the state is null.
void releaseAssemblyProgram(buffered_value<GLuint>& names, const State* state);
} // namespace osg::raster
