#pragma once

#include <osg/GL>

#include <algorithm>
#include <limits>

namespace osg::geometry
{

/// The vertex count to use when the length of the arrays is not known.
constexpr unsigned unlimitedVertices = std::numeric_limits<GLint>::max();

/// How many of a run of consecutive vertices exist. A negative start counts as far beyond the end.
inline GLsizei countWithin(GLuint first, GLsizei count, unsigned vertexCount)
{
    return first < vertexCount && count > 0 ? GLsizei(std::min(GLuint(count), vertexCount - first)) : 0;
}

template<class Index> GLuint highestOf(const Index* indices, GLsizei count)
{
    Index highest = 0;
    for (GLsizei i = 0; i < count; ++i) highest = std::max(highest, indices[i]);
    return highest;
}

/// A strip, fan, loop or polygon counts as one for each run.
inline unsigned countPrimitives(GLenum mode, unsigned indices, unsigned runs)
{
    switch (mode)
    {
    case GL_POINTS: return indices;
    case GL_LINES: return indices / 2;
    case GL_TRIANGLES: return indices / 3;
    case GL_QUADS: return indices / 4;
    default: return mode <= GL_POLYGON || mode == GL_PATCHES ? runs : 0;
    }
}

} // namespace osg::geometry
