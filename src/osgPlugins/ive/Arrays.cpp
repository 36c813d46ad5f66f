#include "Parts.h"

#include <algorithm>

namespace ive
{

namespace
{

struct ArrayKind
{
    osg::Array::Type type;
    u32 components;
    u32 width;
    osg::Array* (*create)(u32 size);
};

template<class T> constexpr ArrayKind kindOf(osg::Array::Type type, u32 components)
{
    return {type, components, static_cast<u32>(sizeof(typename T::ElementDataType) / components),
            [](u32 size) -> osg::Array* { return new T(size); }};
}

// In the order of their codes.
#define KIND(Name, components) kindOf<osg::Name##Array>(osg::Array::Name##ArrayType, components)
constexpr ArrayKind arrayKinds[] = {KIND(Int, 1),   KIND(UByte, 1), KIND(UShort, 1), KIND(UInt, 1),  KIND(Vec4ub, 4),
                                    KIND(Float, 1), KIND(Vec2, 2),  KIND(Vec3, 3),   KIND(Vec4, 4),  KIND(Vec2s, 2),
                                    KIND(Vec3s, 3), KIND(Vec4s, 4), KIND(Vec2b, 2),  KIND(Vec3b, 3), KIND(Vec4b, 4),
                                    KIND(Vec2d, 2), KIND(Vec3d, 3), KIND(Vec4d, 4)};
#undef KIND

std::size_t codeOf(const osg::Array& array)
{
    return std::ranges::find(arrayKinds, array.getType(), &ArrayKind::type) - arrayKinds;
}

/// OpenSceneGraph writes a 64-bit count and the low half of each element, and cannot read them.
osg::ref_ptr<osg::Array> readHalvedUInt64Array(Transfer& io)
{
    const auto size = io.value<std::uint64_t>();
    io.requireRoom(size, sizeof(u32));
    const osg::ref_ptr<osg::UInt64Array> array = new osg::UInt64Array(static_cast<u32>(size));
    for (auto& element : *array) element = io.value<u32>();
    return size > 0 ? array.get() : nullptr;
}

} // namespace

bool isStorable(const osg::Array& array) { return codeOf(array) < std::size(arrayKinds); }

osg::ref_ptr<osg::Array> typedArray(Transfer& io, const osg::Array* array)
{
    const u8 code = io.value(static_cast<u8>(io.writing() ? codeOf(*array) : 0));
    if (code == std::size(arrayKinds)) return readHalvedUInt64Array(io);
    if (code > std::size(arrayKinds)) throw Failure("there is no array type " + std::to_string(code));

    const ArrayKind& kind = arrayKinds[code];
    const u32 size = io.count(io.writing() ? array->getNumElements() : 0, std::size_t(kind.components) * kind.width);
    if (size == 0) return nullptr;
    osg::ref_ptr<osg::Array> made = io.reading() ? kind.create(size) : nullptr;
    const void* elements = (made ? made.get() : array)->getDataPointer();
    io.numbers(const_cast<void*>(elements), std::size_t(size) * kind.components, kind.width);
    return made;
}

} // namespace ive
