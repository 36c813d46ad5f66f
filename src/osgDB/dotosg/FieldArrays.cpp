// The part of Fields that reads and writes arrays.
#include "Fields.h"

#include "osg/geometry/ArrayReading.h"
#include "osgDB/serialization/FileFormat.h"

#include <algorithm>

namespace osgDB::dotosg
{

namespace
{

struct ArrayClass
{
    std::string_view name;
    osg::Array::Type type;
    osg::Array* (*create)();
};

#define ARRAY_CLASS(Name)                                                                                              \
    {                                                                                                                  \
#Name "Array", osg::Array::Name##ArrayType, []() -> osg::Array* { return new osg::Name##Array; }               \
    }
// The first four are the reals by their number of components.
constexpr ArrayClass arrayClasses[] = {ARRAY_CLASS(Float),  ARRAY_CLASS(Vec2),  ARRAY_CLASS(Vec3),   ARRAY_CLASS(Vec4),
                                       ARRAY_CLASS(Double), ARRAY_CLASS(Vec2d), ARRAY_CLASS(Vec3d),  ARRAY_CLASS(Vec4d),
                                       ARRAY_CLASS(Byte),   ARRAY_CLASS(Vec2b), ARRAY_CLASS(Vec3b),  ARRAY_CLASS(Vec4b),
                                       ARRAY_CLASS(Short),  ARRAY_CLASS(Vec2s), ARRAY_CLASS(Vec3s),  ARRAY_CLASS(Vec4s),
                                       ARRAY_CLASS(Int),    ARRAY_CLASS(UByte), ARRAY_CLASS(UShort), ARRAY_CLASS(UInt),
                                       ARRAY_CLASS(Vec4ub)};
#undef ARRAY_CLASS

template<class Key, class Member> const ArrayClass* findArrayClass(Key key, Member member)
{
    const ArrayClass* found = std::ranges::find(arrayClasses, key, member);
    return found == std::end(arrayClasses) ? nullptr : found;
}

Value::Kind kindOfNumbers(GLenum type)
{
    if (type == GL_FLOAT || type == GL_DOUBLE) return Value::Real;
    return type == GL_BYTE || type == GL_SHORT || type == GL_INT ? Value::Signed : Value::Unsigned;
}

} // namespace

osg::ref_ptr<osg::Array> Fields::array(std::string_view keyword, Values head, const osg::Array* stored, bool normalize)
{
    if (reading()) return field(keyword, head) ? readArray() : nullptr;
    writeArray(keyword, head, *stored, normalize);
    return nullptr;
}

osg::ref_ptr<osg::Array> Fields::readArray()
{
    std::string label;
    if (field("Use", {spelt(Value::Word, label)}))
    {
        auto* shared = dynamic_cast<osg::Array*>(_in->getObjectForUniqueID(label));
        if (!shared) warn("an array is left out, as none before it has the label " + serialization::excerpt(label));
        return shared;
    }
    field("UniqueID", {spelt(Value::Word, label)});

    // In the oldest files, vertices and normals have no type.
    const std::string name = (*_in)[0].getText();
    const bool isUntyped = (*_in)[0].isInt() || (*_in)[0].isOpenBracket();
    const ArrayClass* found = findArrayClass(std::string_view(isUntyped               ? "Vec3Array"
                                                              : name == "UVec4bArray" ? "Vec4ubArray"
                                                                                      : name.c_str()),
                                             &ArrayClass::name);
    if (!found) throw Failure("there is no array type " + serialization::excerpt(name));
    if (!isUntyped) ++*_in;
    unsigned int size = 0;
    field({}, {spelt(Value::LooseHex, size)});
    if (!(*_in)[0].isOpenBracket())
        throw Failure("expected '{', but found " + serialization::excerpt((*_in)[0].getText()));
    ++*_in;

    osg::ref_ptr<osg::Array> made = found->create();
    const std::size_t components = made->getDataSize();
    const Layout layout{kindOfNumbers(made->getDataType()), made->getElementSize() / components, components};
    numberBlock(layout, nullptr, size, [&](std::size_t room) {
        made->reserveArray(room);
        made->resizeArray(room);
        return const_cast<void*>(made->getDataPointer());
    });
    if (!label.empty()) _in->registerUniqueIDForObject(label, made.get());
    return made;
}

void Fields::writeArray(std::string_view keyword, Values head, const osg::Array& array, bool normalize)
{
    if (std::string label; _out->getUniqueIDForObject(&array, label)) return writeLine(keyword, head, " Use " + label);

    const std::size_t components = array.getDataSize(), size = array.getNumElements();
    const ArrayClass* own = findArrayClass(array.getType(), &ArrayClass::type);
    const bool converts = components >= 1 && components <= 4;
    if (!own) lose("an " + array.getCompoundClassName() + (converts ? ", which is written as floats" : ""), array);
    if (!own && !converts) return;
    if (!array.getName().empty() || array.getUserDataContainer()) lose("an array's name and user data", array);
    if (array.getPreserveDataType()) lose("an array's wish to keep its data type", array);

    const std::string label = Writing::of(*_out).labelIfShared(*_out, array);
    const std::string name((own ? *own : arrayClasses[components - 1]).name);
    writeLine(keyword, head,
              (label.empty() ? " " : " UniqueID " + label + ' ') + name + ' ' + std::to_string(size) + " {");
    _out->moveIn();
    if (own)
        return numberBlock({kindOfNumbers(array.getDataType()), array.getElementSize() / components, components},
                           array.getDataPointer(), size, {});
    for (unsigned int i = 0; i < size; ++i) values({Value(osg::readAsVec4(array, i, normalize).ptr(), components)});
    close();
}

} // namespace osgDB::dotosg
