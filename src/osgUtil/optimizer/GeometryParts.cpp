#include "GeometryParts.h"

#include <algorithm>
#include <limits>
#include <typeinfo>

namespace osgUtil
{
namespace passes
{
namespace
{

constexpr std::uint64_t beyondAnyArray = std::numeric_limits<std::uint64_t>::max();

bool isTexCoordSlot(unsigned slot) { return (slot - FirstListSlot) % 2 == 0; }
unsigned listIndexOf(unsigned slot) { return (slot - FirstListSlot) / 2; }

std::uint64_t endOfRun(std::int64_t first, std::int64_t count)
{
    if (first < 0 || count < 0) return beyondAnyArray;
    return count == 0 ? 0 : first + count;
}

template<class Index> std::uint64_t endOfIndices(const osg::PrimitiveSet& set)
{
    const auto* first = static_cast<const Index*>(set.getDataPointer());
    return first ? *std::max_element(first, first + set.getNumIndices()) + std::uint64_t(1) : 0;
}

std::uint64_t endOfRuns(const osg::DrawArrayLengths& runs)
{
    std::int64_t total = 0;
    for (const GLsizei length : runs)
    {
        if (length < 0) return beyondAnyArray;
        total += length;
    }
    return endOfRun(runs.getFirst(), total);
}

std::uint64_t endOfRuns(const osg::MultiDrawArrays& runs)
{
    std::uint64_t end = 0;
    for (std::size_t i = 0; i < std::min(runs.getFirsts().size(), runs.getCounts().size()); ++i)
        end = std::max(end, endOfRun(runs.getFirsts()[i], runs.getCounts()[i]));
    return end;
}

} // namespace

unsigned numArraySlots(const osg::Geometry& geometry)
{
    return FirstListSlot + 2 * std::max(geometry.getNumTexCoordArrays(), geometry.getNumVertexAttribArrays());
}

osg::Array* arrayInSlot(osg::Geometry& geometry, unsigned slot)
{
    switch (slot)
    {
    case VertexSlot: return geometry.getVertexArray();
    case NormalSlot: return geometry.getNormalArray();
    case ColorSlot: return geometry.getColorArray();
    case SecondaryColorSlot: return geometry.getSecondaryColorArray();
    case FogCoordSlot: return geometry.getFogCoordArray();
    default:
        return isTexCoordSlot(slot) ? geometry.getTexCoordArray(listIndexOf(slot))
                                    : geometry.getVertexAttribArray(listIndexOf(slot));
    }
}

void putArrayInSlot(osg::Geometry& geometry, unsigned slot, osg::Array* array)
{
    switch (slot)
    {
    case VertexSlot: return geometry.setVertexArray(array);
    case NormalSlot: return geometry.setNormalArray(array);
    case ColorSlot: return geometry.setColorArray(array);
    case SecondaryColorSlot: return geometry.setSecondaryColorArray(array);
    case FogCoordSlot: return geometry.setFogCoordArray(array);
    default:
        return isTexCoordSlot(slot) ? geometry.setTexCoordArray(listIndexOf(slot), array,
                                                                array ? array->getBinding() : osg::Array::BIND_OFF)
                                    : geometry.setVertexAttribArray(listIndexOf(slot), array);
    }
}

std::string nameOfSlot(unsigned slot)
{
    static const char* const names[] = {"vertex", "normal", "colour", "secondary colour", "fog coordinate"};
    if (slot < FirstListSlot) return std::string(names[slot]) + " array";
    return (isTexCoordSlot(slot) ? "texture coordinate array " : "vertex attribute array ") +
           std::to_string(listIndexOf(slot));
}

std::uint64_t verticesNeeded(const osg::PrimitiveSet* set)
{
    using Set = osg::PrimitiveSet;
    if (!set) return beyondAnyArray;
    switch (set->getType())
    {
    case Set::DrawElementsUBytePrimitiveType: return endOfIndices<GLubyte>(*set);
    case Set::DrawElementsUShortPrimitiveType: return endOfIndices<GLushort>(*set);
    case Set::DrawElementsUIntPrimitiveType: return endOfIndices<GLuint>(*set);
    default: break;
    }
    if (const auto* run = dynamic_cast<const osg::DrawArrays*>(set)) return endOfRun(run->getFirst(), run->getCount());
    if (const auto* runs = dynamic_cast<const osg::DrawArrayLengths*>(set)) return endOfRuns(*runs);
    if (const auto* runs = dynamic_cast<const osg::MultiDrawArrays*>(set)) return endOfRuns(*runs);

    std::uint64_t end = 0;
    for (unsigned i = 0, count = set->getNumIndices(); i < count; ++i)
        end = std::max(end, set->index(i) + std::uint64_t(1));
    return end;
}

std::uint64_t verticesNeeded(const osg::Geometry& geometry)
{
    std::uint64_t end = 0;
    for (const auto& set : geometry.getPrimitiveSetList()) end = std::max(end, verticesNeeded(set.get()));
    return end;
}

std::uint64_t elementsNeeded(osg::Array::Binding binding, const osg::Geometry& geometry, std::uint64_t vertices)
{
    switch (binding)
    {
    case osg::Array::BIND_OVERALL: return 1;
    case osg::Array::BIND_PER_PRIMITIVE_SET: return geometry.getNumPrimitiveSets();
    case osg::Array::BIND_PER_VERTEX: return vertices;
    default: return 0;
    }
}

bool staysAsItIs(const osg::Geometry& geometry)
{
    const bool hasCallback = geometry.getUpdateCallback() || geometry.getEventCallback() ||
                             geometry.getCullCallback() || geometry.getDrawCallback();
    return !hasCallback && geometry.getDataVariance() != osg::Object::DYNAMIC &&
           typeid(geometry) == typeid(osg::Geometry);
}

bool isConsistent(osg::Geometry& geometry)
{
    const std::uint64_t vertices = verticesNeeded(geometry);
    bool consistent = geometry.getVertexArray() && vertices <= numVertices(geometry);
    forEachArray(geometry, [&](unsigned, const osg::Array& array) {
        consistent &= array.getNumElements() >= elementsNeeded(array.getBinding(), geometry, vertices);
    });
    return consistent && !geometry.checkForDeprecatedData();
}

} // namespace passes
} // namespace osgUtil
