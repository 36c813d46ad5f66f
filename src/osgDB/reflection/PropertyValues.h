#pragma once

// A serializer can only write and read its property, so values pass through it as a short list of numbers or a text.

#include <osgDB/BaseSerializer>

#include <span>

namespace osgDB::reflection
{

/// How a value lies in memory: so many numbers of an OpenGL type. The count is 0 for what is not numbers.
struct ValueLayout
{
    BaseSerializer::Type code;
    const char* name;
    GLenum numberType = GL_BYTE;
    unsigned int count = 0;
};

std::span<const ValueLayout> valueLayouts();

/// The value is a std::string for RW_STRING, and otherwise `size` bytes in the layout of the type.
bool getValue(BaseSerializer& property, const osg::Object& object, void* value, std::size_t size,
              BaseSerializer::Type type);
bool setValue(BaseSerializer& property, osg::Object& object, const void* value, std::size_t size,
              BaseSerializer::Type type);

} // namespace osgDB::reflection
