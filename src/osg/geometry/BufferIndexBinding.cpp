#include <osg/BufferIndexBinding>

#include "BufferClients.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

#include <algorithm>
#include <cstring>
#include <tuple>

namespace osg
{
namespace
{

bool hasIndexedTarget(const GLExtensions& gl, GLenum target)
{
    switch (target)
    {
    case GL_UNIFORM_BUFFER: return gl.isUniformBufferObjectSupported;
    case GL_ATOMIC_COUNTER_BUFFER:
        return gl.isShaderAtomicCountersSupported || (gl.isEsProfile && gl.glVersion >= 3.1f);
    case GL_SHADER_STORAGE_BUFFER:
        return gl.glVersion >= (gl.isEsProfile ? 3.1f : 4.3f) || gl.hasExtension("GL_ARB_shader_storage_buffer_object");
    default: return gl.glBindBufferRange;
    }
}

} // namespace

BufferIndexBinding::BufferIndexBinding(GLenum target, GLuint index) : _target(target), _index(index) {}

BufferIndexBinding::BufferIndexBinding(GLenum target, GLuint index, BufferData* data, GLintptr offset, GLsizeiptr size)
    : _target(target), _index(index), _offset(offset), _size(size)
{
    setBufferData(data);
}

BufferIndexBinding::BufferIndexBinding(const BufferIndexBinding& other, const CopyOp& copyop)
    : StateAttribute(other, copyop), _target(other._target), _index(other._index), _offset(other._offset),
      _size(other._size)
{
    geometry::replaceClientData(*this, _bufferData, static_cast<BufferData*>(copyop(other._bufferData.get())));
}

BufferIndexBinding::~BufferIndexBinding() { geometry::replaceClientData(*this, _bufferData, nullptr); }

void BufferIndexBinding::setIndex(GLuint index)
{
    if (index == _index) return;
    const ReassignToParents refiled(this);
    _index = index;
}

void BufferIndexBinding::setBufferData(BufferData* data)
{
    geometry::replaceClientData(*this, _bufferData, data);
    if (data && _size == 0) _size = data->getTotalDataSize();
}

void BufferIndexBinding::apply(State& state) const
{
    if (!_bufferData) return;
    const auto refuse = [this](const char* cause) {
        warnOnce(getCompoundClassName() + " " + std::to_string(_index) + " is ignored: " + cause);
    };

    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!hasIndexedTarget(gl, _target)) return refuse("this OpenGL context lacks that kind of buffer.");
    GLBufferObject* buffer = _bufferData->getOrCreateGLBufferObject(state.getContextID());
    if (!buffer) return refuse("its data has no BufferObject.");
    const GLsizeiptr size = _size > 0 ? _size : GLsizeiptr(_bufferData->getTotalDataSize()) - _offset;
    if (_offset < 0 || size <= 0) return refuse("its range is empty.");

    buffer->update(*_bufferData);
    gl.glBindBufferRange(_target, _index, buffer->getGLObjectID(),
                         buffer->getOffset(_bufferData->getBufferIndex()) + _offset, size);
}

int BufferIndexBinding::compareBinding(const StateAttribute& other) const
{
    if (typeid(*this) != typeid(other)) return typeid(*this).before(typeid(other)) ? -1 : 1;
    const auto key = [](const BufferIndexBinding& b) {
        return std::tuple(b._target, b._index, b._bufferData.get(), b._offset, b._size);
    };
    const auto order = key(*this) <=> key(static_cast<const BufferIndexBinding&>(other));
    return int(std::is_gt(order)) - int(std::is_lt(order));
}

UniformBufferBinding::UniformBufferBinding(GLuint index) : BufferIndexBinding(GL_UNIFORM_BUFFER, index) {}

UniformBufferBinding::UniformBufferBinding(GLuint index, BufferData* data, GLintptr offset, GLsizeiptr size)
    : BufferIndexBinding(GL_UNIFORM_BUFFER, index, data, offset, size)
{}

UniformBufferBinding::UniformBufferBinding(const UniformBufferBinding& other, const CopyOp& copyop)
    : BufferIndexBinding(other, copyop)
{}

int UniformBufferBinding::compare(const StateAttribute& other) const { return compareBinding(other); }

TransformFeedbackBufferBinding::TransformFeedbackBufferBinding(GLuint index)
    : BufferIndexBinding(GL_TRANSFORM_FEEDBACK_BUFFER, index)
{}

TransformFeedbackBufferBinding::TransformFeedbackBufferBinding(GLuint index, BufferData* data, GLintptr offset,
                                                               GLsizeiptr size)
    : BufferIndexBinding(GL_TRANSFORM_FEEDBACK_BUFFER, index, data, offset, size)
{}

TransformFeedbackBufferBinding::TransformFeedbackBufferBinding(const TransformFeedbackBufferBinding& other,
                                                               const CopyOp& copyop)
    : BufferIndexBinding(other, copyop)
{}

int TransformFeedbackBufferBinding::compare(const StateAttribute& other) const { return compareBinding(other); }

ShaderStorageBufferBinding::ShaderStorageBufferBinding(GLuint index)
    : BufferIndexBinding(GL_SHADER_STORAGE_BUFFER, index)
{}

ShaderStorageBufferBinding::ShaderStorageBufferBinding(GLuint index, BufferData* data, GLintptr offset, GLsizeiptr size)
    : BufferIndexBinding(GL_SHADER_STORAGE_BUFFER, index, data, offset, size)
{}

ShaderStorageBufferBinding::ShaderStorageBufferBinding(const ShaderStorageBufferBinding& other, const CopyOp& copyop)
    : BufferIndexBinding(other, copyop)
{}

int ShaderStorageBufferBinding::compare(const StateAttribute& other) const { return compareBinding(other); }

AtomicCounterBufferBinding::AtomicCounterBufferBinding(GLuint index)
    : BufferIndexBinding(GL_ATOMIC_COUNTER_BUFFER, index)
{}

AtomicCounterBufferBinding::AtomicCounterBufferBinding(GLuint index, BufferData* data, GLintptr offset, GLsizeiptr size)
    : BufferIndexBinding(GL_ATOMIC_COUNTER_BUFFER, index, data, offset, size)
{}

AtomicCounterBufferBinding::AtomicCounterBufferBinding(const AtomicCounterBufferBinding& other, const CopyOp& copyop)
    : BufferIndexBinding(other, copyop)
{}

int AtomicCounterBufferBinding::compare(const StateAttribute& other) const { return compareBinding(other); }

void AtomicCounterBufferBinding::readData(State& state, UIntArray& counters) const
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    const GLBufferObject* buffer = _bufferData ? _bufferData->getGLBufferObject(state.getContextID()) : nullptr;
    if (!buffer || !hasIndexedTarget(gl, GL_ATOMIC_COUNTER_BUFFER)) return;
    const GLsizeiptr size =
        std::min<GLsizeiptr>(counters.getTotalDataSize(), _bufferData->getTotalDataSize() - _offset);
    if (size <= 0) return;

    gl.glBindBuffer(GL_COPY_READ_BUFFER, buffer->getGLObjectID());
    const GLintptr start = buffer->getOffset(_bufferData->getBufferIndex()) + _offset;
    if (const void* mapped = gl.glMapBufferRange(GL_COPY_READ_BUFFER, start, size, GL_MAP_READ_BIT))
    {
        std::memcpy(&counters.front(), mapped, size);
        gl.glUnmapBuffer(GL_COPY_READ_BUFFER);
    }
    gl.glBindBuffer(GL_COPY_READ_BUFFER, 0);
}

} // namespace osg
