#pragma once

#include <osg/GL>

namespace osg::geometry
{

/// The multiple of bytes at which each piece of data starts in a buffer.
constexpr unsigned alignmentFor(GLenum target)
{
    // The largest offset alignment that OpenGL lets a driver ask for.
    return target == GL_UNIFORM_BUFFER || target == GL_SHADER_STORAGE_BUFFER ? 256 : 4;
}

} // namespace osg::geometry
