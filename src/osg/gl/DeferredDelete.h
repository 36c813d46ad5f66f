#pragma once

#include <osg/GL>

namespace osg
{
class GLExtensions;
class GLObjectManager;
} // namespace osg

namespace osg::gl
{

enum class ObjectKind
{
    Buffer,
    Framebuffer,
    Renderbuffer,
    VertexArray,
    Program,
    Shader,
    Query,
    Sampler
};

/// The context must be current.
void deleteNow(const GLExtensions& functions, ObjectKind kind, GLuint name);

/// Queues an OpenGL object for the next flushDeletedGLObjects of its context. Safe on any thread and during exit.
/// Does nothing for the name 0, or if the context has closed.
OSG_EXPORT void deleteLater(unsigned contextID, ObjectKind kind, GLuint name);

/// The queue that deleteLater puts queries in.
GLObjectManager& queriesToDelete(unsigned contextID);

} // namespace osg::gl
