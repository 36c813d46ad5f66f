#include "ArraySet.h"

#include "IndexRange.h"

#include <osg/State>

namespace osg::geometry
{
namespace
{

bool allowsClientPointers(State& state)
{
    return state.get<GLExtensions>()->isCompatibilityProfile && state.getCurrentVertexArrayObject() == 0;
}

class ArrayBindingKeeper
{
public:
    explicit ArrayBindingKeeper(State& state) : _gl(*state.get<GLExtensions>()) {}
    ~ArrayBindingKeeper() { _gl.glBindBuffer(GL_ARRAY_BUFFER, buffer); }
    ArrayBindingKeeper(const ArrayBindingKeeper&) = delete;
    ArrayBindingKeeper& operator=(const ArrayBindingKeeper&) = delete;

    const GLuint buffer = boundBuffer(GL_ARRAY_BUFFER_BINDING);

private:
    const GLExtensions& _gl;
};

} // namespace

GLuint boundBuffer(GLenum binding)
{
    GLint name = 0;
    glGetIntegerv(binding, &name);
    return GLuint(name);
}

ArraySet::~ArraySet()
{
    for (const Source& source : _sources) BufferObject::deleteBufferObject(_contextID, source.stream);
    BufferObject::deleteBufferObject(_contextID, _elementStream);
}

void ArraySet::set(State& state, unsigned input, const Array& array, bool useBufferObject)
{
    const ArrayBindingKeeper keeper(state);
    InputFormat format = formatOf(input, array);
    if (needsConversion(input, array))
    {
        _converted.clear();
        format = appendElements(input, array, array.getNumElements(), _converted);
        format.buffer = stream(state, input, _converted.data(), _converted.size());
    }
    else if (GLBufferObject* buffer = useBufferObject ? uploadToOwnBuffer(array, _contextID) : nullptr)
    {
        format.buffer = buffer->getGLObjectID();
        format.pointer = reinterpret_cast<const void*>(buffer->getOffset(array.getBufferIndex()));
    }
    else if (allowsClientPointers(state))
        format.pointer = array.getDataPointer();
    else
        format.buffer = stream(state, input, array.getDataPointer(), array.getTotalDataSize());
    place(state, input, format, array.getNumElements());
}

void ArraySet::set(State& state, unsigned input, InputFormat format)
{
    const ArrayBindingKeeper keeper(state);
    format.buffer = keeper.buffer;
    if (format.buffer || format.pointer)
        place(state, input, format, unlimitedVertices);
    else
        disable(state, input);
}

void ArraySet::place(State& state, unsigned input, const InputFormat& format, unsigned count)
{
    followPipeline(state);
    _sources[input].format = format;
    _sources[input].count = count;
    _enabled |= inputBit(input);
    _copiedAtDraw &= ~inputBit(input);
    if (format.buffer || allowsClientPointers(state))
        enableInput(state, input, format, *_layout);
    else
        _copiedAtDraw |= inputBit(input);
}

void ArraySet::disable(State& state, unsigned input)
{
    if (!(_enabled & inputBit(input))) return;
    _enabled &= ~inputBit(input);
    _copiedAtDraw &= ~inputBit(input);
    disableInput(state, input, *_layout);

    // A slot and a generic attribute can have the same location, and the one that remains has it now.
    const unsigned location = locationIn(*_layout, input);
    const unsigned rival = isGeneric(input) ? _layout->slotAt(location) : firstGenericInput + location;
    if (_layout->conventional || rival >= inputCount || isGeneric(rival) == isGeneric(input) ||
        !(_enabled & ~_copiedAtDraw & inputBit(rival)))
        return;
    const ArrayBindingKeeper keeper(state);
    enableInput(state, rival, _sources[rival].format, *_layout);
}

void ArraySet::followPipeline(State& state)
{
    if (_layout == &pipeline::currentLayout(state)) return;
    forEachBit(_enabled, [&](unsigned input) { disableInput(state, input, *_layout); });
    _layout = &pipeline::currentLayout(state);
    forEachBit(_enabled & ~_copiedAtDraw,
               [&](unsigned input) { enableInput(state, input, _sources[input].format, *_layout); });
}

GLuint ArraySet::stream(State& state, unsigned input, const void* data, std::size_t size)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    GLuint& buffer = _sources[input].stream;
    if (!buffer) gl.glGenBuffers(1, &buffer);
    gl.glBindBuffer(GL_ARRAY_BUFFER, buffer);
    gl.glBufferData(GL_ARRAY_BUFFER, GLsizeiptr(size), data, GL_STREAM_DRAW);
    return buffer;
}

unsigned ArraySet::vertexLimit(const State& state) const
{
    unsigned limit = unlimitedVertices;
    forEachBit(_enabled, [&](unsigned input) {
        if (divisorOf(state, input) == 0) limit = std::min(limit, _sources[input].count);
    });
    return limit;
}

void ArraySet::prepare(State& state, unsigned verticesUsed)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (gl.glVertexAttribDivisor)
        forEachBit(_enabled >> firstGenericInput, [&](unsigned index) {
            gl.glVertexAttribDivisor(index, divisorOf(state, firstGenericInput + index));
        });
    if (!_copiedAtDraw && _layout == &pipeline::currentLayout(state)) return;

    const ArrayBindingKeeper keeper(state);
    followPipeline(state);
    forEachBit(verticesUsed ? _copiedAtDraw : 0, [&](unsigned input) {
        InputFormat format = _sources[input].format;
        const std::size_t size =
            std::size_t(verticesUsed - 1) * format.stride + format.size * sizeOfComponent(format.type);
        format.buffer = stream(state, input, format.pointer, size);
        format.pointer = nullptr;
        enableInput(state, input, format, *_layout);
    });
}

void ArraySet::draw(State& state, DrawPlanner& plan)
{
    if (plan.calls.empty()) return;
    prepare(state, plan.verticesUsed);

    const GLuint elements = plan.hasIndices() ? boundBuffer(GL_ELEMENT_ARRAY_BUFFER_BINDING) : 0;
    const GLenum indexType = plan.hasIndices() ? plan.uploadIndices(_elementStream, GL_STREAM_DRAW) : 0;
    for (const DrawCall& call : plan.calls) issue(state, call, indexType);
    if (plan.hasIndices()) state.get<GLExtensions>()->glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, elements);
}

void ArraySet::drawInPasses(State& state, const DrawPlanner& plan)
{
    if (plan.calls.empty()) return;
    prepare(state, plan.verticesUsed);

    std::vector<BoundInput> inputs;
    forEachBit(_enabled, [&](unsigned input) {
        InputFormat& format = inputs.emplace_back(BoundInput{input, _sources[input].format}).format;
        if (!(_copiedAtDraw & inputBit(input))) return;
        format.buffer = _sources[input].stream;
        format.pointer = nullptr;
    });
    const ArrayBindingKeeper keeper(state);
    _passes.reset(state, plan, std::move(inputs));
    _passes.draw(state, [](unsigned) {});
}

} // namespace osg::geometry
