#include "MeshPage.h"

#include "osg/gl/DeferredDelete.h"

#include <utility>

namespace osg::batching
{
namespace
{
constexpr GLuint firstInstanceAttribute = pipeline::VertexSlotCount;

const void* asOffset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

GLuint createBoundBuffer(const GLExtensions& gl, GLenum target, std::size_t bytes)
{
    GLuint buffer = 0;
    gl.glGenBuffers(1, &buffer);
    gl.glBindBuffer(target, buffer);
    gl.glBufferData(target, bytes, nullptr, GL_STATIC_DRAW);
    return buffer;
}

/// This target disturbs no binding that a draw depends on.
template<class T> void writeBuffer(const GLExtensions& gl, GLuint buffer, std::size_t first, const std::vector<T>& data)
{
    gl.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl.glBufferSubData(GL_COPY_WRITE_BUFFER, first * sizeof(T), data.size() * sizeof(T), data.data());
}
} // namespace

MeshPage::MeshPage(State& state, const VertexLayout& layout, std::uint32_t vertexCapacity, std::uint32_t indexCapacity,
                   GLuint instanceBuffer)
    : _contextID(state.getContextID()), _vertexArrays(state.get<geometry::VertexArrayPool>()), _layout(layout),
      _instanceBuffer(instanceBuffer), _vertices(vertexCapacity), _indices(indexCapacity)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    state.unbindVertexBufferObject();
    _vertexArray = _vertexArrays->create(state);

    const std::size_t stride = layout.floatsPerVertex() * sizeof(float);
    _indexBuffer = createBoundBuffer(gl, GL_ELEMENT_ARRAY_BUFFER, indexCapacity * sizeof(std::uint32_t));
    _vertexBuffer = createBoundBuffer(gl, GL_ARRAY_BUFFER, vertexCapacity * stride);
    std::size_t offset = 0;
    for (GLuint slot = 0; slot < layout.components.size(); offset += layout.components[slot++] * sizeof(float))
    {
        if (layout.components[slot] == 0) continue;
        gl.glVertexAttribPointer(slot, layout.components[slot], GL_FLOAT, GL_FALSE, stride, asOffset(offset));
        gl.glEnableVertexAttribArray(slot);
    }
    pointAtInstance(gl, 0);
    for (GLuint row = 0; row < 3; ++row)
    {
        gl.glEnableVertexAttribArray(firstInstanceAttribute + row);
        gl.glVertexAttribDivisor(firstInstanceAttribute + row, 1);
    }
}

MeshPage::~MeshPage() { release(); }

void MeshPage::release()
{
    _vertexArrays->deleteLater(std::exchange(_vertexArray, 0));
    for (GLuint* buffer : {&_vertexBuffer, &_indexBuffer})
        gl::deleteLater(_contextID, gl::ObjectKind::Buffer, std::exchange(*buffer, 0));
}

void MeshPage::pointAtInstance(const GLExtensions& gl, std::uint32_t instance) const
{
    gl.glBindBuffer(GL_ARRAY_BUFFER, _instanceBuffer);
    for (GLuint row = 0; row < 3; ++row)
        gl.glVertexAttribPointer(firstInstanceAttribute + row, 4, GL_FLOAT, GL_FALSE, sizeof(InstanceRows),
                                 asOffset(instance * sizeof(InstanceRows) + row * sizeof(Vec4f)));
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
}

std::optional<MeshPlace> MeshPage::add(const GLExtensions& gl, MeshData& mesh)
{
    const std::lock_guard lock(_mutex);
    const std::optional<std::uint32_t> firstVertex = _vertices.take(mesh.vertexCount);
    if (!firstVertex) return std::nullopt;
    const std::optional<std::uint32_t> firstIndex = _indices.take(mesh.indices.size());
    if (!firstIndex)
    {
        _vertices.giveBack(*firstVertex, mesh.vertexCount);
        return std::nullopt;
    }
    // ES 3.0 has no base vertex.
    for (std::uint32_t& index : mesh.indices) index += *firstVertex;
    writeBuffer(gl, _vertexBuffer, std::size_t(*firstVertex) * _layout.floatsPerVertex(), mesh.vertices);
    writeBuffer(gl, _indexBuffer, *firstIndex, mesh.indices);
    return MeshPlace{*firstIndex, std::uint32_t(mesh.indices.size()), *firstVertex, mesh.vertexCount};
}

void MeshPage::remove(const MeshPlace& place)
{
    const std::lock_guard lock(_mutex);
    _vertices.giveBack(place.firstVertex, place.vertexCount);
    _indices.giveBack(place.firstIndex, place.indexCount);
}
} // namespace osg::batching
