#pragma once

#include <osg/GL>

namespace osg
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

} // namespace osg
