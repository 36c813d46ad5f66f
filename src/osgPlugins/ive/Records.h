#pragma once

#include <osg/Drawable>
#include <osg/Shader>
#include <osg/Shape>
#include <osg/StateSet>

#include <array>
#include <cstdint>
#include <typeinfo>
#include <vector>

namespace ive
{

class Transfer;

/// The records that may stand in the same place. Each family numbers its shared objects apart from the others.
enum class Family
{
    Node,
    Drawable,
    PrimitiveSet,
    Shape,
    StateSet,
    Attribute,
    Uniform,
    Shader,
    Component,
    Layer,
    Locator,
    VolumeLayer,
    VolumeLocator,
    VolumeProperty
};
constexpr std::size_t familyCount = static_cast<std::size_t>(Family::VolumeProperty) + 1;

template<class T> constexpr Family familyOf()
{
    if (std::is_base_of_v<osg::Drawable, T>) return Family::Drawable;
    if (std::is_base_of_v<osg::PrimitiveSet, T>) return Family::PrimitiveSet;
    if (std::is_base_of_v<osg::Shape, T>) return Family::Shape;
    if (std::is_base_of_v<osg::StateSet, T>) return Family::StateSet;
    if (std::is_base_of_v<osg::StateAttribute, T>) return Family::Attribute;
    if (std::is_base_of_v<osg::Uniform, T>) return Family::Uniform;
    if (std::is_base_of_v<osg::Shader, T>) return Family::Shader;
    if (std::is_base_of_v<osg::ShaderComponent, T>) return Family::Component;
    return Family::Node;
}

/// Tags from here up are ours. OpenSceneGraph refuses a file that has one.
constexpr std::uint32_t firstOwnTag = 0x20000000;

struct Record
{
    enum Use
    {
        Whole,   ///< reads and writes its class
        Lacking, ///< is read into a stand-in for a class that we lack, and never written
        Wrapper  ///< is written around an object of another family, and never read
    };

    std::uint32_t tag = 0;
    Use use = Whole;
    const char* name = nullptr;
    const std::type_info* type = nullptr;
    osg::Object* (*create)() = nullptr;
    /// Everything after the tag.
    void (*transfer)(Transfer&, osg::Object&) = nullptr;
    bool (*isOfClass)(const osg::Object&) = nullptr;
    /// Null if it can hold every object of the class.
    bool (*suits)(Transfer&, const osg::Object&) = nullptr;
};

/// Completes a record. It takes lambdas without captures, whose last parameter is a T.
template<class T> struct RecordOf
{
    Record& record;

    /// Other objects go to the record of a base class.
    template<class Test> RecordOf when(Test)
    {
        record.suits = [](Transfer& io, const osg::Object& object) {
            return Test()(io, static_cast<const T&>(object));
        };
        return *this;
    }

    template<class Layout> void operator<<(Layout)
    {
        record.transfer = [](Transfer& io, osg::Object& object) { Layout()(io, static_cast<T&>(object)); };
    }
};

/// Every record. An object is written with the last one that can hold it, so a base class is added first.
class Records
{
public:
    static const Records& all();

    const std::vector<Record>& of(Family family) const { return _families[static_cast<std::size_t>(family)]; }

    template<class T>
    RecordOf<T> add(std::uint32_t tag, const char* name, Record::Use use = Record::Whole, Family family = familyOf<T>())
    {
        Record& record = _families[static_cast<std::size_t>(family)].emplace_back();
        record.tag = tag;
        record.use = use;
        record.name = name;
        record.type = &typeid(T);
        record.create = []() -> osg::Object* { return new T; };
        record.isOfClass = [](const osg::Object& object) { return dynamic_cast<const T*>(&object) != nullptr; };
        return {record};
    }

private:
    Records();

    std::array<std::vector<Record>, familyCount> _families;
};

void addNodeRecords(Records& records);
void addPagedRecords(Records& records);
void addDrawableRecords(Records& records);
void addShapeRecords(Records& records);
void addStateRecords(Records& records);
void addAttributeRecords(Records& records);
void addTextureRecords(Records& records);
void addCompositionRecords(Records& records);
void addTextRecords(Records& records);
void addEffectRecords(Records& records);
void addSimRecords(Records& records);
void addTerrainRecords(Records& records);
void addVolumeRecords(Records& records);

} // namespace ive

// RECORD(tag, osg::Class) { fields };  The body sees `io` and `self`, and serves for reading and for writing.
#define LAYOUT(Class) []([[maybe_unused]] Transfer & io, [[maybe_unused]] Class & self)
#define RECORD(tag, Class) records.add<Class>(tag, #Class) << LAYOUT(Class)
#define RECORD_WHEN(tag, Class, test)                                                                                  \
    records.add<Class>(tag, #Class).when([]([[maybe_unused]] Transfer& io, [[maybe_unused]] const Class& self) {       \
        return test;                                                                                                   \
    }) << LAYOUT(Class)

// The property getName() and setName() of `self`, as the stored type, or as an i32 that is at most `last`.
#define FIELD(Stored, Name)                                                                                            \
    if (auto value = self.get##Name(); io.field<Stored>(value)) self.set##Name(value)
#define CHOICE(Name, last)                                                                                             \
    if (auto value = self.get##Name(); io.choice(value, last)) self.set##Name(value)
// The same for getName(part) and setName(part, value).
#define FIELD_OF(part, Stored, Name)                                                                                   \
    if (auto value = self.get##Name(part); io.field<Stored>(value)) self.set##Name(part, value)
#define CHOICE_OF(part, Name, last)                                                                                    \
    if (auto value = self.get##Name(part); io.choice(value, last)) self.set##Name(part, value)
// When writing, warns of a property that the record has no field for, if the test shows it to be in use.
#define LOST(test, what)                                                                                               \
    if (io.writing() && (test)) io.lose(what, self)
