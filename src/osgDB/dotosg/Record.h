#pragma once

// How the project's own libraries describe their classes for the .osg format. docs/dotosg.md has an example.

#include "Fields.h"

namespace osgDB::dotosg
{

/// Registers a description of T as an ordinary DotOsgWrapper, so that applications' wrappers can build on it.
template<class T, void (*Describe)(Fields&, T&)> class Record : RegisterDotOsgWrapperProxy
{
public:
    Record(T* prototype, const char* name, const char* associates,
           DotOsgWrapper::ReadWriteMode mode = DotOsgWrapper::READ_AND_WRITE)
        : RegisterDotOsgWrapperProxy(prototype, name, associates, read, write, mode)
    {}

private:
    static bool transfer(Fields io, osg::Object& object)
    {
        T* self = dynamic_cast<T*>(&object);
        return self && io.run([self](Fields& fields) { Describe(fields, *self); });
    }

    static bool read(osg::Object& object, Input& input) { return transfer(Fields(input), object); }

    // A description calls setters only when it reads.
    static bool write(const osg::Object& object, Output& output)
    {
        return transfer(Fields(output), const_cast<osg::Object&>(object));
    }
};

} // namespace osgDB::dotosg

#define DOTOSG_DESCRIBE(kit, Class, prototype, name, ...)                                                              \
    void describe##name(Fields&, kit::Class&);                                                                         \
    const Record<kit::Class, describe##name> record##name(prototype, #kit "::" #name, __VA_ARGS__);                    \
    void describe##name([[maybe_unused]] Fields& io, [[maybe_unused]] kit::Class& self)

// RECORD(osg, Switch, "Object Node Switch Group") { fields }
// The body sees `io` and `self`, and serves for reading and for writing. The list names the parts of the record.
#define RECORD(kit, Class, associates) DOTOSG_DESCRIBE(kit, Class, new kit::Class, Class, associates)
// The fields of a class that has no record of its own.
#define ABSTRACT(kit, Class) DOTOSG_DESCRIBE(kit, Class, nullptr, Class, #Class)
// A name that is read as the class, and never written.
#define OLD_NAME(name, kit, Class, associates)                                                                         \
    const RegisterDotOsgWrapperProxy record##name(new kit::Class, #kit "::" #name, associates, nullptr, nullptr,       \
                                                  DotOsgWrapper::READ_ONLY)

// The property getName() and setName() of `self`: in its type's usual spelling, in another, or as one of some names.
#define FIELD(keyword, Name)                                                                                           \
    if (auto value = self.get##Name(); io.field(keyword, {value})) self.set##Name(value)
#define SPELT(keyword, Name, kind)                                                                                     \
    if (auto value = self.get##Name(); io.field(keyword, {spelt(Value::kind, value)})) self.set##Name(value)
#define CHOICE(keyword, Name, names)                                                                                   \
    if (auto value = self.get##Name(); io.field(keyword, {named(value, names)})) self.set##Name(value)
#define MATRIX(keyword, Name)                                                                                          \
    if (osg::Matrixd value = self.get##Name(); io.matrix(keyword, value)) self.set##Name(value)
// The same for a property that is an object of this class.
#define OBJECT(Class, Name)                                                                                            \
    if (const auto value = io.object<Class>(self.get##Name())) self.set##Name(value.get())
// When writing, warns of a property that the record has no field for, if the test shows it to be in use.
#define LOST(test, what)                                                                                               \
    if (io.writing() && (test)) io.lose(what, self)
