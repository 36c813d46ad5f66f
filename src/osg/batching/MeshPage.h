#pragma once

#include "MeshData.h"
#include "RangeAllocator.h"
#include "osg/geometry/VertexArrayPool.h"

#include <osg/State>

#include <mutex>

namespace osg::batching
{
/// The rows of an affine model-view matrix, which each instance reads at attribute locations 13 to 15.
using InstanceRows = std::array<Vec4f, 3>;

/// Where a mesh lies in its page.
struct MeshPlace
{
    std::uint32_t firstIndex = 0, indexCount = 0;
    std::uint32_t firstVertex = 0, vertexCount = 0;
};

/// One vertex buffer and one index buffer that many meshes of one layout share, with their vertex array object.
class MeshPage : public Referenced
{
public:
    MeshPage(State& state, const VertexLayout& layout, std::uint32_t vertexCapacity, std::uint32_t indexCapacity,
             GLuint instanceBuffer);

    /// Uploads the mesh if it fits, with its indices moved to where its vertices land.
    std::optional<MeshPlace> add(const GLExtensions& gl, MeshData& mesh);
    /// Safe on any thread.
    void remove(const MeshPlace& place);

    const VertexLayout& layout() const { return _layout; }
    GLuint vertexArray() const { return _vertexArray; }
    /// The same with the inputs of an InstanceMaterial. It is made on first use.
    GLuint vertexArrayWithMaterials(State& state, GLuint materialBuffer);
    /// Makes the given instance the first. The page must be bound. For contexts whose draw calls cannot do that.
    void pointAtInstance(const GLExtensions& gl, std::uint32_t instance, GLuint materialBuffer) const;
    /// Queues the OpenGL objects for deletion. Meshes may still refer to the page afterwards.
    void release();

private:
    ~MeshPage() override;
    /// The buffer of materials may be 0.
    GLuint createVertexArray(State& state, GLuint materialBuffer);
    /// Calls visit(attribute, buffer, stride, offset) for each vector that an instance brings.
    template<class Visit> void forEachInstanceInput(GLuint materialBuffer, Visit visit) const;

    unsigned _contextID;
    ref_ptr<geometry::VertexArrayPool> _vertexArrays;
    VertexLayout _layout;
    GLuint _vertexArray = 0, _vertexArrayWithMaterials = 0, _vertexBuffer = 0, _indexBuffer = 0, _instanceBuffer;
    std::mutex _mutex;
    RangeAllocator _vertices, _indices;
};
} // namespace osg::batching
