#include "Layouts.h"

#include "osg/kdtree/StoredShape.h"

#include <osg/DispatchCompute>
#include <osg/DrawPixels>
#include <osg/Geometry>

#include <algorithm>

namespace wrappers
{

namespace
{

constexpr int lastVersionWithSlots = 111;

osg::ref_ptr<osg::Array> transferOptionalArray(Transfer& io, const char* keyword, const osg::Array* array)
{
    if (io.keyword(keyword).value(array != nullptr)) return io.oldArray(array);
    io.endLine();
    return nullptr;
}

/// An array with its indices and binding, as old files hold it. Gives the array that was read.
osg::ref_ptr<osg::Array> transferSlot(Transfer& io, const osg::Array* current)
{
    static const osgDB::IntLookup names(
        "BIND_OFF BIND_OVERALL BIND_PER_PRIMITIVE_SET BIND_PER_PRIMITIVE BIND_PER_VERTEX");
    io.open();
    osg::ref_ptr<osg::Array> array = transferOptionalArray(io, "Array", current);
    const auto indices = transferOptionalArray(
        io, "Indices", current ? dynamic_cast<const osg::IndexArray*>(current->getUserData()) : nullptr);
    const int binding = io.keyword("Binding").named(names, current ? current->getBinding() : osg::Array::BIND_OFF);
    io.endLine();
    const int normalize = io.keyword("Normalize").last<int>(current && current->getNormalize());
    io.close();

    if (!array) return nullptr;
    if (dynamic_cast<osg::IndexArray*>(indices.get()) && indices != array) array->setUserData(indices.get());
    array->setBinding(static_cast<osg::Array::Binding>(binding));
    array->setNormalize(normalize != 0);
    return array;
}

template<typename Set> void transferSlotList(Transfer& io, const osg::Geometry::ArrayList& arrays, Set set)
{
    for (unsigned int i : io.block(arrays.size()))
        if (const auto array = transferSlot(io.keyword("Data"), io.at(arrays, i).get())) set(i, array.get());
}

void describeSlots(TableOf<osg::Geometry>& table)
{
    using C = osg::Geometry;
#define OSG_SLOT(NAME)                                                                                                 \
    table.custom(                                                                                                      \
        #NAME "Data", [](const C& geometry) { return geometry.get##NAME##Array() != nullptr; },                        \
        [](Transfer& io, C& geometry) {                                                                                \
            if (const auto array = transferSlot(io, geometry.get##NAME##Array()))                                      \
                geometry.set##NAME##Array(array.get());                                                                \
        });                                                                                                            \
    table.until(lastVersionWithSlots)
    OSG_SLOT(Vertex);
    OSG_SLOT(Normal);
    OSG_SLOT(Color);
    OSG_SLOT(SecondaryColor);
    OSG_SLOT(FogCoord);
    table.custom(
        "TexCoordData", [](const C& geometry) { return geometry.getNumTexCoordArrays() > 0; },
        [](Transfer& io, C& geometry) {
            transferSlotList(io, std::as_const(geometry).getTexCoordArrayList(),
                             [&](unsigned int unit, osg::Array* array) {
                                 geometry.setTexCoordArray(unit, array, osg::Array::BIND_PER_VERTEX);
                             });
        });
    table.until(lastVersionWithSlots);
    table.custom(
        "VertexAttribData", [](const C& geometry) { return geometry.getNumVertexAttribArrays() > 0; },
        [](Transfer& io, C& geometry) {
            transferSlotList(
                io, std::as_const(geometry).getVertexAttribArrayList(),
                [&](unsigned int index, osg::Array* array) { geometry.setVertexAttribArray(index, array); });
        });
    table.until(lastVersionWithSlots);
    table.custom("FastPathHint", never, [](Transfer& io, C&) {
        if (!io.isBinary()) io.last(false);
    });
    table.until(lastVersionWithSlots);
}

osg::Geometry::ArrayList transferArrayList(Transfer& io, const osg::Geometry::ArrayList& arrays, unsigned int count)
{
    osg::Geometry::ArrayList read;
    for (unsigned int i = 0; i < count && !io.failed(); ++i) read.push_back(io.value(io.at(arrays, i)));
    return read;
}

template<typename Elements> long long largestOf(const osg::PrimitiveSet& primitives)
{
    const auto& indices = static_cast<const Elements&>(primitives).asVector();
    using Index = typename Elements::value_type;
    // Adding 1 turns the largest value of the type, which is the usual restart index, into the smallest.
    Index largest = 0;
    for (Index index : indices) largest = std::max<Index>(largest, index + 1);
    return largest - 1LL;
}

/// The largest vertex index that a primitive set uses, or -1.
long long largestIndex(const osg::PrimitiveSet& primitives)
{
    switch (primitives.getType())
    {
    case osg::PrimitiveSet::DrawElementsUBytePrimitiveType: return largestOf<osg::DrawElementsUByte>(primitives);
    case osg::PrimitiveSet::DrawElementsUShortPrimitiveType: return largestOf<osg::DrawElementsUShort>(primitives);
    case osg::PrimitiveSet::DrawElementsUIntPrimitiveType: return largestOf<osg::DrawElementsUInt>(primitives);
    case osg::PrimitiveSet::DrawArraysPrimitiveType:
    case osg::PrimitiveSet::DrawArrayLengthsPrimitiveType:
        return primitives.getNumIndices() == 0 ? -1 : primitives.index(0) + (primitives.getNumIndices() - 1LL);
    default: return -1;
    }
}

void finishGeometry(osgDB::InputStream& is, osg::Object& object)
{
    auto& geometry = as<osg::Geometry>(object);
    if (is.getFileVersion() <= lastVersionWithSlots && geometry.checkForDeprecatedData()) geometry.fixDeprecatedData();

    // Only a warning: any index may be the one that restarts primitives, and drawing is safe either way.
    const osg::Array* vertices = geometry.getVertexArray();
    if (!vertices) return;
    for (const auto& primitives : std::as_const(geometry).getPrimitiveSetList())
        if (largestIndex(*primitives) >= vertices->getNumElements())
            return is.warn("a Geometry has an index beyond its vertex array");
}

void describeDrawable(Library& library)
{
    constexpr int lastVersionWithOwnState = 155;
    ABSTRACT_CLASS(Drawable, "Node@154")
    {
        OBJECT(StateSet);
        table.until(lastVersionWithOwnState);
        table.custom(
            "InitialBound", [](const C& drawable) { return drawable.getInitialBound().valid(); },
            [](Transfer& io, C& drawable) {
                io.open();
                const auto low = io.keyword("Minimum").last<osg::Vec3d>(drawable.getInitialBound()._min);
                const auto high = io.keyword("Maximum").last<osg::Vec3d>(drawable.getInitialBound()._max);
                io.close();
                if (io.apply()) drawable.setInitialBound(osg::BoundingBox(low, high));
            });
        OBJECT(ComputeBoundingBoxCallback);
        table.pointer(
            "Shape", [](const osg::Object& o) -> const osg::Object* { return osg::kdtree::shapeToStore(as<C>(o)); },
            [](osg::Object& o, osg::Object* shape) { as<C>(o).setShape(castFor<const osg::Shape*>(shape)); },
            Table::Record::Object);
        VALUE(bool, SupportsDisplayList);
        VALUE(bool, UseDisplayList);
        VALUE(bool, UseVertexBufferObjects);
        OBJECT(UpdateCallback);
        table.until(lastVersionWithOwnState);
        OBJECT(EventCallback);
        table.until(lastVersionWithOwnState);
        OBJECT(CullCallback);
        table.until(lastVersionWithOwnState);
        OBJECT(DrawCallback);
        table.until(lastVersionWithOwnState);
        table.since(142);
        HEX(unsigned, NodeMask);
        table.since(145);
        VALUE(bool, CullingActive);
        table.cannotHold("its draw callback", [](const C& drawable) { return drawable.getDrawCallback() != nullptr; });
    }
}

osg::Vec3i groupsOf(const osg::DispatchCompute& dispatch)
{
    osg::Vec3i groups;
    dispatch.getComputeGroups(groups.x(), groups.y(), groups.z());
    return groups;
}

void describeOtherDrawables(Library& library)
{
    CLASS(DispatchCompute, "Node@154 Drawable")
    {
        table.custom(
            "ComputeGroups", [](const C& dispatch) { return groupsOf(dispatch) != osg::Vec3i(); },
            [](Transfer& io, C& dispatch) {
                if (const osg::Vec3i groups = io.last(groupsOf(dispatch)); io.apply())
                    dispatch.setComputeGroups(groups.x(), groups.y(), groups.z());
            });
    }
    CLASS(DrawPixels, "Node@154 Drawable")
    {
        VALUE(osg::Vec3f, Position);
        PICTURE(Image);
        VALUE(bool, UseSubImage);
        table.custom(
            "Area", [](const C& pixels) { return pixels.getUseSubImage(); },
            [](Transfer& io, C& pixels) {
                osg::Vec4ui area;
                pixels.getSubImageDimensions(area[0], area[1], area[2], area[3]);
                if (area = io.last(area); io.apply()) pixels.setSubImageDimensions(area[0], area[1], area[2], area[3]);
            });
    }
}

} // namespace

void describeGeometry(Library& library)
{
    describeDrawable(library);
    describeOtherDrawables(library);
    CLASS(Geometry, "Node@154 Drawable")
    {
        table.list(
            "PrimitiveSetList", [](const C& geometry) { return geometry.getNumPrimitiveSets(); },
            [](Transfer& io, C& geometry, unsigned int count) {
                for (unsigned int i = 0; i < count && !io.failed(); ++i)
                    if (const auto set = io.value(io.at(std::as_const(geometry).getPrimitiveSetList(), i));
                        set && io.apply())
                        geometry.addPrimitiveSet(set.get());
            });
        describeSlots(table);
        table.since(lastVersionWithSlots + 1);
        OBJECT(VertexArray);
        OBJECT(NormalArray);
        OBJECT(ColorArray);
        OBJECT(SecondaryColorArray);
        OBJECT(FogCoordArray);
#define OSG_ARRAY_LIST(NAME)                                                                                           \
    table.list(                                                                                                        \
        #NAME, [](const C& geometry) { return geometry.get##NAME().size(); },                                          \
        [](Transfer& io, C& geometry, unsigned int count) {                                                            \
            const C::ArrayList read = transferArrayList(io, std::as_const(geometry).get##NAME(), count);               \
            if (io.apply()) geometry.set##NAME(read);                                                                  \
        })
        OSG_ARRAY_LIST(TexCoordArrayList);
        OSG_ARRAY_LIST(VertexAttribArrayList);
        table.whenRead(finishGeometry);
    }
}

} // namespace wrappers
