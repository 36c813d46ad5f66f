#include "VertexArrayPool.h"

#include <osg/ContextData>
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

void VertexArrayPool::deleteLater(gl::ObjectKind kind, GLuint name)
{
    if (!name || _retired) return;
    // Where it is safe, the usual queue lets flushDeletedGLObjects do the work.
    const ref_ptr<ContextData> data = getContextData(_contextID);
    if (!data || data->getNumContexts() <= 1) return gl::deleteLater(_contextID, kind, name);
    const std::lock_guard lock(_mutex);
    _otherUnused.emplace_back(kind, name);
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
    for (const auto& [kind, name] : _otherUnused) gl::deleteNow(*state.get<GLExtensions>(), kind, name);
    _otherUnused.clear();
}

} // namespace osg::geometry
