#include "MeshData.h"

#include "osg/geometry/ArrayReading.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/state/LibraryClasses.h"

#include <osg/Geometry>

#include <algorithm>
#include <bit>
#include <numeric>

namespace osg::batching
{
namespace
{
constexpr std::uint32_t mostBatchedVertices = 65536;

using SlotArrays = std::array<const Array*, pipeline::VertexSlotCount>;

SlotArrays arraysOf(const Geometry& geometry)
{
    SlotArrays arrays{geometry.getVertexArray(), geometry.getNormalArray(), geometry.getColorArray()};
    for (unsigned unit = 0; unit < pipeline::maxTextureUnits; ++unit)
        arrays[pipeline::VertexTexCoord0 + unit] = geometry.getTexCoordArray(unit);
    arrays[pipeline::VertexSecondaryColor] = geometry.getSecondaryColorArray();
    arrays[pipeline::VertexFogCoord] = geometry.getFogCoordArray();
    return arrays;
}

bool isAlwaysPerVertex(unsigned slot)
{
    return slot == pipeline::VertexPosition ||
           (slot >= pipeline::VertexTexCoord0 && slot < pipeline::VertexSecondaryColor);
}

bool chooseLayout(const SlotArrays& arrays, MeshData& mesh)
{
    for (unsigned slot = 0; slot < arrays.size(); ++slot)
    {
        const Array* array = arrays[slot];
        if (!array) continue;
        const Array::Binding binding = isAlwaysPerVertex(slot) ? Array::BIND_PER_VERTEX : array->getBinding();
        if (binding == Array::BIND_OFF) continue;
        if (array->getNumClients() > 0) return false;
        const bool overall = binding == Array::BIND_OVERALL;
        if (!overall && binding != Array::BIND_PER_VERTEX) return false;
        if (array->getNumElements() < (overall ? 1 : mesh.vertexCount) || array->getDataSize() > 4) return false;
        // Whether integers are fractions is for the general path to decide. Byte colours are too common to leave to it.
        const bool isByteColor = slot == pipeline::VertexColor && array->getDataType() == GL_UNSIGNED_BYTE;
        if (array->getDataType() != GL_FLOAT && array->getDataType() != GL_DOUBLE && !isByteColor) return false;

        mesh.layout.components[slot] = array->getDataSize();
        if (!overall) continue;
        mesh.layout.overallSlots |= 1u << slot;
        mesh.overallValues.push_back(readAsVec4(*array, 0, true));
    }
    return true;
}

void interleave(const SlotArrays& arrays, MeshData& mesh)
{
    const std::size_t stride = mesh.layout.floatsPerVertex();
    mesh.vertices.resize(stride * mesh.vertexCount);
    float* column = mesh.vertices.data();
    for (unsigned slot = 0; slot < arrays.size(); column += mesh.layout.components[slot++])
    {
        const std::size_t size = mesh.layout.components[slot];
        if (size == 0) continue;
        const Array& array = *arrays[slot];
        const auto* floats =
            array.getDataType() == GL_FLOAT ? static_cast<const float*>(array.getDataPointer()) : nullptr;
        for (std::uint32_t vertex = 0; vertex < mesh.vertexCount; ++vertex)
        {
            const std::uint32_t element = mesh.layout.overallSlots >> slot & 1 ? 0 : vertex;
            if (floats)
                std::copy_n(floats + element * size, size, column + vertex * stride);
            else
                std::copy_n(readAsVec4(array, element, true).ptr(), size, column + vertex * stride);
        }
    }
}

void measure(MeshData& mesh)
{
    const std::size_t stride = mesh.layout.floatsPerVertex(), size = mesh.layout.components[pipeline::VertexPosition];
    const auto vertex = [&](std::size_t i) {
        Vec3f position;
        std::copy_n(&mesh.vertices[i * stride], std::min<std::size_t>(size, 3), position.ptr());
        return position;
    };
    BoundingBox box;
    for (std::uint32_t i = 0; i < mesh.vertexCount; ++i) box.expandBy(vertex(i));
    mesh.center = box.center();

    Vec3f normal;
    const std::uint32_t* corners = mesh.indices.data();
    for (std::size_t i = 0; i + 2 < mesh.indices.size() && normal.normalize() == 0; i += 3)
    {
        corners = &mesh.indices[i];
        normal = (vertex(corners[1]) - vertex(corners[0])) ^ (vertex(corners[2]) - vertex(corners[0]));
    }
    normal.normalize();
    const float tolerance = box.radius() / 1000;
    mesh.isFlat = std::ranges::all_of(mesh.indices, [&](std::uint32_t i) {
        return std::abs((vertex(i) - vertex(corners[0])) * normal) <= tolerance;
    });
}

bool appendRun(GLenum mode, std::int64_t first, std::int64_t count, MeshData& mesh)
{
    if (first < 0 || count < 0 || first + count > mesh.vertexCount) return false;
    mesh.hasQuads |= legacy::isRemovedMode(mode);
    std::vector<std::uint32_t> run(count);
    std::iota(run.begin(), run.end(), first);
    legacy::appendAsList(mode, run, false, mesh.indices);
    return true;
}

/// Faulty indices are left to the general path, which reports them.
bool appendTriangles(const PrimitiveSet& set, MeshData& mesh)
{
    const GLenum mode = set.getMode();
    if (legacy::classOf(mode) != legacy::PrimitiveClass::Triangles) return false;
    if (set.getNumInstances() > 0 || set.getNumClients() > 0 || !isOfLibraryClass(set)) return false;

    if (set.getType() == PrimitiveSet::DrawArraysPrimitiveType)
    {
        const auto& arrays = static_cast<const DrawArrays&>(set);
        return appendRun(mode, arrays.getFirst(), arrays.getCount(), mesh);
    }
    if (set.getType() == PrimitiveSet::DrawArrayLengthsPrimitiveType)
    {
        const auto& lengths = static_cast<const DrawArrayLengths&>(set);
        std::int64_t end = lengths.getFirst();
        return std::all_of(lengths.begin(), lengths.end(),
                           [&](GLsizei length) { return appendRun(mode, (end += length) - length, length, mesh); });
    }
    if (!set.getDrawElements() || set.getType() >= PrimitiveSet::DrawArraysIndirectPrimitiveType) return false;
    std::vector<std::uint32_t> indices(set.getNumIndices());
    for (unsigned i = 0; i < indices.size(); ++i)
        if ((indices[i] = set.index(i)) >= mesh.vertexCount) return false;
    // Mesa splits indexed quads from corner 1 to corner 3, as flat shading needs, even when they are smooth.
    legacy::appendAsList(mode, indices, true, mesh.indices);
    return true;
}
} // namespace

unsigned VertexLayout::floatsPerVertex() const { return std::accumulate(components.begin(), components.end(), 0u); }

std::optional<MeshData> flatten(const Geometry& geometry)
{
    const SlotArrays arrays = arraysOf(geometry);
    if (!arrays[pipeline::VertexPosition] || geometry.containsDeprecatedData()) return std::nullopt;
    if (geometry.getNumTexCoordArrays() > pipeline::maxTextureUnits) return std::nullopt;
    if (std::ranges::any_of(geometry.getVertexAttribArrayList(), &ref_ptr<Array>::valid)) return std::nullopt;

    MeshData mesh;
    mesh.vertexCount = arrays[pipeline::VertexPosition]->getNumElements();
    if (mesh.vertexCount > mostBatchedVertices || !chooseLayout(arrays, mesh)) return std::nullopt;
    for (const ref_ptr<PrimitiveSet>& set : geometry.getPrimitiveSetList())
        if (!set || !appendTriangles(*set, mesh)) return std::nullopt;
    if (mesh.indices.empty()) return std::nullopt;
    interleave(arrays, mesh);
    measure(mesh);
    return mesh;
}

std::uint64_t fingerprintOf(const Geometry& geometry)
{
    const bool watches = geometry.getDataVariance() != Object::DYNAMIC;
    std::uint64_t print = geometry.getNumVertexAttribArrays();
    const auto mix = [&print](std::initializer_list<std::uint64_t> values) {
        for (const std::uint64_t value : values) print = (std::rotl(print, 29) ^ value) * 0x9E3779B97F4A7C15u + 1;
    };
    for (const Array* array : arraysOf(geometry))
    {
        mix({reinterpret_cast<std::uintptr_t>(array)});
        if (!array) continue;
        if (watches) array->watchNextEdit();
        mix({array->getModifiedCount(), array->getNumElements(), std::uint64_t(array->getBinding()),
             array->getNumClients()});
    }
    for (const ref_ptr<PrimitiveSet>& set : geometry.getPrimitiveSetList())
    {
        mix({reinterpret_cast<std::uintptr_t>(set.get())});
        if (set && watches) set->watchNextEdit();
        if (!set || set->getNumIndices() == 0) continue;
        mix({set->getModifiedCount(), set->getMode(), set->getNumIndices(), set->index(0), set->getNumClients(),
             std::uint64_t(set->getNumInstances())});
    }
    return print;
}
} // namespace osg::batching
