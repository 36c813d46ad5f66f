#include "DeprecatedData.h"

#include "IndexRange.h"
#include "VertexInputs.h"

#include <osg/Geometry>
#include <osg/PrimitiveAssembly>

#include <cstring>
#include <numeric>

namespace osg
{
namespace
{

const IndexArray* oldIndicesOf(const Array& array) { return dynamic_cast<const IndexArray*>(array.getUserData()); }

/// Gives every corner a vertex of its own, and notes which vertex and which primitive it came from.
struct CornerList : detail::IndexFunctorBase<CornerList>
{
    template<class Indices> void assemble(GLenum mode, GLsizei count, Indices at)
    {
        if constexpr (std::is_same_v<Indices, detail::ConsecutiveIndices>)
            count = geometry::countWithin(at.first, count, vertexCount);

        // A strip, fan, loop or polygon is one primitive.
        const GLsizei corners = mode == GL_POINTS      ? 1
                                : mode == GL_LINES     ? 2
                                : mode == GL_TRIANGLES ? 3
                                : mode == GL_QUADS     ? 4
                                                       : count;
        for (GLsizei i = 0; i < count; ++i)
        {
            vertices.push_back(at[i]);
            primitives.push_back(primitiveCount + i / corners);
        }
        if (count > 0) primitiveCount += count / corners;
        runs.push_back(count);
    }

    unsigned vertexCount = 0;
    unsigned primitiveCount = 0;
    std::vector<unsigned> vertices, primitives;
    std::vector<GLsizei> runs;
};

ref_ptr<PrimitiveSet> unindexSet(const PrimitiveSet& set, CornerList& corners)
{
    const auto first = GLint(corners.vertices.size());
    corners.runs.clear();
    set.accept(corners);

    ref_ptr<PrimitiveSet> result;
    if (corners.runs.size() == 1)
        result = new DrawArrays(set.getMode(), first, corners.runs.front());
    else
        result = new DrawArrayLengths(set.getMode(), first, unsigned(corners.runs.size()), corners.runs.data());
    result->setNumInstances(set.getNumInstances());
    result->setName(set.getName());
    return result;
}

/// A new array of the picked elements, looked up through the old index array. Those that do not exist are zero.
ref_ptr<Array> pickElements(const Array& array, const std::vector<unsigned>& picks, bool& complete)
{
    ref_ptr<Array> result = osg::cloneType(&array);
    result->setName(array.getName());
    result->setNormalize(array.getNormalize());
    result->setPreserveDataType(array.getPreserveDataType());
    result->resizeArray(unsigned(picks.size()));

    const IndexArray* indices = oldIndicesOf(array);
    for (unsigned i = 0; i < picks.size(); ++i)
    {
        unsigned source = picks[i];
        if (indices) source = source < indices->getNumElements() ? indices->index(source) : ~0u;
        if (source < array.getNumElements())
            std::memcpy(const_cast<void*>(result->getDataPointer(i)), array.getDataPointer(source),
                        array.getElementSize());
        else
            complete = false;
    }
    return result;
}

} // namespace

bool Geometry::checkForDeprecatedData()
{
    _containsDeprecatedData = false;
    forEachArray(*this, [this](const ref_ptr<Array>& array) {
        _containsDeprecatedData |= array->getBinding() == geometry::bindPerPrimitive || oldIndicesOf(*array);
    });
    return _containsDeprecatedData;
}

void Geometry::fixDeprecatedData()
{
    if (!checkForDeprecatedData()) return;

    CornerList corners;
    if (const Array* positions = geometry::positionsOf(*this))
        corners.vertexCount = (oldIndicesOf(*positions) ? oldIndicesOf(*positions) : positions)->getNumElements();
    for (ref_ptr<PrimitiveSet>& set : _primitives)
        if (set) set = unindexSet(*set, corners);

    bool complete = true;
    forEachArray(*this, [&](ref_ptr<Array>& array) {
        const Array::Binding binding = array->getBinding();
        const bool perCorner = binding == Array::BIND_PER_VERTEX || binding == Array::BIND_UNDEFINED;
        if (perCorner || binding == geometry::bindPerPrimitive)
        {
            if (array->getNumElements() > 0)
                array = pickElements(*array, perCorner ? corners.vertices : corners.primitives, complete);
            array->setBinding(Array::BIND_PER_VERTEX);
        }
        else if (const IndexArray* indices = oldIndicesOf(*array))
        {
            std::vector<unsigned> all(indices->getNumElements());
            std::iota(all.begin(), all.end(), 0u);
            array = pickElements(*array, all, complete);
            array->setBinding(binding);
        }
    });
    if (!complete)
        OSG_WARN << geometry::describe(*this) << " refers to elements beyond its arrays. They are taken as zero."
                 << std::endl;

    _containsDeprecatedData = false;
    configureBufferObjects();
    primitivesChanged(nullptr);
}

} // namespace osg
