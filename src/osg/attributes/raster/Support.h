#pragma once

#include <osg/GLExtensions>
#include <osg/State>

namespace osg::raster
{
inline const GLExtensions& functionsOf(State& state) { return *state.get<GLExtensions>(); }

/// Warns once that the context cannot do this.
void reportLack(const GLExtensions& gl, const std::string& feature);

/// Calls an OpenGL function if the context has it, and otherwise reports the attribute as ignored.
template<class Function, class... Arguments>
void callOrReport(const StateAttribute& attribute, State& state, Function GLExtensions::*function,
                  Arguments... arguments)
{
    const GLExtensions& gl = functionsOf(state);
    if (gl.*function)
        (gl.*function)(arguments...);
    else
        reportLack(gl, attribute.className());
}

/// A width or height as OpenGL takes it. A negative one, which would be an error, is reported and becomes 0.
GLsizei checkedExtent(const StateAttribute& attribute, double extent);
} // namespace osg::raster
