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
    Missing,           ///< the context lacks it, and switching it on is reported
    Nowhere            ///< the context lacks it, and it is supplied, reported elsewhere or of no effect
};

Route routeOf(GLenum mode, bool isTextureMode, const GLExtensions& gl);

/// Warns once about a mode whose route is Missing.
void reportMissingMode(GLenum mode);
} // namespace osg::pipeline
