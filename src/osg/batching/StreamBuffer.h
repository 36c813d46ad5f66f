#pragma once

#include "osg/gl/DeferredDelete.h"

#include <osg/GLExtensions>

#include <utility>
#include <vector>

namespace osg::batching
{
/// An OpenGL buffer whose contents are replaced many times in a frame.
class StreamBuffer
{
public:
    /// Makes the buffer if need be.
    GLuint name(const GLExtensions& gl)
    {
        if (!_name) gl.glGenBuffers(1, &_name);
        return _name;
    }

    /// There must be an item. Leaves the buffer bound to the target.
    ///
    /// Drivers recycle the storage of a buffer that keeps its size, so the short end of a queue is padded. That is done
    /// only where it at most doubles what is copied.
    template<class T> void replace(const GLExtensions& gl, GLenum target, std::vector<T>& items)
    {
        const std::size_t count = items.size();
        if (count > _count || count + _lastUsed < _count) _count = count;
        _lastUsed = count;
        items.resize(_count, items.back());
        gl.glBindBuffer(target, name(gl));
        gl.glBufferData(target, GLsizeiptr(_count * sizeof(T)), items.data(), GL_STREAM_DRAW);
        items.resize(count, items.back());
    }

    void release(unsigned contextID)
    {
        gl::deleteLater(contextID, gl::ObjectKind::Buffer, std::exchange(*this, {})._name);
    }

private:
    GLuint _name = 0;
    std::size_t _count = 0, _lastUsed = 0; ///< in items
};
} // namespace osg::batching
