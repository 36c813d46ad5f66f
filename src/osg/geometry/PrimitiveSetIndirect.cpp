#include <osg/PrimitiveSetIndirect>

#include "ArraySet.h"
#include "IndexRange.h"
#include "osg/legacy/PrimitiveConversion.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

#include <cstring>

namespace osg
{
namespace geometry
{

/// The commands that a set draws, found in memory as OpenGL finds them in the buffer.
template<class Command> struct CommandRange
{
    template<class Array>
    CommandRange(const Array& array, unsigned first, GLsizei wantedStride, unsigned wanted)
        : data(array), start(std::size_t(first) * array.getElementSize()),
          stride(wantedStride > 0 ? wantedStride : array.getElementSize())
    {
        const std::size_t total = array.getTotalDataSize();
        if (stride == 0 || start + sizeof(Command) > total) return;
        size = unsigned((total - start - sizeof(Command)) / stride + 1);
        if (wanted > 0) size = std::min(size, wanted);
    }

    const char* address(unsigned i) const
    {
        return static_cast<const char*>(data.getDataPointer()) + start + i * stride;
    }

    template<class Visit> void forEach(Visit visit) const
    {
        for (unsigned i = 0; i < size; ++i)
        {
            Command command;
            std::memcpy(&command, address(i), sizeof(command));
            visit(command);
        }
    }

    const BufferData& data;
    std::size_t start, stride;
    unsigned size = 0;
};

} // namespace geometry

namespace
{

using geometry::CommandRange;

GLsizei asSize(unsigned count) { return GLsizei(std::min(count, geometry::unlimitedVertices)); }

/// Whether OpenGL can be left to read the commands.
template<class Command> bool canDrawIndirectly(State& state, GLenum mode, const CommandRange<Command>& commands)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    return gl.glDrawArraysIndirect && commands.data.getBufferObject() && commands.stride % 4 == 0 &&
           mode <= GL_PATCHES && (gl.isCompatibilityProfile || !legacy::isRemovedMode(mode)) &&
           !legacy::needsPasses(state, legacy::modeBit(mode));
}

/// Calls draw(offset, count) with the commands bound: once, or for each command if the context draws them singly.
template<class Command, class Draw>
void drawIndirectly(State& state, GLenum mode, const CommandRange<Command>& commands, Draw draw)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    state.unbindDrawIndirectBufferObject();
    GLBufferObject* buffer = commands.data.getOrCreateGLBufferObject(state.getContextID());
    buffer->update(commands.data);
    state.getCurrentVertexArrayState()->getArraySet().prepare(state, 0);
    if (commands.size == 0 || !state.prepareDraw(mode)) return;

    gl.glBindBuffer(GL_DRAW_INDIRECT_BUFFER, buffer->getGLObjectID());
    const std::size_t start = buffer->getOffset(commands.data.getBufferIndex()) + commands.start;
    const unsigned atOnce = gl.isMultiDrawIndirectSupported ? commands.size : 1;
    for (unsigned i = 0; i < commands.size; i += atOnce)
        draw(reinterpret_cast<const void*>(start + i * commands.stride), GLsizei(atOnce));
    gl.glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
}

template<class Command> bool drawsFromMemory(const Command& command)
{
    if (command.baseInstance != 0)
        warnOnce("The base instance of an indirect command is ignored, because it has to be drawn directly.");
    return command.instanceCount > 0;
}

template<class Default, class Array> Array* withBuffer(Array* commands)
{
    if (!commands) return new Default;
    if (!commands->getBufferObject()) commands->setBufferObject(new DrawIndirectBufferObject);
    return commands;
}

template<class Array> Array* copyOfCommands(Array* commands, const CopyOp& copyop)
{
    return copyop.getCopyFlags() & CopyOp::DEEP_COPY_PRIMITIVES ? clone(commands, copyop) : commands;
}

} // namespace

IndirectCommandDrawArrays::IndirectCommandDrawArrays() { setBufferObject(new DrawIndirectBufferObject); }

IndirectCommandDrawArrays::IndirectCommandDrawArrays(const IndirectCommandDrawArrays& other, const CopyOp& copyop)
    : BufferData(other, copyop)
{
    setBufferObject(new DrawIndirectBufferObject);
}

IndirectCommandDrawElements::IndirectCommandDrawElements() { setBufferObject(new DrawIndirectBufferObject); }

IndirectCommandDrawElements::IndirectCommandDrawElements(const IndirectCommandDrawElements& other, const CopyOp& copyop)
    : BufferData(other, copyop)
{
    setBufferObject(new DrawIndirectBufferObject);
}

struct DrawArraysIndirect::Commands : CommandRange<DrawArraysIndirectCommand>
{
    explicit Commands(const DrawArraysIndirect& set)
        : CommandRange(*set._indirectCommandArray, set._firstCommand, set._stride, set._count)
    {}

    template<class Functor> void sendTo(Functor& functor, GLenum mode) const
    {
        forEach([&](const auto& command) { functor.drawArrays(mode, asSize(command.first), asSize(command.count)); });
    }

    bool stayWithin(unsigned vertices) const
    {
        bool within = true;
        forEach([&](const auto& command) { within &= std::uint64_t(command.first) + command.count <= vertices; });
        return within;
    }
};

DrawArraysIndirect::DrawArraysIndirect(GLenum mode, unsigned int firstCommand, GLsizei stride)
    : PrimitiveSet(DrawArraysIndirectPrimitiveType, mode), _firstCommand(firstCommand), _stride(stride),
      _indirectCommandArray(new DefaultIndirectCommandDrawArrays)
{}

DrawArraysIndirect::DrawArraysIndirect(const DrawArraysIndirect& other, const CopyOp& copyop)
    : PrimitiveSet(other, copyop), _firstCommand(other._firstCommand), _stride(other._stride), _count(other._count),
      _indirectCommandArray(copyOfCommands(other._indirectCommandArray.get(), copyop))
{}

void DrawArraysIndirect::setIndirectCommandArray(IndirectCommandDrawArrays* commands)
{
    _indirectCommandArray = withBuffer<DefaultIndirectCommandDrawArrays>(commands);
}

void DrawArraysIndirect::draw(State& state, bool) const
{
    const Commands commands(*this);
    VertexArrayState& arrays = *state.getCurrentVertexArrayState();
    arrays.bind(state);
    // Direct calls check and report what goes beyond the arrays.
    if (!canDrawIndirectly(state, _mode, commands) || !commands.stayWithin(arrays.getArraySet().vertexLimit(state)))
        return commands.forEach([&](const auto& command) {
            if (drawsFromMemory(command))
                state.glDrawArraysInstanced(_mode, asSize(command.first), asSize(command.count),
                                            asSize(command.instanceCount));
        });

    const GLExtensions& gl = *state.get<GLExtensions>();
    drawIndirectly(state, _mode, commands, [&](const void* offset, GLsizei count) {
        count > 1 ? gl.glMultiDrawArraysIndirect(_mode, offset, count, GLsizei(commands.stride))
                  : gl.glDrawArraysIndirect(_mode, offset);
    });
}

void DrawArraysIndirect::accept(PrimitiveFunctor& functor) const { Commands(*this).sendTo(functor, _mode); }
void DrawArraysIndirect::accept(PrimitiveIndexFunctor& functor) const { Commands(*this).sendTo(functor, _mode); }

unsigned int DrawArraysIndirect::getNumIndices() const
{
    unsigned sum = 0;
    Commands(*this).forEach([&](const auto& command) { sum += command.count; });
    return sum;
}

unsigned int DrawArraysIndirect::index(unsigned int position) const
{
    unsigned found = 0;
    std::uint64_t start = 0;
    Commands(*this).forEach([&](const auto& command) {
        if (position >= start) found = command.first + unsigned(position - start);
        start += command.count;
    });
    return found;
}

void DrawArraysIndirect::offsetIndices(int offset)
{
    const Commands commands(*this);
    for (unsigned i = 0; i < commands.size; ++i)
        _indirectCommandArray->first(
            unsigned((commands.start + i * commands.stride) / _indirectCommandArray->getElementSize())) += offset;
    _indirectCommandArray->dirty();
    dirty();
}

unsigned int DrawArraysIndirect::getNumPrimitives() const
{
    return geometry::countPrimitives(_mode, getNumIndices(), Commands(*this).size);
}

void DrawArraysIndirect::resizeGLObjectBuffers(unsigned int maxSize)
{
    PrimitiveSet::resizeGLObjectBuffers(maxSize);
    _indirectCommandArray->resizeGLObjectBuffers(maxSize);
}

void DrawArraysIndirect::releaseGLObjects(State* state) const
{
    PrimitiveSet::releaseGLObjects(state);
    _indirectCommandArray->releaseGLObjects(state);
}

struct DrawElementsIndirect::Commands : CommandRange<DrawElementsIndirectCommand>
{
    explicit Commands(const DrawElementsIndirect& owner)
        : CommandRange(*owner._indirectCommandArray, owner._firstCommand, owner._stride, owner._count), set(owner)
    {}

    GLsizei numIndicesOf(const DrawElementsIndirectCommand& command) const
    {
        return geometry::countWithin(command.firstIndex, asSize(command.count), set.getNumIndices());
    }

    /// Calls visit(command, vertices) with the numbers of the vertices that each command draws.
    template<class Visit> void forEachRun(Visit visit) const
    {
        std::vector<GLuint> vertices;
        forEach([&](const auto& command) {
            vertices.resize(numIndicesOf(command));
            for (unsigned i = 0; i < vertices.size(); ++i)
                vertices[i] = set.index(command.firstIndex + i) + command.baseVertex;
            if (!vertices.empty()) visit(command, vertices);
        });
    }

    template<class Functor> void sendTo(Functor& functor) const
    {
        forEachRun([&](const auto&, const auto& run) {
            functor.drawElements(set.getMode(), GLsizei(run.size()), run.data());
        });
    }

    bool stayWithinIndices() const
    {
        bool within = true;
        forEach([&](const auto& command) { within &= unsigned(numIndicesOf(command)) == command.count; });
        return within;
    }

    /// Commands count from the start of the element buffer, so the indices have to be there.
    bool bindIndices(State& state) const
    {
        GLBufferObject* buffer =
            set.getElementBufferObject() ? set.getOrCreateGLBufferObject(state.getContextID()) : nullptr;
        if (!buffer) return false;
        state.bindElementBufferObject(buffer);
        buffer->update(set);
        return buffer->getOffset(set.getBufferIndex()) == 0;
    }

    const DrawElementsIndirect& set;
};

DrawElementsIndirect::DrawElementsIndirect(Type type, GLenum mode, unsigned int firstCommand, GLsizei stride)
    : DrawElements(type, mode), _firstCommand(firstCommand), _stride(stride),
      _indirectCommandArray(new DefaultIndirectCommandDrawElements)
{
    setBufferObject(new ElementBufferObject);
}

DrawElementsIndirect::DrawElementsIndirect(const DrawElementsIndirect& other, const CopyOp& copyop)
    : DrawElements(other, copyop), _firstCommand(other._firstCommand), _stride(other._stride), _count(other._count),
      _indirectCommandArray(copyOfCommands(other._indirectCommandArray.get(), copyop))
{
    setBufferObject(new ElementBufferObject);
}

DrawElementsIndirect::~DrawElementsIndirect() = default;
DrawElementsIndirectUByte::~DrawElementsIndirectUByte() = default;
DrawElementsIndirectUShort::~DrawElementsIndirectUShort() = default;
DrawElementsIndirectUInt::~DrawElementsIndirectUInt() = default;
MultiDrawElementsIndirectUByte::~MultiDrawElementsIndirectUByte() = default;
MultiDrawElementsIndirectUShort::~MultiDrawElementsIndirectUShort() = default;
MultiDrawElementsIndirectUInt::~MultiDrawElementsIndirectUInt() = default;

void DrawElementsIndirect::setIndirectCommandArray(IndirectCommandDrawElements* commands)
{
    _indirectCommandArray = withBuffer<DefaultIndirectCommandDrawElements>(commands);
}

void DrawElementsIndirect::drawCommands(State& state, GLenum indexType) const
{
    const Commands commands(*this);
    state.getCurrentVertexArrayState()->bind(state);
    if (!canDrawIndirectly(state, _mode, commands) || !commands.stayWithinIndices() || !commands.bindIndices(state))
    {
        state.unbindElementBufferObject();
        return commands.forEachRun([&](const auto& command, const auto& run) {
            if (drawsFromMemory(command))
                state.glDrawElementsInstanced(_mode, GLsizei(run.size()), GL_UNSIGNED_INT, run.data(),
                                              asSize(command.instanceCount));
        });
    }
    const GLExtensions& gl = *state.get<GLExtensions>();
    drawIndirectly(state, _mode, commands, [&](const void* offset, GLsizei count) {
        count > 1 ? gl.glMultiDrawElementsIndirect(_mode, indexType, offset, count, GLsizei(commands.stride))
                  : gl.glDrawElementsIndirect(_mode, indexType, offset);
    });
}

void DrawElementsIndirect::accept(PrimitiveFunctor& functor) const { Commands(*this).sendTo(functor); }
void DrawElementsIndirect::accept(PrimitiveIndexFunctor& functor) const { Commands(*this).sendTo(functor); }

unsigned int DrawElementsIndirect::getNumPrimitives() const
{
    const Commands commands(*this);
    unsigned indices = 0;
    commands.forEach([&](const auto& command) { indices += commands.numIndicesOf(command); });
    return geometry::countPrimitives(_mode, indices, commands.size);
}

void DrawElementsIndirect::resizeGLObjectBuffers(unsigned int maxSize)
{
    DrawElements::resizeGLObjectBuffers(maxSize);
    _indirectCommandArray->resizeGLObjectBuffers(maxSize);
}

void DrawElementsIndirect::releaseGLObjects(State* state) const
{
    DrawElements::releaseGLObjects(state);
    _indirectCommandArray->releaseGLObjects(state);
}

} // namespace osg
