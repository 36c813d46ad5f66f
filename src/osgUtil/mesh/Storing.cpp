#include "Storing.h"

#include <algorithm>
#include <numeric>

namespace osgUtil::mesh
{
namespace
{

void copyLabels(const osg::Object& from, osg::Object& to)
{
    to.setName(from.getName());
    to.setDataVariance(from.getDataVariance());
    to.setUserDataContainer(const_cast<osg::UserDataContainer*>(from.getUserDataContainer()));
}

osg::ref_ptr<osg::Array> emptyArrayLike(const osg::Array& array)
{
    osg::ref_ptr<osg::Array> copy = static_cast<osg::Array*>(array.cloneType());
    copyLabels(array, *copy);
    copy->setBinding(array.getBinding());
    copy->setNormalize(array.getNormalize());
    copy->setPreserveDataType(array.getPreserveDataType());
    return copy;
}

Indices countingTo(std::size_t count)
{
    Indices numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

/// Gives each array with this binding the listed elements, then the blends.
void rearrange(osg::Geometry& geometry, Slots slots, osg::Array::Binding binding, std::span<const Index> elements,
               std::span<const Blend> blends)
{
    std::erase_if(slots, [&](const Slot& slot) { return slot.binding != binding; });
    while (!slots.empty())
    {
        // Slots that share an array go on sharing one.
        const Slot first = slots.front();
        const auto sharers = std::stable_partition(slots.begin(), slots.end(),
                                                   [&](const Slot& slot) { return slot.array != first.array; });
        const bool owned = first.array->referenceCount() == slots.end() - sharers;
        const osg::ref_ptr<osg::Array> array =
            owned ? osg::ref_ptr<osg::Array>(const_cast<osg::Array*>(first.array)) : emptyArrayLike(*first.array);
        gather(*first.array, elements, *array);
        appendBlends(*array, first.kind, blends);
        array->dirty();
        for (auto slot = sharers; slot != slots.end(); ++slot) setArray(geometry, *slot, array.get());
        slots.erase(sharers, slots.end());
    }
}

osg::Geometry::PrimitiveSetList makeSets(const osg::Geometry::PrimitiveSetList& sources, const Parts& parts)
{
    // A buffer object searches its list of users at every change, so very many sets must not share one.
    constexpr std::size_t setsPerBuffer = 256;
    osg::ref_ptr<osg::ElementBufferObject> buffer;

    osg::Geometry::PrimitiveSetList sets;
    for (const Part& part : parts)
    {
        if (part.isSource)
        {
            sets.push_back(sources[part.source]);
            continue;
        }
        if (!buffer || buffer->getNumBufferData() >= setsPerBuffer) buffer = new osg::ElementBufferObject;
        const osg::ref_ptr<osg::DrawElements> elements = makeElements(part);
        copyLabels(*sources[part.source], *elements);
        elements->setElementBufferObject(buffer.get());
        sets.emplace_back(elements);
    }
    return sets;
}

} // namespace

osg::ref_ptr<osg::DrawElements> makeElements(const Part& part)
{
    const Indices& indices = part.indices;
    osg::ref_ptr<osg::DrawElements> elements;
    if (std::all_of(indices.begin(), indices.end(), [](Index index) { return index <= 0xffff; }))
        elements = new osg::DrawElementsUShort(part.mode, indices.begin(), indices.end());
    else
        elements = new osg::DrawElementsUInt(part.mode, indices.begin(), indices.end());
    elements->setNumInstances(part.instances);
    return elements;
}

void store(osg::Geometry& geometry, const Mesh& mesh)
{
    if (!mesh.normals.empty()) geometry.setNormalArray(nullptr);
    const Slots slots = slotsOf(geometry);

    if (mesh.origins)
        rearrange(geometry, slots, osg::Array::BIND_PER_VERTEX, *mesh.origins, mesh.added);
    else if (!mesh.added.empty())
        rearrange(geometry, slots, osg::Array::BIND_PER_VERTEX, countingTo(countVertices(geometry)), mesh.added);

    Indices sources;
    for (const Part& part : mesh.parts) sources.push_back(part.source);
    if (sources != countingTo(geometry.getNumPrimitiveSets()))
        rearrange(geometry, slots, osg::Array::BIND_PER_PRIMITIVE_SET, sources, {});
    geometry.setPrimitiveSetList(makeSets(geometry.getPrimitiveSetList(), mesh.parts));

    if (!mesh.normals.empty())
        geometry.setNormalArray(new osg::Vec3Array(mesh.normals.begin(), mesh.normals.end()),
                                osg::Array::BIND_PER_VERTEX);
}

} // namespace osgUtil::mesh
