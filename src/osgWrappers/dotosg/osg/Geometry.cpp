// The arrays and primitive sets of a Geometry.
#include "Parts.h"

#include "osg/geometry/DeprecatedData.h"
#include "osgDB/dotosg/OldFormats.h"
#include "osgDB/serialization/FileFormat.h"

#include <osg/Geometry>

namespace osgDB::dotosg
{

namespace
{

using osg::Array;
using osg::Geometry;

const Names bindings = {{"OFF", Array::BIND_OFF},
                        {"OVERALL", Array::BIND_OVERALL},
                        {"PER_PRIMITIVE_SET", Array::BIND_PER_PRIMITIVE_SET},
                        {"PER_VERTEX", Array::BIND_PER_VERTEX},
                        {"PER_PRIMITIVE", osg::geometry::bindPerPrimitive}};

/// One kind of array of a Geometry.
struct Slot
{
    std::string_view array, indices;
    std::string_view binding; ///< empty for coordinates, which are always per vertex
    Array* (*get)(Geometry&, unsigned int);
    void (*set)(Geometry&, unsigned int, Array*);
    /// Null unless the keywords are followed by a unit or index.
    unsigned int (Geometry::*count)() const = nullptr;

    bool isGeneric() const { return count && !binding.empty(); }
    bool isAlwaysNormalized() const { return array == "NormalArray" || array.ends_with("ColorArray"); }
};

#define SINGLE_SLOT(Name, binding)                                                                                     \
    Slot                                                                                                               \
    {                                                                                                                  \
#Name "Array", #Name "Indices", binding,                                                                       \
            [](Geometry & self,                                                                                        \
               unsigned int) { return self.get##Name##Array(); }, [](Geometry & self, unsigned int,                    \
                                                                     Array* array) { self.set##Name##Array(array); }   \
    }
#define NUMBERED_SLOT(Name, binding)                                                                                               \
    Slot                                                                                                                           \
    {                                                                                                                              \
#Name "Array", #Name "Indices", binding,                                                                                   \
            [](Geometry & self,                                                                                                    \
               unsigned int                                                                                                        \
                   i) { return self.get##Name##Array(i); },                                                                        \
                                                         [](Geometry & self, unsigned int i,                                       \
                                                            Array*                                                                 \
                                                                array) { self.set##Name##Array(i, array); },                       \
                                                                                                          &Geometry::              \
                                                                                                              getNum##Name##Arrays \
    }
constexpr Slot slots[] = {SINGLE_SLOT(Vertex, ""),
                          SINGLE_SLOT(Normal, "NormalBinding"),
                          SINGLE_SLOT(Color, "ColorBinding"),
                          SINGLE_SLOT(SecondaryColor, "SecondaryColorBinding"),
                          SINGLE_SLOT(FogCoord, "FogCoordBinding"),
                          NUMBERED_SLOT(TexCoord, ""),
                          NUMBERED_SLOT(VertexAttrib, "VertexAttribBinding")};
#undef SINGLE_SLOT
#undef NUMBERED_SLOT

/// The number after a slot's keywords, which takes no token for a slot that has none.
Value numberOf(const Slot& slot, unsigned int& number) { return {&number, slot.count ? 1u : 0u}; }

/// What is set on an array is set for all its users, and old files give each user its own.
osg::ref_ptr<Array> unshared(Array& array)
{
    osg::ref_ptr<Array> copy = osg::clone(&array, osg::CopyOp::SHALLOW_COPY);
    copy->setUserDataContainer(nullptr);
    return copy;
}

Array::Binding bindingToWrite(Fields& io, const Geometry& self, const Array& array)
{
    if (array.getBinding() != Array::BIND_UNDEFINED) return array.getBinding();
    io.lose("BIND_UNDEFINED, which becomes PER_VERTEX, or OFF for a short array", self);
    const Array* vertices = self.getVertexArray();
    return vertices && vertices->getNumElements() <= array.getNumElements() ? Array::BIND_PER_VERTEX : Array::BIND_OFF;
}

/// An array, and the fields directly before it that say how it is bound.
void boundArray(Fields& io, Geometry& self, const Slot& slot, unsigned int number)
{
    const Array* stored = io.writing() ? slot.get(self, number) : nullptr;
    Array::Binding binding = slot.binding.empty() ? Array::BIND_PER_VERTEX : Array::BIND_OFF;
    if (stored && !slot.binding.empty()) binding = bindingToWrite(io, self, *stored);
    bool normalize = osg::getNormalize(stored);

    if (!slot.binding.empty()) io.field(slot.binding, {numberOf(slot, number), named(binding, bindings)});
    if (slot.isGeneric()) io.field("VertexAttribNormalize", {number, normalize});
    if (!io.at(slot.array) && !slot.binding.empty() && binding != Array::BIND_OFF)
        io.warn(std::string(slot.binding) + " has no effect, as its array does not follow it directly");
    osg::ref_ptr<Array> read =
        io.array(slot.array, {numberOf(slot, number)}, stored, normalize || slot.isAlwaysNormalized());

    LOST(stored->getBinding() != binding && slot.binding.empty(), "coordinates that are not bound per vertex");
    LOST(normalize && !slot.isGeneric() && !slot.isAlwaysNormalized(), "the normalizing of coordinates");
    if (!read) return;

    checkSlot(number);
    const bool isInUse = read->getBinding() != Array::BIND_UNDEFINED;
    if (isInUse && (read->getBinding() != binding || (slot.isGeneric() && read->getNormalize() != normalize)))
        read = unshared(*read);
    read->setBinding(binding);
    if (slot.isGeneric()) read->setNormalize(normalize);
    slot.set(self, number, read.get());
}

/// The list is kept with the array until the record ends.
void oldIndices(Fields& io, Geometry& self, const Slot& slot)
{
    unsigned int number = 0;
    const osg::ref_ptr<Array> list = io.array(slot.indices, {numberOf(slot, number)}, nullptr);
    if (!list || list->getNumElements() == 0) return;
    auto* indices = dynamic_cast<osg::IndexArray*>(list.get());
    if (!indices) throw Failure(std::string(slot.indices) + " are not integers");
    if (!slot.get(self, number))
        return io.warn(std::string(slot.indices) + " are passed over, as no array comes before them");

    const osg::ref_ptr<Array> data = unshared(*slot.get(self, number));
    for (unsigned int i = 0; i < indices->getNumElements(); ++i)
        if (indices->index(i) >= data->getNumElements())
            throw Failure(std::string(slot.indices) + " has " + std::to_string(indices->index(i)) +
                          ", which is beyond the " + std::to_string(data->getNumElements()) + " elements of its array");
    data->setUserData(indices);
    slot.set(self, number, data.get());
}

void arrays(Fields& io, Geometry& self, const Slot& slot)
{
    for (unsigned int i = 0; io.writing() && i < (slot.count ? (self.*slot.count)() : 1); ++i)
        if (slot.get(self, i)) boundArray(io, self, slot, i);
    if (io.writing()) return;
    if (io.at(slot.array) || io.at(slot.binding) || (slot.isGeneric() && io.at("VertexAttribNormalize")))
        boundArray(io, self, slot, 0);
    if (io.at(slot.indices)) oldIndices(io, self, slot);
}

void drawArrays(Fields& io, osg::DrawArrays& self)
{
    GLenum mode = self.getMode();
    int first = self.getFirst(), count = self.getCount(), instances = self.getNumInstances();
    if (io.writing())
        return void(io.field("DrawArrays", {named(mode, primitiveModes), first, count, {&instances, instances != 0}}));
    ++io.in();
    io.values({named(mode, primitiveModes), first, count});
    io.field({}, {instances});
    self.set(mode, first, count);
    self.setNumInstances(instances);
}

/// A set that ends in a block of numbers. `first` takes no token for a set that has no start.
template<class Set> void listedSet(Fields& io, Set& self, const Value& first)
{
    GLenum mode = self.getMode();
    auto size = static_cast<unsigned int>(self.size());
    auto instances = static_cast<unsigned int>(self.getNumInstances());
    const Value writtenInstances(&instances, io.writing() && instances != 0);
    if (!io.open(self.className(), {named(mode, primitiveModes), first, size, writtenInstances}, &instances))
        throw Failure(std::string(self.className()) + " is not followed by a mode, its numbers and a block");
    io.numbers(self.asVector(), size);
    if (io.writing()) return;
    self.setMode(mode);
    self.setNumInstances(static_cast<int>(instances));
}

void drawArrayLengths(Fields& io, osg::DrawArrayLengths& self)
{
    int first = self.getFirst();
    listedSet(io, self, first);
    if (io.reading()) self.setFirst(first);
}

template<class Elements> void drawElements(Fields& io, Elements& self)
{
    listedSet(io, self, Value(static_cast<int*>(nullptr), 0));
}

/// Reads a set of this class into `set`, or writes that. False if it is of another class.
template<class Set>
bool setOfClass(Fields& io, const char* name, osg::ref_ptr<osg::PrimitiveSet>& set, void (*describe)(Fields&, Set&))
{
    if (io.reading() && io.at(name)) set = new Set;
    Set* self = dynamic_cast<Set*>(set.get());
    if (self) describe(io, *self);
    return self != nullptr;
}

void primitiveSet(Fields& io, osg::ref_ptr<osg::PrimitiveSet>& set)
{
    if (setOfClass(io, "DrawArrays", set, drawArrays) || setOfClass(io, "DrawArrayLengths", set, drawArrayLengths) ||
        setOfClass(io, "DrawElementsUByte", set, drawElements<osg::DrawElementsUByte>) ||
        setOfClass(io, "DrawElementsUShort", set, drawElements<osg::DrawElementsUShort>) ||
        setOfClass(io, "DrawElementsUInt", set, drawElements<osg::DrawElementsUInt>))
        return;
    if (io.reading()) throw Failure("there is no primitive set " + serialization::excerpt(io.in()[0].getText()));
    io.lose("an " + set->getCompoundClassName(), *set);
}

Geometry::PrimitiveSetList setsToWrite(Fields& io, const Geometry& self)
{
    Geometry::PrimitiveSetList sets;
    for (const auto& set : self.getPrimitiveSetList())
    {
        const auto* runs = dynamic_cast<const osg::MultiDrawArrays*>(set.get());
        LOST(runs, "a MultiDrawArrays, which is written as one DrawArrays for each run");
        LOST(set && (!set->getName().empty() || set->getUserDataContainer()), "a primitive set's name and user data");
        for (std::size_t i = 0; runs && i < runs->getFirsts().size() && i < runs->getCounts().size(); ++i)
            sets.emplace_back(new osg::DrawArrays(runs->getMode(), runs->getFirsts()[i], runs->getCounts()[i]));
        if (set && !runs) sets.push_back(set);
    }
    return sets;
}

void primitiveSets(Fields& io, Geometry& self)
{
    Geometry::PrimitiveSetList sets;
    if (io.writing()) sets = setsToWrite(io, self);
    if (io.writing() && sets.empty()) return;
    const std::string_view keyword = io.at("PrimitiveSets") ? "PrimitiveSets" : "Primitives";
    if (!io.list(keyword, io.Counted, sets, [&](auto& set) { primitiveSet(io, set); })) return;
    for (const auto& set : sets) self.addPrimitiveSet(set.get());
}

void checkIndices(const Geometry& self)
{
    if (const std::string fault = serialization::faultInIndices(self); !fault.empty()) throw Failure(fault);
}

void geometryFields(Fields& io, Geometry& self)
{
    primitiveSets(io, self);
    for (const Slot& slot : slots) arrays(io, self, slot);
}

RECORD(osg, Geometry, "Object Drawable Geometry")
{
    if (io.isFirstPass())
        io.later("Geometry", [&self](Fields&) {
            checkIndices(self);
            self.fixDeprecatedData();
        });
    if (io.writing()) checkIndices(self);
    if (io.reading() || !self.containsDeprecatedData()) return geometryFields(io, self);

    // OpenSceneGraph no longer reads the old forms.
    const osg::ref_ptr<Geometry> modern = new Geometry(self, osg::CopyOp::DEEP_COPY_ARRAYS);
    modern->fixDeprecatedData();
    geometryFields(io, *modern);
}

} // namespace

} // namespace osgDB::dotosg
