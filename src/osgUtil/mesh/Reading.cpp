#include "Reading.h"

#include "Numbering.h"
#include "osg/legacy/PrimitiveConversion.h"

#include <osg/PrimitiveAssembly>

#include <algorithm>
#include <cstring>

namespace osgUtil::mesh
{
namespace
{

struct RunReader : osg::detail::IndexFunctorBase<RunReader>
{
    template<class At> void assemble(GLenum mode, GLsizei count, At at)
    {
        Part& part = parts.emplace_back(Part{mode, {}, source, instances});
        part.indices.reserve(std::min<std::size_t>(count, vertexCount));
        for (GLsizei i = 0; i < count; ++i)
        {
            if (at[i] >= vertexCount)
                throw Refusal{"primitive set " + std::to_string(source) + " uses vertex " + std::to_string(at[i]) +
                              " of " + std::to_string(vertexCount)};
            part.indices.push_back(at[i]);
        }
    }

    Parts parts;
    unsigned vertexCount = 0;
    unsigned source = 0;
    int instances = 0;
};

template<class... Classes> bool isExactlyOneOf(const osg::PrimitiveSet& set)
{
    return ((typeid(set) == typeid(Classes)) || ...);
}

bool isPlainSet(const osg::ref_ptr<osg::PrimitiveSet>& set)
{
    return set && isExactlyOneOf<osg::DrawArrays, osg::DrawArrayLengths, osg::MultiDrawArrays, osg::DrawElementsUByte,
                                 osg::DrawElementsUShort, osg::DrawElementsUInt>(*set);
}

/// Strips are stitched together with these. They fill nothing.
void dropDegenerateTriangles(Indices& triangles, std::size_t start)
{
    std::size_t kept = start;
    for (std::size_t i = start; i < triangles.size(); i += 3)
    {
        const Index a = triangles[i], b = triangles[i + 1], c = triangles[i + 2];
        if (a == b || b == c || c == a) continue;
        for (Index corner : {a, b, c}) triangles[kept++] = corner;
    }
    triangles.resize(kept);
}

void appendTriangles(const Part& part, Exposure exposure, Indices& triangles)
{
    const std::size_t start = triangles.size();
    const bool flat = exposure.provokingVertex;
    std::span<const Index> indices = part.indices;
    // A smooth quad strip is split as TriangleIndexFunctor splits it.
    if (part.mode == GL_QUAD_STRIP && !flat)
        osg::legacy::appendAsList(GL_TRIANGLE_STRIP, indices.first(indices.size() / 2 * 2), flat, triangles);
    else
        osg::legacy::appendAsList(part.mode, indices, flat, triangles);
    if (!exposure.edges) dropDegenerateTriangles(triangles, start);
}

bool wouldShowSplit(const Part& part, Exposure exposure)
{
    if (part.mode == GL_POLYGON) return exposure.edges && part.indices.size() > 3;
    return (part.mode == GL_QUADS || part.mode == GL_QUAD_STRIP) && (exposure.edges || exposure.provokingVertex);
}

Parts splitSurfaces(Parts parts, Exposure exposure, bool acrossSets, bool evenIfSeen)
{
    Parts result;
    for (Part& part : parts)
    {
        if (!isSurface(part.mode) || (!evenIfSeen && wouldShowSplit(part, exposure)))
        {
            result.push_back(std::move(part));
            continue;
        }
        const bool joins = !result.empty() && result.back().mode == GL_TRIANGLES &&
                           result.back().instances == part.instances &&
                           (acrossSets || result.back().source == part.source);
        if (!joins) result.push_back(part.with(GL_TRIANGLES, {}));
        appendTriangles(part, exposure, result.back().indices);
    }
    std::erase_if(result, [](const Part& part) { return part.indices.empty(); });
    return result;
}

/// A number for each of the vertices, the same for those that are equal.
Indices numberEqualVertices(std::span<const Index> vertices, const Slots& slots)
{
    std::size_t rowSize = 0;
    for (const Slot& slot : slots)
        if (slot.binding == osg::Array::BIND_PER_VERTEX) rowSize += slot.array->getElementSize();
    rowSize = (rowSize + 3) / 4 * 4;

    std::vector<std::byte> rows;
    rows.reserve((vertices.size() + 2) * rowSize); // numberEqualRows may add two
    rows.resize(vertices.size() * rowSize);
    std::size_t column = 0;
    for (const Slot& slot : slots)
    {
        if (slot.binding != osg::Array::BIND_PER_VERTEX) continue;
        const std::size_t size = slot.array->getElementSize();
        const auto* elements = static_cast<const std::byte*>(slot.array->getDataPointer());
        for (std::size_t i = 0; i < vertices.size(); ++i)
            std::memcpy(&rows[i * rowSize + column], elements + vertices[i] * size, size);
        column += size;
    }
    return numberEqualRows(std::move(rows), rowSize);
}

} // namespace

Parts readParts(const osg::Geometry& geometry, const Slots& slots)
{
    const osg::Geometry::PrimitiveSetList& sets = geometry.getPrimitiveSetList();
    RunReader reader;
    reader.vertexCount = countVertices(geometry);
    if (reader.vertexCount == 0 || !std::all_of(sets.begin(), sets.end(), isPlainSet)) return {};

    for (const Slot& slot : slots)
    {
        const bool perVertex = slot.binding == osg::Array::BIND_PER_VERTEX;
        const std::size_t count = slot.array->getNumElements(), needed = perVertex ? reader.vertexCount : sets.size();
        if (count < needed)
            throw Refusal{"its " + nameOf(slot) + " has " + std::to_string(count) + " elements for " +
                          std::to_string(needed) + (perVertex ? " vertices" : " primitive sets")};
    }
    for (; reader.source < sets.size(); ++reader.source)
    {
        reader.instances = sets[reader.source]->getNumInstances();
        sets[reader.source]->accept(reader);
    }
    return std::move(reader.parts);
}

bool hasValuesPerSet(const Slots& slots)
{
    return std::any_of(slots.begin(), slots.end(),
                       [](const Slot& slot) { return slot.binding == osg::Array::BIND_PER_PRIMITIVE_SET; });
}

bool isFullyIndexed(const osg::Geometry& geometry)
{
    const osg::Geometry::PrimitiveSetList& sets = geometry.getPrimitiveSetList();
    return std::all_of(sets.begin(), sets.end(), [](const auto& set) { return set && set->getDrawElements(); });
}

bool areAllSurfaces(const Parts& parts)
{
    return std::all_of(parts.begin(), parts.end(), [](const Part& part) { return isSurface(part.mode); });
}

Parts triangulate(Parts parts, Exposure exposure, bool acrossSets)
{
    return splitSurfaces(std::move(parts), exposure, acrossSets, false);
}

Parts triangulateAll(Parts parts, Exposure exposure, bool acrossSets)
{
    return splitSurfaces(std::move(parts), exposure, acrossSets, true);
}

Mesh weld(Parts parts, const Slots& slots)
{
    const Indices used = numberByFirstUse(parts);
    const Indices numbers = numberEqualVertices(used, slots);
    for (Part& part : parts) translate(part.indices, numbers);

    Mesh mesh;
    mesh.parts = std::move(parts);
    mesh.origins = firstAppearances(numbers);
    translate(*mesh.origins, used);
    return mesh;
}

} // namespace osgUtil::mesh
