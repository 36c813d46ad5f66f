#pragma once

#include <osg/GL>

#include <cstddef>

namespace osgDB::serialization
{

/// Calls the action with a zero of the C++ type that an OpenGL type stands for. Returns false for any other type.
template<typename Action> bool withNumberType(GLenum type, Action&& action)
{
    switch (type)
    {
    case GL_BYTE: action(GLbyte()); return true;
    case GL_UNSIGNED_BYTE: action(GLubyte()); return true;
    case GL_SHORT: action(GLshort()); return true;
    case GL_UNSIGNED_SHORT: action(GLushort()); return true;
    case GL_INT: action(GLint()); return true;
    case GL_UNSIGNED_INT: action(GLuint()); return true;
    case GL_FLOAT: action(GLfloat()); return true;
    case GL_DOUBLE: action(GLdouble()); return true;
    default: return false;
    }
}

/// Reverses the bytes of each of count numbers.
inline void reverseEach(char* bytes, std::size_t count, std::size_t size)
{
    for (char* number = bytes; number != bytes + count * size; number += size)
        for (std::size_t low = 0, high = size - 1; low < high; ++low, --high)
        {
            const char kept = number[low];
            number[low] = number[high];
            number[high] = kept;
        }
}

} // namespace osgDB::serialization
