// The records that arrays and primitive sets had before they became ordinary objects.
#include "ClassPlan.h"
#include "FileFormat.h"

#include <algorithm>

namespace osgDB
{

namespace
{

struct OldArrayType
{
    osg::Array::Type type;
    osg::Array* (*create)();
};

#define OSGDB_OLD_ARRAY(NAME)                                                                                          \
    OldArrayType                                                                                                       \
    {                                                                                                                  \
        osg::Array::NAME##ArrayType, []() -> osg::Array* { return new osg::NAME##Array; }                              \
    }

/// In the order of the ID_..._ARRAY codes.
const OldArrayType oldArrayTypes[] = {
    OSGDB_OLD_ARRAY(Byte),   OSGDB_OLD_ARRAY(UByte),  OSGDB_OLD_ARRAY(Short),  OSGDB_OLD_ARRAY(UShort),
    OSGDB_OLD_ARRAY(Int),    OSGDB_OLD_ARRAY(UInt),   OSGDB_OLD_ARRAY(Float),  OSGDB_OLD_ARRAY(Double),
    OSGDB_OLD_ARRAY(Vec2b),  OSGDB_OLD_ARRAY(Vec3b),  OSGDB_OLD_ARRAY(Vec4b),  OSGDB_OLD_ARRAY(Vec4ub),
    OSGDB_OLD_ARRAY(Vec2s),  OSGDB_OLD_ARRAY(Vec3s),  OSGDB_OLD_ARRAY(Vec4s),  OSGDB_OLD_ARRAY(Vec2),
    OSGDB_OLD_ARRAY(Vec3),   OSGDB_OLD_ARRAY(Vec4),   OSGDB_OLD_ARRAY(Vec2d),  OSGDB_OLD_ARRAY(Vec3d),
    OSGDB_OLD_ARRAY(Vec4d),  OSGDB_OLD_ARRAY(Vec2ub), OSGDB_OLD_ARRAY(Vec3ub), OSGDB_OLD_ARRAY(Vec2us),
    OSGDB_OLD_ARRAY(Vec3us), OSGDB_OLD_ARRAY(Vec4us), OSGDB_OLD_ARRAY(Vec2i),  OSGDB_OLD_ARRAY(Vec3i),
    OSGDB_OLD_ARRAY(Vec4i),  OSGDB_OLD_ARRAY(Vec2ui), OSGDB_OLD_ARRAY(Vec3ui), OSGDB_OLD_ARRAY(Vec4ui)};

#undef OSGDB_OLD_ARRAY

constexpr unsigned int scalarsPerLine = 4;

const IntLookup& oldNames(const char* group) { return serialization::wrappers().findLookup(group); }

/// Reads "count { numbers }". The function makes room for count elements and returns where they start.
template<typename Allocate>
void readNumberBlock(InputStream& is, unsigned int components, GLenum type, Allocate allocate)
{
    const unsigned int count = is.readSize();
    const std::size_t numbers = std::size_t(count) * components;
    is >> is.BEGIN_BRACKET;
    if (count > 0 && is.expectNumbers(numbers, type)) is.readNumbers(allocate(count), numbers, type);
    is >> is.END_BRACKET;
}

void writeNumberBlock(OutputStream& os, const void* data, unsigned int count, unsigned int components, GLenum type)
{
    os << count << os.BEGIN_BRACKET << std::endl;
    os.writeNumbers(data, std::size_t(count) * components, type, components == 1 ? scalarsPerLine : components);
    os << os.END_BRACKET << std::endl;
}

osg::ref_ptr<osg::PrimitiveSet> readOldIndices(InputStream& is, osg::ref_ptr<osg::DrawElements> elements)
{
    readNumberBlock(is, 1, elements->getDataType(), [&](unsigned int count) {
        elements->resizeElements(count);
        return const_cast<void*>(elements->getDataPointer());
    });
    return elements;
}

osg::ref_ptr<osg::PrimitiveSet> readOldPrimitives(InputStream& is, int kind)
{
    int first = 0, count = 0;
    switch (kind)
    {
    case ID_DRAWARRAYS: is >> first >> count; return new osg::DrawArrays(GL_POINTS, first, count);
    case ID_DRAWARRAY_LENGTH:
    {
        is >> first;
        const osg::ref_ptr<osg::DrawArrayLengths> lengths = new osg::DrawArrayLengths(GL_POINTS, first);
        readNumberBlock(is, 1, GL_INT, [&](unsigned int size) {
            lengths->resize(size);
            return &lengths->front();
        });
        return lengths;
    }
    case ID_DRAWELEMENTS_UBYTE: return readOldIndices(is, new osg::DrawElementsUByte);
    case ID_DRAWELEMENTS_USHORT: return readOldIndices(is, new osg::DrawElementsUShort);
    case ID_DRAWELEMENTS_UINT: return readOldIndices(is, new osg::DrawElementsUInt);
    default: is.throwException("the kind of primitive set " + std::to_string(kind) + " is unknown"); return nullptr;
    }
}

/// 0 for a kind that has no old record.
int oldKindOf(const osg::PrimitiveSet& primitives)
{
    switch (primitives.getType())
    {
    case osg::PrimitiveSet::DrawArraysPrimitiveType: return ID_DRAWARRAYS;
    case osg::PrimitiveSet::DrawArrayLengthsPrimitiveType: return ID_DRAWARRAY_LENGTH;
    case osg::PrimitiveSet::DrawElementsUBytePrimitiveType: return ID_DRAWELEMENTS_UBYTE;
    case osg::PrimitiveSet::DrawElementsUShortPrimitiveType: return ID_DRAWELEMENTS_USHORT;
    case osg::PrimitiveSet::DrawElementsUIntPrimitiveType: return ID_DRAWELEMENTS_UINT;
    default: return 0;
    }
}

} // namespace

osg::ref_ptr<osg::Array> InputStream::readArray()
{
    // In some places OpenSceneGraph writes an object where it expects the old record.
    if (_binary ? peek(8).ends_with("osg:") : peek(5) == "osg::") return readObjectOfType<osg::Array>();

    unsigned int id = 0;
    *this >> PROPERTY("ArrayID") >> id;
    if (_exception) return nullptr;
    if (const auto earlier = _arrayMap.find(id); earlier != _arrayMap.end()) return earlier->second;

    const auto code = static_cast<unsigned int>(oldNames("ArrayType").read(*this));
    if (code >= std::size(oldArrayTypes)) throwException("the array type " + std::to_string(code) + " is unknown");
    if (_exception) return nullptr;

    const osg::ref_ptr<osg::Array> array = oldArrayTypes[code].create();
    readNumberBlock(*this, array->getDataSize(), array->getDataType(), [&](unsigned int count) {
        array->resizeArray(count);
        return const_cast<void*>(array->getDataPointer());
    });
    return _exception ? nullptr : _arrayMap[id] = array;
}

osg::ref_ptr<osg::PrimitiveSet> InputStream::readPrimitiveSet()
{
    const IntLookup& names = oldNames("PrimitiveType");
    const int kind = names.read(*this);
    const int mode = names.read(*this);
    int instances = 0;
    if (_fileVersion >= serialization::instanceCountsVersion) *this >> instances;

    osg::ref_ptr<osg::PrimitiveSet> primitives = readOldPrimitives(*this, kind);
    if (_exception) return nullptr;
    primitives->setMode(mode);
    primitives->setNumInstances(instances);
    return primitives;
}

void OutputStream::writeArray(const osg::Array* array)
{
    if (!array) return throwException("a null array cannot be stored here");
    bool isNew = false;
    *this << PROPERTY("ArrayID") << findOrCreateArrayID(array, isNew);
    if (!isNew)
    {
        *this << std::endl;
        return;
    }
    const auto* known = std::ranges::find(oldArrayTypes, array->getType(), &OldArrayType::type);
    if (known == std::end(oldArrayTypes))
        return throwException(std::string(array->className()) + " cannot be stored here");
    oldNames("ArrayType").write(*this, static_cast<int>(known - oldArrayTypes));
    writeNumberBlock(*this, array->getDataPointer(), array->getNumElements(), array->getDataSize(),
                     array->getDataType());
}

void OutputStream::writePrimitiveSet(const osg::PrimitiveSet* primitiveSet)
{
    const int kind = primitiveSet ? oldKindOf(*primitiveSet) : 0;
    if (kind == 0)
        return throwException(std::string(primitiveSet ? primitiveSet->className() : "a null primitive set") +
                              " cannot be stored in a file older than version 112");
    const IntLookup& names = oldNames("PrimitiveType");
    names.write(*this, kind);
    names.write(*this, static_cast<int>(primitiveSet->getMode()));
    if (_targetFileVersion >= serialization::instanceCountsVersion)
        *this << primitiveSet->getNumInstances();
    else if (primitiveSet->getNumInstances() > 0)
        warn("instance counts are left out of a file older than version 97");

    if (kind == ID_DRAWARRAYS)
    {
        const auto& arrays = static_cast<const osg::DrawArrays&>(*primitiveSet);
        *this << arrays.getFirst() << arrays.getCount() << std::endl;
    }
    else if (kind == ID_DRAWARRAY_LENGTH)
    {
        const auto& lengths = static_cast<const osg::DrawArrayLengths&>(*primitiveSet);
        *this << lengths.getFirst();
        writeNumberBlock(*this, lengths.asVector().data(), static_cast<unsigned int>(lengths.size()), 1, GL_INT);
    }
    else
    {
        constexpr GLenum indexTypes[] = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
        writeNumberBlock(*this, primitiveSet->getDataPointer(), primitiveSet->getNumIndices(), 1,
                         indexTypes[kind - ID_DRAWELEMENTS_UBYTE]);
    }
}

} // namespace osgDB
