#pragma once

#include <osg/GLExtensions>

namespace osg::pipeline
{
/// Where the value of a StateSet's mode goes.
enum class Route : unsigned char
{
    Undecided,
    OpenGl,
    OpenGlUnlessComponent, ///< a number that is not known here, which may be a ShaderComponent's own
    FixedFunction,
    ProgramPointSize,
    ArbProgram,
    FixedIndexRestart, ///< the only primitive restart that ES has
    Nowhere            ///< the context lacks it
};

Route routeOf(GLenum mode, bool isTextureMode, const GLExtensions& gl);
} // namespace osg::pipeline
