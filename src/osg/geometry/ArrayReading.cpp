#include "ArrayReading.h"

#include <algorithm>
#include <limits>

namespace osg
{
namespace
{

template<class T> Vec4f readComponents(const void* element, int count, bool normalize)
{
    Vec4f value(0, 0, 0, 1);
    for (int i = 0; i < std::min(count, 4); ++i)
    {
        value[i] = float(static_cast<const T*>(element)[i]);
        if (std::is_integral_v<T> && normalize)
            value[i] = std::max(value[i] / float(std::numeric_limits<T>::max()), -1.0f);
    }
    return value;
}

} // namespace

Vec4f readAsVec4(const Array& array, unsigned index, bool normalize)
{
    const void* element = index < array.getNumElements() ? array.getDataPointer(index) : nullptr;
    const int count = element ? array.getDataSize() : 0;
    switch (array.getDataType())
    {
    case GL_FLOAT: return readComponents<GLfloat>(element, count, normalize);
    case GL_DOUBLE: return readComponents<GLdouble>(element, count, normalize);
    case GL_BYTE: return readComponents<GLbyte>(element, count, normalize);
    case GL_UNSIGNED_BYTE: return readComponents<GLubyte>(element, count, normalize);
    case GL_SHORT: return readComponents<GLshort>(element, count, normalize);
    case GL_UNSIGNED_SHORT: return readComponents<GLushort>(element, count, normalize);
    case GL_INT: return readComponents<GLint>(element, count, normalize);
    case GL_UNSIGNED_INT: return readComponents<GLuint>(element, count, normalize);
    case GL_INT64_ARB: return readComponents<GLint64>(element, count, normalize);
    case GL_UNSIGNED_INT64_ARB: return readComponents<GLuint64>(element, count, normalize);
    default: return {0, 0, 0, 1};
    }
}

} // namespace osg
