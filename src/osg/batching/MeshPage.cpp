#include "MeshPage.h"

#include "osg/gl/DeferredDelete.h"

#include <utility>

namespace osg::batching
{
namespace
{
constexpr GLuint firstInstanceAttribute = pipeline::VertexSlotCount;

const void* asOffset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

GLuint createBuffer(const GLExtensions& gl, std::size_t bytes)
{
    GLuint buffer = 0;
    gl.glGenBuffers(1, &buffer);
    gl.glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl.glBufferData(GL_COPY_WRITE_BUFFER, bytes, nullptr, GL_STATIC_DRAW);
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
    _indexBuffer = createBuffer(gl, indexCapacity * sizeof(std::uint32_t));
    _vertexBuffer = createBuffer(gl, vertexCapacity * layout.floatsPerVertex() * sizeof(float));
    _vertexArray = createVertexArray(state, 0);
}

MeshPage::~MeshPage() { release(); }

void MeshPage::release()
{
    for (GLuint* array : {&_vertexArray, &_vertexArrayWithMaterials})
        _vertexArrays->deleteLater(std::exchange(*array, 0));
    for (GLuint* buffer : {&_vertexBuffer, &_indexBuffer})
        gl::deleteLater(_contextID, gl::ObjectKind::Buffer, std::exchange(*buffer, 0));
}

template<class Visit> void MeshPage::forEachInstanceInput(GLuint materialBuffer, Visit visit) const
{
    for (GLuint row = 0; row < 3; ++row)
        visit(firstInstanceAttribute + row, _instanceBuffer, sizeof(InstanceRows), row * sizeof(Vec4f));
    if (!materialBuffer) return;
    for (GLuint term = 0; term < 4; ++term)
        visit(pipeline::VertexTexCoord0 + InstanceMaterial::firstUnit + term, materialBuffer, sizeof(InstanceMaterial),
              term * sizeof(Vec4f));
    if (_layout.components[pipeline::VertexColor] == 0)
        visit(pipeline::VertexColor, materialBuffer, sizeof(InstanceMaterial), offsetof(InstanceMaterial, color));
}

GLuint MeshPage::createVertexArray(State& state, GLuint materialBuffer)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    state.unbindVertexBufferObject();
    const GLuint vertexArray = _vertexArrays->create(state);
    gl.glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, _indexBuffer);
    gl.glBindBuffer(GL_ARRAY_BUFFER, _vertexBuffer);
    const std::size_t stride = _layout.floatsPerVertex() * sizeof(float);
    std::size_t offset = 0;
    for (GLuint slot = 0; slot < _layout.components.size(); offset += _layout.components[slot++] * sizeof(float))
    {
        if (_layout.components[slot] == 0) continue;
        gl.glVertexAttribPointer(slot, _layout.components[slot], GL_FLOAT, GL_FALSE, stride, asOffset(offset));
        gl.glEnableVertexAttribArray(slot);
    }
    pointAtInstance(gl, 0, materialBuffer);
    forEachInstanceInput(materialBuffer, [&](GLuint attribute, GLuint, std::size_t, std::size_t) {
        gl.glEnableVertexAttribArray(attribute);
        gl.glVertexAttribDivisor(attribute, 1);
    });
    return vertexArray;
}

GLuint MeshPage::vertexArrayWithMaterials(State& state, GLuint materialBuffer)
{
    if (!_vertexArrayWithMaterials) _vertexArrayWithMaterials = createVertexArray(state, materialBuffer);
    return _vertexArrayWithMaterials;
}

void MeshPage::pointAtInstance(const GLExtensions& gl, std::uint32_t instance, GLuint materialBuffer) const
{
    GLuint bound = 0;
    forEachInstanceInput(materialBuffer, [&](GLuint attribute, GLuint buffer, std::size_t stride, std::size_t offset) {
        if (std::exchange(bound, buffer) != buffer) gl.glBindBuffer(GL_ARRAY_BUFFER, buffer);
        gl.glVertexAttribPointer(attribute, 4, GL_FLOAT, GL_FALSE, stride, asOffset(instance * stride + offset));
    });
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
