#pragma once

// Runs of fields that several records share. A "part" is the record of a base class, with its tag.

#include "Transfer.h"

#include <osg/CoordinateSystemNode>
#include <osg/LOD>
#include <osg/Transform>

namespace ive
{

void objectPart(Transfer& io, osg::Object& self);
/// The name that some records had before version 12 gave one to all.
void oldName(Transfer& io, osg::Object& self);

void nodeFields(Transfer& io, osg::Node& self);
void nodePart(Transfer& io, osg::Node& self);
void groupPart(Transfer& io, osg::Group& self);
void transformPart(Transfer& io, osg::Transform& self);
void lodFields(Transfer& io, osg::LOD& self);
void coordinateSystemFields(Transfer& io, osg::CoordinateSystemNode& self);
/// A count, then the first `count` children. Gives the count.
u32 children(Transfer& io, osg::Group& self, u32 count);
osg::ref_ptr<osg::EllipsoidModel> optionalEllipsoid(Transfer& io, const osg::EllipsoidModel* ellipsoid);

void optionalAnimation(Transfer& io, osg::Node& self);
void optionalClusterCulling(Transfer& io, osg::Node& self);

/// `stateSet` is the one to write. Gives the one that was read, which the caller sets.
osg::StateSet* drawablePart(Transfer& io, osg::Drawable& self, const osg::StateSet* stateSet);
/// An attribute's own ShaderComponent, if it has one, and its Object part.
void attributePart(Transfer& io, osg::StateAttribute& self);
/// A Shader's injected and phase code, if it has any.
void composedCode(Transfer& io, osg::Shader& self);

/// A HeightField up to the count of its heights, which take at least `heightSize` bytes each. Gives its columns and
/// rows.
std::pair<u32, u32> gridFields(Transfer& io, osg::HeightField& self, std::size_t heightSize);

/// Gives null when writing, and for an empty array. The array must be one that isStorable().
osg::ref_ptr<osg::Array> typedArray(Transfer& io, const osg::Array* array);
bool isStorable(const osg::Array& array);

/// These give null when writing, and for an image that is absent or cannot be loaded.
osg::ref_ptr<osg::Image> optionalRawImage(Transfer& io, const osg::Image* image);
osg::ref_ptr<osg::Image> imageBody(Transfer& io, u8 mode);
osg::ref_ptr<osg::Image> imageSlot(Transfer& io, const osg::Image* image);
/// An image that cannot be stored in the way that was asked for is stored raw.
void writeModeAndImage(Transfer& io, const osg::Image* image);
constexpr u32 imageTag = 0x7, imageSequenceTag = 0x32;

/// User data of osgSim's. Gives null when writing.
osg::ref_ptr<osg::Object> shapeAttributes(Transfer& io, const osg::Object* stored);
bool isShapeAttributeList(const osg::Object* object);
constexpr u32 shapeAttributesTag = 0x0010000B;

/// Data of osgVolume, which we lack, that other records can hold.
void skipPropertyAdjustment(Transfer& io);

/// Puts the attribute part in front of a record's own fields.
template<class T> struct AttributeRecordOf
{
    RecordOf<T> record;

    template<class Layout> void operator<<(Layout)
    {
        record << [](Transfer& io, T& self) {
            attributePart(io, self);
            Layout()(io, self);
        };
    }
};
#define ATTRIBUTE(tag, Class) AttributeRecordOf<Class>{records.add<Class>(tag, #Class)} << LAYOUT(Class)

/// An object outside the families, which is never shared: its tag, its Object part, then `fields`.
template<class T, class Fields> osg::ref_ptr<T> owned(Transfer& io, u32 tag, const T* object, Fields fields)
{
    const Transfer::Level level(io);
    osg::ref_ptr<T> made = io.reading() ? new T : nullptr;
    T& self = made ? *made : const_cast<T&>(*object);
    if (io.writing()) io.noteCopy(self);
    LOST(typeid(self) != typeid(T), str("what a subclass adds to osg::") + self.T::className());
    io.tag(tag);
    objectPart(io, self);
    fields(self);
    return made;
}

} // namespace ive
