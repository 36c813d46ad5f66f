#include "osg/gl/DeferredDelete.h"

#include <osg/ContextData>
#include <osg/GLExtensions>

namespace osg::gl
{

void deleteNow(const GLExtensions& functions, ObjectKind kind, GLuint name)
{
    switch (kind)
    {
    case ObjectKind::Buffer: return functions.glDeleteBuffers(1, &name);
    case ObjectKind::Framebuffer: return functions.glDeleteFramebuffers(1, &name);
    case ObjectKind::Renderbuffer: return functions.glDeleteRenderbuffers(1, &name);
    case ObjectKind::VertexArray: return functions.glDeleteVertexArrays(1, &name);
    case ObjectKind::Program: return functions.glDeleteProgram(name);
    case ObjectKind::Shader: return functions.glDeleteShader(name);
    case ObjectKind::Query: return functions.glDeleteQueries(1, &name);
    case ObjectKind::Sampler: return functions.glDeleteSamplers(1, &name);
    }
}

namespace
{

template<ObjectKind kind> struct DeletionQueue : GLObjectManager
{
    explicit DeletionQueue(unsigned contextID) : GLObjectManager("DeletionQueue", contextID) {}

    void deleteGLObject(GLuint name) override
    {
        const GLExtensions* functions = GLExtensions::Get(_contextID, true);
        if (functions->glVersion > 0.0f) deleteNow(*functions, kind, name);
    }
};

template<ObjectKind... kinds> void enqueue(ContextData& data, ObjectKind kind, GLuint name)
{
    ((kind == kinds ? data.get<DeletionQueue<kinds>>()->scheduleGLObjectForDeletion(name) : void()), ...);
}

} // namespace

void deleteLater(unsigned contextID, ObjectKind kind, GLuint name)
{
    // A context that the application made itself shows only by its functions having been loaded.
    const ref_ptr<ContextData> data =
        GLExtensions::Get(contextID, false) ? getOrCreateContextData(contextID) : getContextData(contextID);
    if (name == 0 || !data) return;

    using enum ObjectKind;
    enqueue<Buffer, Framebuffer, Renderbuffer, VertexArray, Program, Shader, Query, Sampler>(*data, kind, name);
}

GLObjectManager& queriesToDelete(unsigned contextID) { return *get<DeletionQueue<ObjectKind::Query>>(contextID); }

} // namespace osg::gl
