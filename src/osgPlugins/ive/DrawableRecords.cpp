// Drawable, Geometry and the primitive sets.
#include "Parts.h"

#include "osg/geometry/ArrayReading.h"
#include "osg/geometry/DeprecatedData.h"
#include "osg/kdtree/StoredShape.h"
#include "osgDB/dotosg/OldFormats.h"

#include <osg/Geometry>

#include <algorithm>

namespace ive
{

namespace
{

using Binding = osg::Array::Binding;

// In the order of their codes.
constexpr Binding bindings[] = {osg::Array::BIND_OFF, osg::Array::BIND_OVERALL, osg::geometry::bindPerPrimitive,
                                osg::Array::BIND_PER_PRIMITIVE_SET, osg::Array::BIND_PER_VERTEX};

template<class Floats> osg::ref_ptr<const osg::Array> asFloats(const osg::Array& array, bool normalize)
{
    auto* floats = new Floats(array.getNumElements());
    for (u32 i = 0; i < floats->size(); ++i)
        std::copy_n(osg::readAsVec4(array, i, normalize).ptr(), array.getDataSize(),
                    reinterpret_cast<float*>(&(*floats)[i]));
    return floats;
}

/// The arrays of one Geometry, each with its binding and its old-style indices.
class ArraySlots
{
public:
    ArraySlots(Transfer& transfer, osg::Geometry& geometry) : io(transfer), self(geometry) {}

    void transferAll();

private:
    enum class Slot
    {
        Coordinates, ///< per vertex, with no binding stored
        Normal,
        Color,
        Fog,
        Generic
    };

    osg::ref_ptr<const osg::Array> storable(const osg::Array* array, Slot slot);
    Binding binding(const osg::Array* array);
    osg::ref_ptr<osg::Array> oldNormals();
    osg::ref_ptr<osg::Array> transfer(const osg::Array* array, Slot slot);

    Transfer& io;
    osg::Geometry& self;
    bool _isOld = false;
};

/// The array itself, or floats of the same value if its class has no code, or null.
osg::ref_ptr<const osg::Array> ArraySlots::storable(const osg::Array* array, Slot slot)
{
    if (!array) return nullptr;
    const bool alwaysNormalized = slot == Slot::Normal || slot == Slot::Color;
    io.noteCopy(*array);
    LOST(!array->getName().empty() || array->getUserDataContainer(), "an array's name and user data");
    LOST(array->getNumElements() == 0, "empty arrays");
    LOST(array->getPreserveDataType(), "an array's wish to keep its data type");
    LOST(array->getNormalize() && !alwaysNormalized && slot != Slot::Generic, "the normalizing of coordinates");
    LOST(slot == Slot::Coordinates && array->getBinding() != osg::Array::BIND_PER_VERTEX,
         "coordinates that are not bound per vertex");
    if (isStorable(*array)) return array;

    constexpr decltype(&asFloats<osg::FloatArray>) converters[] = {asFloats<osg::FloatArray>, asFloats<osg::Vec2Array>,
                                                                   asFloats<osg::Vec3Array>, asFloats<osg::Vec4Array>};
    const auto components = static_cast<std::size_t>(array->getDataSize());
    const bool converts = components >= 1 && components <= std::size(converters);
    io.lose("an " + array->getCompoundClassName() + (converts ? ", which is written as floats" : ""), self);
    return converts ? converters[components - 1](*array, alwaysNormalized || array->getNormalize()) : nullptr;
}

Binding ArraySlots::binding(const osg::Array* array)
{
    Binding given = osg::getBinding(array);
    if (array && given == osg::Array::BIND_UNDEFINED)
    {
        const bool coversVertices =
            self.getVertexArray() && array->getNumElements() >= self.getVertexArray()->getNumElements();
        given = coversVertices ? osg::Array::BIND_PER_VERTEX : osg::Array::BIND_OFF;
        io.lose("BIND_UNDEFINED, which becomes BIND_PER_VERTEX, or BIND_OFF for a short array", self);
    }
    const u8 code = io.value(static_cast<u8>(array ? std::ranges::find(bindings, given) - bindings : 0));
    if (code >= std::size(bindings)) throw Failure("there is no binding " + std::to_string(code));
    return bindings[code];
}

osg::ref_ptr<osg::Array> ArraySlots::oldNormals()
{
    const osg::ref_ptr<osg::Vec3Array> normals = new osg::Vec3Array;
    io.block(normals->asVector());
    return normals->empty() ? nullptr : normals.get();
}

osg::ref_ptr<osg::Array> ArraySlots::transfer(const osg::Array* array, Slot slot)
{
    const osg::ref_ptr<const osg::Array> stored = storable(array, slot);
    Binding bound = osg::Array::BIND_PER_VERTEX;
    bool normalize = false;
    if (slot == Slot::Generic)
    {
        bound = binding(array);
        normalize = io.flag(osg::getNormalize(array));
    }
    osg::ref_ptr<osg::Array> read;
    if (io.flag(stored.valid()))
    {
        if (slot != Slot::Generic && slot != Slot::Coordinates) bound = binding(array);
        read = slot == Slot::Normal && !io.since(13) ? oldNormals() : typedArray(io, stored.get());
    }
    const osg::ref_ptr<osg::Array> indices = io.flag(false) ? typedArray(io, nullptr) : nullptr;
    if (!read) return nullptr;

    read->setBinding(bound);
    read->setNormalize(normalize);
    if (indices && !dynamic_cast<osg::IndexArray*>(indices.get())) throw Failure("an array's indices are not integers");
    if (indices) read->setUserData(indices.get());
    _isOld = _isOld || indices || bound == osg::geometry::bindPerPrimitive;
    return read;
}

void ArraySlots::transferAll()
{
    if (const auto read = transfer(self.getVertexArray(), Slot::Coordinates)) self.setVertexArray(read.get());
    if (const auto read = transfer(self.getNormalArray(), Slot::Normal)) self.setNormalArray(read.get());
    if (const auto read = transfer(self.getColorArray(), Slot::Color)) self.setColorArray(read.get());
    if (const auto read = transfer(self.getSecondaryColorArray(), Slot::Color)) self.setSecondaryColorArray(read.get());
    if (const auto read = transfer(self.getFogCoordArray(), Slot::Fog)) self.setFogCoordArray(read.get());
    for (u32 i = 0, count = io.count(self.getNumTexCoordArrays(), 2); i < count; ++i)
        if (const auto read = transfer(self.getTexCoordArray(i), Slot::Coordinates))
            self.setTexCoordArray(i, read.get());
    for (u32 i = 0, count = io.count(self.getNumVertexAttribArrays(), 4); i < count; ++i)
        if (const auto read = transfer(self.getVertexAttribArray(i), Slot::Generic))
            self.setVertexAttribArray(i, read.get());
    if (const std::string fault = osgDB::serialization::faultInIndices(self); !fault.empty()) throw Failure(fault);
    if (_isOld) self.fixDeprecatedData();
}

/// The sets that have records, with a DrawArrays for each run of a MultiDrawArrays.
std::vector<osg::ref_ptr<const osg::PrimitiveSet>> writableSets(Transfer& io, const osg::Geometry& self)
{
    std::vector<osg::ref_ptr<const osg::PrimitiveSet>> sets;
    for (const auto& set : self.getPrimitiveSetList())
    {
        if (set) io.noteCopy(*set);
        if (const auto* runs = dynamic_cast<const osg::MultiDrawArrays*>(set.get()))
        {
            io.lose("a MultiDrawArrays, which is written as one DrawArrays for each run", self);
            for (std::size_t i = 0; i < std::min(runs->getFirsts().size(), runs->getCounts().size()); ++i)
                sets.emplace_back(new osg::DrawArrays(runs->getMode(), runs->getFirsts()[i], runs->getCounts()[i]));
        }
        else if (io.canWrite(set.get()))
            sets.emplace_back(set.get());
    }
    return sets;
}

void geometryFields(Transfer& io, osg::Geometry& self)
{
    if (osg::StateSet* stateSet = drawablePart(io, self, self.getStateSet())) self.setStateSet(stateSet);
    io.list(writableSets(io, self), [&](const auto& item) {
        if (const auto set = io.single(item.get())) self.addPrimitiveSet(set.get());
    });
    ArraySlots(io, self).transferAll();
    LOST(osg::kdtree::shapeToStore(self), "the shape of a Geometry");
}

void primitiveSetPart(Transfer& io, osg::PrimitiveSet& self)
{
    io.tag(0x00010000);
    objectPart(io, self);
    if (io.since(38)) FIELD(i32, NumInstances);
    FIELD(u32, Mode);
}

template<class Elements> void addElementsRecord(Records& records, u32 tag, const char* name)
{
    records.add<Elements>(tag, name) << LAYOUT(Elements)
    {
        primitiveSetPart(io, self);
        io.block(self.asVector());
    };
}

void noteDrawableLosses(Transfer& io, const osg::Drawable& self)
{
    // A FadeText makes its own.
    const osg::Callback* update = self.getUpdateCallback();
    if (update && std::string_view(self.className()) == "FadeText") update = update->getNestedCallback();
    LOST(update || self.getEventCallback() || self.getDrawCallback() || self.getCreateVertexArrayStateCallback(),
         "a drawable's update, event and draw callbacks");
    LOST(self.getComputeBoundingBoxCallback() || self.getComputeBoundingSphereCallback(),
         "callbacks that compute bounds");
    LOST(self.getUseVertexArrayObject(), "the wish for a vertex array object");
}

} // namespace

osg::StateSet* drawablePart(Transfer& io, osg::Drawable& self, const osg::StateSet* stateSet)
{
    io.tag(0x1000);
    objectPart(io, self);
    osg::StateSet* read = io.optional(stateSet);
    optionalClusterCulling(io, self);
    if (io.since(10) && io.flag(self.getInitialBound().valid()))
    {
        osg::BoundingBox bound = self.getInitialBound();
        io.field<vec3>(bound._min);
        if (io.field<vec3>(bound._max)) self.setInitialBound(bound);
    }
    FIELD(bool, SupportsDisplayList);
    if (bool use = self.getUseDisplayList(); io.field<bool>(use))
        self.setUseDisplayList(use && self.getSupportsDisplayList());
    FIELD(bool, UseVertexBufferObjects);
    if (io.writing()) noteDrawableLosses(io, self);
    return read;
}

void addDrawableRecords(Records& records)
{
    RECORD(0x1001, osg::Geometry)
    {
        if (io.reading() || !self.containsDeprecatedData()) return geometryFields(io, self);
        const osg::ref_ptr<osg::Geometry> modern = new osg::Geometry(self, osg::CopyOp::DEEP_COPY_ARRAYS);
        modern->fixDeprecatedData();
        geometryFields(io, *modern);
    };
    RECORD(0x00010001, osg::DrawArrays)
    {
        primitiveSetPart(io, self);
        FIELD(i32, First);
        FIELD(i32, Count);
    };
    RECORD(0x00010002, osg::DrawArrayLengths)
    {
        primitiveSetPart(io, self);
        FIELD(i32, First);
        io.block(self.asVector());
    };
    addElementsRecord<osg::DrawElementsUShort>(records, 0x00010003, "osg::DrawElementsUShort");
    addElementsRecord<osg::DrawElementsUInt>(records, 0x00010004, "osg::DrawElementsUInt");
    addElementsRecord<osg::DrawElementsUByte>(records, 0x00010005, "osg::DrawElementsUByte");
}

} // namespace ive
