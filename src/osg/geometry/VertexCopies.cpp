#include "VertexCopies.h"

#include "osg/util/WarnOnce.h"

#include <osg/State>

#include <algorithm>
#include <cstring>
#include <limits>

namespace osg::geometry
{
namespace
{

std::size_t elementSizeOf(const InputFormat& format) { return std::size_t(format.size) * sizeOfComponent(format.type); }

/// What lies beyond the end of the buffer reads as zero.
std::vector<std::byte> readBack(const GLExtensions& gl, const InputFormat& format, unsigned count)
{
    std::vector<std::byte> bytes(std::size_t(count - 1) * format.stride + elementSizeOf(format));
    gl.glBindBuffer(GL_COPY_READ_BUFFER, format.buffer);
    GLint bufferSize = 0;
    gl.glGetBufferParameteriv(GL_COPY_READ_BUFFER, GL_BUFFER_SIZE, &bufferSize);
    const auto offset = reinterpret_cast<GLintptr>(format.pointer);
    const GLsizeiptr size = std::min<GLsizeiptr>(GLsizeiptr(bytes.size()), bufferSize - offset);
    if (const void* data = size > 0 ? gl.glMapBufferRange(GL_COPY_READ_BUFFER, offset, size, GL_MAP_READ_BIT) : nullptr)
    {
        std::memcpy(bytes.data(), data, size);
        gl.glUnmapBuffer(GL_COPY_READ_BUFFER);
    }
    else
        warnOnce("Lines or unfilled polygons are drawn wrongly: their vertex buffer cannot be read back.");
    gl.glBindBuffer(GL_COPY_READ_BUFFER, 0);
    return bytes;
}

template<class T> float componentAs(const std::byte* at, bool normalized)
{
    T value{};
    std::memcpy(&value, at, sizeof value);
    return std::is_integral_v<T> && normalized ? float(value) / float(std::numeric_limits<T>::max()) : float(value);
}

float componentAt(const std::byte* at, const InputFormat& format)
{
    switch (format.type)
    {
    case GL_FLOAT: return componentAs<GLfloat>(at, format.normalized);
    case GL_DOUBLE: return componentAs<GLdouble>(at, format.normalized);
    case GL_BYTE: return componentAs<GLbyte>(at, format.normalized);
    case GL_UNSIGNED_BYTE: return componentAs<GLubyte>(at, format.normalized);
    case GL_SHORT: return componentAs<GLshort>(at, format.normalized);
    case GL_UNSIGNED_SHORT: return componentAs<GLushort>(at, format.normalized);
    case GL_INT: return componentAs<GLint>(at, format.normalized);
    case GL_UNSIGNED_INT: return componentAs<GLuint>(at, format.normalized);
    default: return 0;
    }
}

} // namespace

VertexCopies::VertexCopies(State& state, std::span<const BoundInput> inputs, unsigned vertexCount)
    : _vertexCount(vertexCount)
{
    for (const BoundInput& source : inputs)
    {
        Copy& copy = _copies.emplace_back(Copy{source.input, source.format, {}});
        if (divisorOf(state, source.input)) continue;
        if (source.array)
            copy.format = appendElements(source.input, *source.array, vertexCount, copy.bytes);
        else
            copy.bytes = readBack(*state.get<GLExtensions>(), source.format, vertexCount);
    }
}

std::vector<Vec4f> VertexCopies::positions() const
{
    std::vector<Vec4f> result(_vertexCount, Vec4f(0, 0, 0, 1));
    for (const Copy& copy : _copies)
    {
        if (locationOf(copy.input) != pipeline::VertexPosition || copy.bytes.empty()) continue;
        const std::size_t stride = copy.format.stride, componentSize = sizeOfComponent(copy.format.type);
        for (std::size_t i = 0; i < result.size(); ++i)
            for (int k = 0; k < std::min(copy.format.size, 4); ++k)
                result[i][k] = componentAt(&copy.bytes[i * stride + k * componentSize], copy.format);
    }
    return result;
}

InputFormat VertexCopies::gather(std::size_t place, std::span<const std::uint32_t> vertices,
                                 std::vector<std::byte>& bytes) const
{
    const Copy& copy = _copies[place];
    const std::size_t size = elementSizeOf(copy.format), offset = (bytes.size() + 7) / 8 * 8;
    InputFormat format = copy.format;
    format.stride = GLsizei((size + 3) / 4 * 4);
    format.pointer = reinterpret_cast<const void*>(offset);
    bytes.resize(offset + vertices.size() * format.stride);
    for (std::size_t i = 0; i < vertices.size(); ++i)
        std::memcpy(&bytes[offset + i * format.stride], &copy.bytes[std::size_t(vertices[i]) * copy.format.stride],
                    size);
    return format;
}

} // namespace osg::geometry
