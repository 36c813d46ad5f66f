#include <osg/State>

#include "ArraySet.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/pipeline/Pipeline.h"
#include "osg/util/WarnOnce.h"

namespace osg
{
namespace
{

geometry::ArraySet& bindCurrentArrays(State& state)
{
    state.getCurrentVertexArrayState()->bind(state);
    return state.getCurrentVertexArrayState()->getArraySet();
}

/// `show` makes the draw call on the planner that it is given.
template<class Show> void planAndDraw(State& state, GLenum mode, GLsizei instances, Show show)
{
    geometry::ArraySet& arrays = bindCurrentArrays(state);
    const bool inPasses = legacy::needsPasses(state, legacy::modeBit(mode));
    const geometry::QuadStyle style = inPasses ? geometry::QuadStyle::Native : geometry::quadStyleFor(state);
    auto& planner = geometry::DrawPlanner::start(state, style, arrays.vertexLimit(state));
    planner.instances = instances;
    show(planner);
    if (planner.droppedSome)
        warnOnce("A draw call through osg::State has an unknown mode or goes beyond its vertex arrays. Those "
                 "primitives are left out.");
    if (inPasses)
        arrays.drawInPasses(state, planner);
    else
        arrays.draw(state, planner);
    state.getPipeline().keepApplicationCodeCurrent();
}

/// Where the application keeps this range of an element buffer, or null if that is not known.
const void* findInMemory(GLBufferObject* buffer, std::size_t offset, std::size_t size)
{
    const BufferObject* owner = buffer ? buffer->getBufferObject() : nullptr;
    for (unsigned i = 0; owner && i < owner->getNumBufferData(); ++i)
    {
        const BufferData* data = owner->getBufferData(i);
        const auto start = std::size_t(buffer->getOffset(i));
        if (data && offset >= start && offset + size <= start + data->getTotalDataSize())
            return static_cast<const char*>(data->getDataPointer()) + (offset - start);
    }
    return nullptr;
}

/// For indices that only OpenGL has, and that can be neither checked nor converted.
void drawFromElementBuffer(State& state, GLenum mode, GLsizei count, GLenum type, const void* offset, GLsizei instances)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (legacy::isRemovedMode(mode) && !gl.isCompatibilityProfile)
        return warnOnce("Quads and polygons whose indices are only in an OpenGL buffer need a compatibility context.");
    if (legacy::needsPasses(state, legacy::modeBit(mode)))
        warnOnce("With indices that are only in an OpenGL buffer, this context cannot give lines and polygons their "
                 "width, stipple or PolygonMode.");
    bindCurrentArrays(state).prepare(state, 0);
    if (!state.prepareDraw(mode)) return;
    if (instances > 0 && gl.glDrawElementsInstanced)
        gl.glDrawElementsInstanced(mode, count, type, offset, instances);
    else
        ::glDrawElements(mode, count, type, offset);
}

} // namespace

void State::bindVertexArrayObject(GLuint vao)
{
    if (vao == _currentVAO) return;
    get<GLExtensions>()->glBindVertexArray(vao);
    _currentVAO = vao;
}

void State::setInterleavedArrays(GLenum format, GLsizei stride, const GLvoid* pointer)
{
    _vas->setInterleavedArrays(*this, format, stride, pointer);
}

void State::glDrawArrays(GLenum mode, GLint first, GLsizei count) { glDrawArraysInstanced(mode, first, count, 0); }

void State::drawQuads(GLint first, GLsizei count, GLsizei instances)
{
    glDrawArraysInstanced(GL_QUADS, first, count, instances);
}

void State::glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    planAndDraw(*this, mode, instances,
                [&](geometry::DrawPlanner& planner) { planner.drawArrays(mode, first, count); });
}

void State::glDrawElements(GLenum mode, GLsizei count, GLenum type, const GLvoid* indices)
{
    glDrawElementsInstanced(mode, count, type, indices, 0);
}

void State::glDrawElementsInstanced(GLenum mode, GLsizei count, GLenum type, const GLvoid* indices, GLsizei instances)
{
    if (count <= 0) return;
    _vas->bind(*this);
    const void* memory = indices;
    if (geometry::boundBuffer(GL_ELEMENT_ARRAY_BUFFER_BINDING))
    {
        const std::size_t size = std::size_t(count) * geometry::sizeOfComponent(type);
        memory = findInMemory(_vas->getCurrentElementBufferObject(), reinterpret_cast<std::size_t>(indices), size);
        if (!memory) return drawFromElementBuffer(*this, mode, count, type, indices, instances);
    }
    planAndDraw(*this, mode, instances, [&](geometry::DrawPlanner& planner) {
        if (type == GL_UNSIGNED_BYTE)
            planner.drawElements(mode, count, static_cast<const GLubyte*>(memory));
        else if (type == GL_UNSIGNED_SHORT)
            planner.drawElements(mode, count, static_cast<const GLushort*>(memory));
        else if (type == GL_UNSIGNED_INT)
            planner.drawElements(mode, count, static_cast<const GLuint*>(memory));
        else
            warnOnce("State::glDrawElements is ignored: " + std::to_string(type) + " is not a type of index.");
    });
}

} // namespace osg
