#include "Table.h"

#include "osgDB/serialization/Extension.h"

#include <osgDB/Registry>

namespace wrappers
{

namespace
{

using osgDB::BaseSerializer;
using osgDB::InputStream;
using osgDB::OutputStream;

class Property : public BaseSerializer
{
public:
    explicit Property(const char* name) : BaseSerializer(READ_WRITE_PROPERTY), _name(name) {}
    const std::string& getName() const override { return _name; }

protected:
    std::string _name;
};

/// Bit for bit, so that a negative zero is written.
bool sameBytes(const void* a, const void* b, std::size_t size) { return std::memcmp(a, b, size) == 0; }

template<typename T> bool differsFromNew(OutputStream& os, Table::Get<T> get, const T& value)
{
    const osg::Object* prototype = os.getPrototype();
    if (!prototype) return true;
    const T initial = get(*prototype);
    if constexpr (std::is_same_v<T, std::string>)
        return value != initial;
    else
        return !sameBytes(&value, &initial, sizeof(T));
}

template<typename T> class ValueProperty : public Property
{
public:
    ValueProperty(const char* name, Table::Get<T> get, Table::Set<T> set, bool hex)
        : Property(name), _get(get), _set(set), _hex(hex)
    {}

    bool read(InputStream& is, osg::Object& object) override
    {
        if (!enterValue(is, _name)) return true;
        T value = T();
        if constexpr (std::is_same_v<T, std::string>)
            is.readWrappedString(value);
        else
            is >> value;
        if (!is.getException()) _set(object, value);
        return true;
    }

    bool write(OutputStream& os, const osg::Object& object) override
    {
        const T value = _get(object);
        if (!enterValue(os, _name, os.isBinary() || differsFromNew(os, _get, value))) return true;
        if (_hex) os << std::hex;
        if constexpr (std::is_same_v<T, std::string>)
            os.writeWrappedString(value);
        else
            os << value;
        if (_hex) os << std::dec;
        // A matrix ends its own line.
        if constexpr (!std::is_same_v<T, osg::Matrixd>) os << std::endl;
        return true;
    }

private:
    Table::Get<T> _get;
    Table::Set<T> _set;
    bool _hex;
};

class NamedProperty : public Property
{
public:
    NamedProperty(const char* name, Table::Get<int> get, Table::Set<int> set, const char* names, bool flags)
        : Property(name), _get(get), _set(set), _ownNames(names ? names : ""),
          _names(names ? _ownNames : osgDB::Registry::instance()->getObjectWrapperManager()->findLookup("GL")),
          _flags(flags)
    {}

    osgDB::IntLookup* getIntLookup() override { return &_names; }

    bool read(InputStream& is, osg::Object& object) override
    {
        if (!(_flags ? enterFlags(is, _name) : enterValue(is, _name))) return true;
        const int value = _flags ? _names.readFlags(is) : _names.read(is);
        if (!is.getException()) _set(object, value);
        return true;
    }

    bool write(OutputStream& os, const osg::Object& object) override
    {
        const int value = _get(object);
        const bool differs = differsFromNew(os, _get, value);
        if (!(_flags ? enterFlags(os, _name, differs) : enterValue(os, _name, differs))) return true;
        _flags ? _names.writeFlags(os, value) : _names.write(os, value);
        os << std::endl;
        return true;
    }

private:
    Table::Get<int> _get;
    Table::Set<int> _set;
    osgDB::IntLookup _ownNames;
    osgDB::IntLookup& _names;
    bool _flags;
};

class PointerProperty : public Property
{
public:
    PointerProperty(const char* name, Table::Get<const osg::Object*> get, Table::SetPointer set, Table::Record record)
        : Property(name), _get(get), _set(set), _record(record)
    {}

    bool get(const osg::Object& object, void* pointer) override
    {
        *static_cast<const osg::Object**>(pointer) = _get(object);
        return true;
    }

    bool set(osg::Object& object, void* pointer) override
    {
        _set(object, *static_cast<osg::Object**>(pointer));
        return true;
    }

    bool read(InputStream& is, osg::Object& object) override
    {
        if (!enterPointer(is, _name)) return true;
        const osg::ref_ptr<osg::Object> value = transfer(Transfer(is), nullptr);
        if (!is.getException()) _set(object, value.get());
        leaveBlock(is);
        return true;
    }

    bool write(OutputStream& os, const osg::Object& object) override
    {
        const osg::Object* value = _get(object);
        if (!enterPointer(os, _name, value != nullptr, false)) return true;
        transfer(Transfer(os), value);
        leaveBlock(os);
        return true;
    }

private:
    osg::ref_ptr<osg::Object> transfer(Transfer io, const osg::Object* value) const
    {
        if (_record == Table::Record::Image) return io.image(value ? value->asImage() : nullptr);
        return _record == Table::Record::Part ? io.part(value) : io.object(value);
    }

    Table::Get<const osg::Object*> _get;
    Table::SetPointer _set;
    Table::Record _record;
};

// The next three hand a layout the object as writable in both directions. It changes it only when reading.

class LayoutProperty : public Property
{
public:
    LayoutProperty(const char* name, Table::Get<bool> stored, Table::Layout layout)
        : Property(name), _stored(stored), _layout(layout)
    {}

    bool read(InputStream& is, osg::Object& object) override
    {
        if (Transfer io(is); enterOptional(is, _name)) _layout(io, object);
        return true;
    }

    bool write(OutputStream& os, const osg::Object& object) override
    {
        if (Transfer io(os); enterOptional(os, _name, !_stored || _stored(object)))
            _layout(io, const_cast<osg::Object&>(object));
        return true;
    }

private:
    Table::Get<bool> _stored;
    Table::Layout _layout;
};

class SequenceProperty : public Property
{
public:
    SequenceProperty(const char* name, Table::Get<std::size_t> size, Table::Elements elements)
        : Property(name), _size(size), _elements(elements)
    {}

    bool read(InputStream& is, osg::Object& object) override
    {
        const unsigned int count = enterList(is, _name);
        if (count == 0) return true;
        Transfer io(is);
        _elements(io, object, count);
        leaveBlock(is);
        return true;
    }

    bool write(OutputStream& os, const osg::Object& object) override
    {
        const std::size_t count = _size(object);
        if (!enterList(os, _name, count)) return true;
        Transfer io(os);
        _elements(io, const_cast<osg::Object&>(object), static_cast<unsigned int>(count));
        leaveBlock(os);
        return true;
    }

private:
    Table::Get<std::size_t> _size;
    Table::Elements _elements;
};

class TableExtension : public osgDB::serialization::Extension
{
public:
    TableExtension(Table::Get<bool> used, Table::Layout fields) : _used(used), _fields(fields) {}

    bool isUsedBy(const osg::Object& object) const override { return !_used || _used(object); }

    bool readVersion(InputStream& is, osg::Object& object, unsigned int storedVersion) override
    {
        return transfer(Transfer(is), object, storedVersion);
    }

    bool write(OutputStream& os, const osg::Object& object) override
    {
        return transfer(Transfer(os), const_cast<osg::Object&>(object), version);
    }

private:
    bool transfer(Transfer io, osg::Object& object, unsigned int dueVersion) const
    {
        io.extensionVersion = dueVersion;
        _fields(io, object);
        return true;
    }

    Table::Get<bool> _used;
    Table::Layout _fields;
};

struct FinishCallback : osgDB::FinishedObjectReadCallback
{
    explicit FinishCallback(Table::Finish function) : finish(function) {}
    void objectRead(InputStream& is, osg::Object& object) override { finish(is, object); }

    Table::Finish finish;
};

template<typename T> constexpr BaseSerializer::Type typeCode = BaseSerializer::RW_UNDEFINED;

} // namespace

template<typename T> void Table::value(const char* name, Get<T> get, Set<T> set, Spelling spelling)
{
    _wrapper.addSerializer(new ValueProperty<T>(name, get, set, spelling == Spelling::Hex), typeCode<T>);
}

#define OSG_VALUE_TYPE(TYPE, CODE)                                                                                     \
    namespace                                                                                                          \
    {                                                                                                                  \
    template<> constexpr BaseSerializer::Type typeCode<TYPE> = BaseSerializer::RW_##CODE;                              \
    }                                                                                                                  \
    template void Table::value<TYPE>(const char*, Get<TYPE>, Set<TYPE>, Spelling)

OSG_VALUE_TYPE(bool, BOOL);
OSG_VALUE_TYPE(char, CHAR);
OSG_VALUE_TYPE(unsigned char, UCHAR);
OSG_VALUE_TYPE(short, SHORT);
OSG_VALUE_TYPE(unsigned short, USHORT);
OSG_VALUE_TYPE(int, INT);
OSG_VALUE_TYPE(unsigned int, UINT);
OSG_VALUE_TYPE(float, FLOAT);
OSG_VALUE_TYPE(double, DOUBLE);
OSG_VALUE_TYPE(std::string, STRING);
OSG_VALUE_TYPE(osg::Vec2s, UNDEFINED);
OSG_VALUE_TYPE(osg::Vec2f, VEC2F);
OSG_VALUE_TYPE(osg::Vec3f, VEC3F);
OSG_VALUE_TYPE(osg::Vec4f, VEC4F);
OSG_VALUE_TYPE(osg::Vec2d, VEC2D);
OSG_VALUE_TYPE(osg::Vec3d, VEC3D);
OSG_VALUE_TYPE(osg::Vec4d, VEC4D);
OSG_VALUE_TYPE(osg::Quat, QUAT);
OSG_VALUE_TYPE(osg::Plane, PLANE);
OSG_VALUE_TYPE(osg::BoundingBoxf, BOUNDINGBOXF);
OSG_VALUE_TYPE(osg::Matrixd, MATRIX);

void Table::named(const char* name, Get<int> get, Set<int> set, const char* names, Spelling spelling)
{
    const bool flags = spelling == Spelling::Flags;
    const auto type = flags ? BaseSerializer::RW_INT : names ? BaseSerializer::RW_ENUM : BaseSerializer::RW_GLENUM;
    _wrapper.addSerializer(new NamedProperty(name, get, set, names, flags), type);
}

void Table::pointer(const char* name, Get<const osg::Object*> get, SetPointer set, Record record)
{
    _wrapper.addSerializer(new PointerProperty(name, get, set, record),
                           record == Record::Image ? BaseSerializer::RW_IMAGE : BaseSerializer::RW_OBJECT);
}

void Table::layout(const char* name, Get<bool> stored, Layout transfer)
{
    _wrapper.addSerializer(new LayoutProperty(name, stored, transfer), BaseSerializer::RW_USER);
}

void Table::sequence(const char* name, Get<std::size_t> size, Elements transfer, BaseSerializer::Type type)
{
    _wrapper.addSerializer(new SequenceProperty(name, size, transfer), type);
}

void Table::extend(const char* name, unsigned int version, const char* standIn, const char* contents, Get<bool> used,
                   Layout fields)
{
    auto* extension = new TableExtension(used, fields);
    extension->name = name;
    extension->version = version;
    extension->contents = contents;
    if (standIn) extension->standIn = standIn;
    _wrapper.addSerializer(extension, BaseSerializer::RW_USER);
}

void Table::whenRead(Finish finish) { _wrapper.addFinishedObjectReadCallback(new FinishCallback(finish)); }

void Table::until(int version)
{
    const osgDB::UpdateWrapperVersionProxy next(&_wrapper, version + 1);
    _wrapper.markSerializerAsRemoved(_wrapper.getLastSerializer()->getName());
}

osgDB::ObjectWrapper& Library::add(const char* name, const char* bases, osg::Object* (*create)())
{
    osgDB::StringList parts;
    if (std::string_view(name) != "Object") osgDB::split(std::string("Object ") + bases, parts);
    parts.emplace_back(name);
    const auto fullName = [](const std::string& part) {
        return (part.find("::") == std::string::npos ? "osg::" : "") + part.substr(0, part.find('@'));
    };

    std::string chain;
    for (const std::string& part : parts) chain += fullName(part) + ' ';
    auto* wrapper = new osgDB::ObjectWrapper(create, fullName(name), chain);
    _entries.emplace_back(wrapper);

    for (const std::string& part : parts)
        if (const std::size_t mark = part.find('@'); mark != std::string::npos)
        {
            const osgDB::UpdateWrapperVersionProxy from(wrapper, std::stoi(part.substr(mark + 1)));
            wrapper->markAssociateAsAdded(fullName(part));
        }
    return *wrapper;
}

void Library::publish()
{
    for (Entry& entry : _entries) entry.publish();
}

} // namespace wrappers
