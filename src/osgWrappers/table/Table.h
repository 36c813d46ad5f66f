#pragma once

#include "Transfer.h"

#include <osgDB/ObjectWrapper>

#include <type_traits>

namespace wrappers
{

template<typename C> C& as(osg::Object& object)
{
    // Callbacks and visitors inherit Object virtually.
    if constexpr (requires { static_cast<C&>(object); })
        return static_cast<C&>(object);
    else
        return dynamic_cast<C&>(object);
}

template<typename C> const C& as(const osg::Object& object) { return as<C>(const_cast<osg::Object&>(object)); }

/// Converts a stored value to whatever type the getter beside the setter returns.
template<typename Getter, typename T> std::decay_t<Getter> convertFor(const T& value)
{
    return static_cast<std::decay_t<Getter>>(value);
}

template<typename Getter> auto* castFor(osg::Object* object)
{
    return dynamic_cast<std::remove_const_t<std::remove_pointer_t<Getter>>*>(object);
}

/// The properties of one class. The kinds differ in how a file frames them.
///
/// No table lists defaults: text leaves out a value that equals that of a new object, which is what a reader assumes.
/// The classes are reached through plain functions, so that a property costs the compiler no class of its own.
class Table
{
public:
    template<typename T> using Get = T (*)(const osg::Object&);
    template<typename T> using Set = void (*)(osg::Object&, const T&);
    using SetPointer = void (*)(osg::Object&, osg::Object*);
    using Layout = void (*)(Transfer&, osg::Object&);
    using Elements = void (*)(Transfer&, osg::Object&, unsigned int count);
    using Finish = void (*)(osgDB::InputStream&, osg::Object&);

    enum class Spelling
    {
        Plain,
        Hex,
        Flags
    };

    enum class Record
    {
        Object,
        Part,
        Image
    };

    explicit Table(osgDB::ObjectWrapper& wrapper) : _wrapper(wrapper) {}

    /// Defined for the types that Table.cpp lists.
    template<typename T> void value(const char* name, Get<T> get, Set<T> set, Spelling spelling = Spelling::Plain);

    /// The names are in the notation of IntLookup; null stands for those of OpenGL.
    void named(const char* name, Get<int> get, Set<int> set, const char* names, Spelling spelling = Spelling::Plain);
    void pointer(const char* name, Get<const osg::Object*> get, SetPointer set, Record record);

    /// A layout of the class's own. With no condition it is always stored.
    void layout(const char* name, Get<bool> stored, Layout transfer);

    /// A count and its elements, which have brackets only in text.
    void sequence(const char* name, Get<std::size_t> size, Elements transfer, osgDB::BaseSerializer::Type type);

    /// A property that none of the kinds above fits.
    void add(osgDB::BaseSerializer* property, osgDB::BaseSerializer::Type type)
    {
        _wrapper.addSerializer(property, type);
    }

    /// Adds an extension, after the class's properties; serialization::Extension explains the words. With no
    /// condition it is always stored. A null standIn means that the class is a standard one.
    void extend(const char* name, unsigned int version, const char* standIn, const char* contents, Get<bool> used,
                Layout fields);

    void whenRead(Finish finish);

    /// The properties that follow exist from this file version on.
    void since(int version) { _wrapper.setUpdatedVersion(version); }

    /// The property just added exists up to this file version.
    void until(int version);

private:
    osgDB::ObjectWrapper& _wrapper;
};

/// Adds the kinds of property whose functions are written out, as lambdas that take the class itself.
template<typename C> class TableOf : public Table
{
public:
    using Table::Table;

    template<typename Body> void custom(const char* name, Body) { layout(name, nullptr, run<Body>); }

    template<typename Stored, typename Body> void custom(const char* name, Stored, Body)
    {
        layout(name, ask<bool, Stored>, run<Body>);
    }

    template<typename Size, typename Body>
    void list(const char* name, Size, Body, osgDB::BaseSerializer::Type type = osgDB::BaseSerializer::RW_VECTOR)
    {
        sequence(name, ask<std::size_t, Size>, run<Body, unsigned int>, type);
    }

    /// Data that a standard class has gained. The fields are a function of the Transfer and the class.
    template<auto fields, typename Used>
    void extension(const char* name, unsigned int version, const char* contents, Used)
    {
        extend(name, version, nullptr, contents, ask<bool, Used>, call<fields>);
    }

    /// All that a class holds, if OpenSceneGraph 3.6.5 lacks the class.
    template<auto fields>
    void newClass(const char* name, unsigned int version, const char* standIn = "",
                  const char* contents = "its shader composition data")
    {
        extend(name, version, standIn, contents, nullptr, call<fields>);
    }

    /// Has the writer warn of something that no record has a place for.
    template<typename Has> void cannotHold(const char* contents, Has)
    {
        extend("", 0, nullptr, contents, ask<bool, Has>, nullptr);
    }

private:
    template<auto fields> static void call(Transfer& io, osg::Object& object) { fields(io, as<C>(object)); }

    template<typename Result, typename Question> static Result ask(const osg::Object& object)
    {
        static_assert(std::is_empty_v<Question>, "Only its type is kept, so it must be a lambda");
        return static_cast<Result>(Question()(as<C>(object)));
    }

    template<typename Body, typename... More> static void run(Transfer& io, osg::Object& object, More... more)
    {
        Body()(io, as<C>(object), more...);
    }
};

/// The classes of one library, which stay registered while it lives.
class Library
{
public:
    /// The bases are those stored between Object and the class; "Node@154" is one that is stored from that version.
    /// A name with no namespace is in osg. With no function the class is abstract.
    osgDB::ObjectWrapper& add(const char* name, const char* bases, osg::Object* (*create)());

    /// Makes the classes known, now that their tables are complete.
    void publish();

private:
    struct Entry : osgDB::WrapperRegistration
    {
        explicit Entry(osgDB::ObjectWrapper* wrapper) : WrapperRegistration(wrapper) {}
        using WrapperRegistration::publish;
    };

    std::list<Entry> _entries;
};

template<typename C> osg::Object* create() { return new C; }

void describeObjects(Library& library);
void describeNodes(Library& library);
void describePagedNodes(Library& library);
void describeCamera(Library& library);
void describeAnimation(Library& library);
void describeArrays(Library& library);
void describeGeometry(Library& library);
void describeShapes(Library& library);
void describeStateSet(Library& library);
void describeVertexAttributes(Library& library);
void describeFragmentAttributes(Library& library);
void describeTextures(Library& library);
void describePrograms(Library& library);
void describeComposition(Library& library);

constexpr const char* comparisonNames = "NEVER=0x200 LESS EQUAL LEQUAL GREATER NOTEQUAL GEQUAL ALWAYS";
constexpr const char* clearMaskNames = "DEPTH=0x100 ACCUM=0x200 STENCIL=0x400 COLOR=0x4000";

} // namespace wrappers

// CLASS(Name, "Bases") { ... } describes osg::Name. Inside, "table" is its table and C is the class.
#define OSG_TABLE(TYPE, NAME, BASES, CREATE)                                                                           \
    if (typedef TYPE C; true)                                                                                          \
        if (TableOf<C> table(library.add(NAME, BASES, CREATE)); true)
#define CLASS(NAME, BASES) OSG_TABLE(osg::NAME, #NAME, BASES, create<C>)
#define ABSTRACT_CLASS(NAME, BASES) OSG_TABLE(osg::NAME, #NAME, BASES, nullptr)

/// A class that adds no properties to those of its bases.
#define PLAIN_CLASS(NAME, BASES) library.add(#NAME, BASES, create<osg::NAME>)

// Each of these adds the property that getNAME() and setNAME() reach. TYPE is what the file holds.
#define OSG_GETTER_TYPE(NAME) decltype(std::declval<const C&>().get##NAME())
#define OSG_ACCESSORS(TYPE, NAME)                                                                                      \
#NAME, [](const osg::Object& o) { return static_cast<TYPE>(as<C>(o).get##NAME()); },                               \
        [](osg::Object& o, const TYPE& v) { as<C>(o).set##NAME(convertFor<OSG_GETTER_TYPE(NAME)>(v)); }
#define OSG_POINTER(NAME, RECORD)                                                                                      \
    table.pointer(                                                                                                     \
        #NAME, [](const osg::Object& o) -> const osg::Object* { return as<C>(o).get##NAME(); },                        \
        [](osg::Object& o, osg::Object* v) { as<C>(o).set##NAME(castFor<OSG_GETTER_TYPE(NAME)>(v)); },                 \
        Table::Record::RECORD)

#define VALUE(TYPE, NAME) table.template value<TYPE>(OSG_ACCESSORS(TYPE, NAME))
#define HEX(TYPE, NAME) table.template value<TYPE>(OSG_ACCESSORS(TYPE, NAME), Table::Spelling::Hex)
#define ENUM(NAME, NAMES) table.named(OSG_ACCESSORS(int, NAME), NAMES)
#define FLAGS(NAME, NAMES) table.named(OSG_ACCESSORS(int, NAME), NAMES, Table::Spelling::Flags)
#define GL_NAME(NAME) ENUM(NAME, nullptr)
#define OBJECT(NAME) OSG_POINTER(NAME, Object)
#define PART(NAME) OSG_POINTER(NAME, Part)
#define PICTURE(NAME) OSG_POINTER(NAME, Image)
