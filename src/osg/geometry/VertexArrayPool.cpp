#include "VertexArrayPool.h"

#include <osg/State>

namespace osg::geometry
{

GLuint VertexArrayPool::create(State& state)
{
    flush(state);
    const GLExtensions& gl = *state.get<GLExtensions>();
    GLuint name = 0;
    gl.glGenVertexArrays(1, &name);
    // Not lazily: State may still take a deleted object of the same name for the bound one.
    gl.glBindVertexArray(name);
    state.setCurrentVertexArrayObject(name);
    return name;
}

void VertexArrayPool::deleteLater(GLuint name)
{
    const std::lock_guard lock(_mutex);
    if (name) _unused.push_back(name);
}

void VertexArrayPool::flush(State& state)
{
    const std::lock_guard lock(_mutex);
    for (const GLuint name : _unused)
    {
        if (name == state.getCurrentVertexArrayObject()) state.unbindVertexArrayObject();
        state.get<GLExtensions>()->glDeleteVertexArrays(1, &name);
    }
    _unused.clear();
}

} // namespace osg::geometry
