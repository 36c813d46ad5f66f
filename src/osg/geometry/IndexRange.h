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

} // namespace osg::geometry
