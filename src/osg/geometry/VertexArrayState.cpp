#include <osg/VertexArrayState>

#include "ArraySet.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

#include <algorithm>
#include <utility>

namespace osg
{
namespace
{

/// The number of components of each input, in the order in which they are stored. Byte colours have 4 bytes.
struct InterleavedLayout
{
    GLenum format;
    int texCoord, color, normal, position;
    bool byteColor = false;
};

constexpr InterleavedLayout interleavedLayouts[] = {{GL_V2F, 0, 0, 0, 2},
                                                    {GL_V3F, 0, 0, 0, 3},
                                                    {GL_C4UB_V2F, 0, 4, 0, 2, true},
                                                    {GL_C4UB_V3F, 0, 4, 0, 3, true},
                                                    {GL_C3F_V3F, 0, 3, 0, 3},
                                                    {GL_N3F_V3F, 0, 0, 3, 3},
                                                    {GL_C4F_N3F_V3F, 0, 4, 3, 3},
                                                    {GL_T2F_V3F, 2, 0, 0, 3},
                                                    {GL_T4F_V4F, 4, 0, 0, 4},
                                                    {GL_T2F_C4UB_V3F, 2, 4, 0, 3, true},
                                                    {GL_T2F_C3F_V3F, 2, 3, 0, 3},
                                                    {GL_T2F_N3F_V3F, 2, 0, 3, 3},
                                                    {GL_T2F_C4F_N3F_V3F, 2, 4, 3, 3},
                                                    {GL_T4F_C4F_N3F_V4F, 4, 4, 3, 4}};

geometry::InputMask inputsBetween(unsigned base, unsigned skipped, unsigned end)
{
    return skipped < end - base ? geometry::inputBit(end) - geometry::inputBit(base + skipped) : 0;
}

void bindAndUpload(const GLExtensions& gl, GLenum target, GLBufferObject* buffer)
{
    if (buffer && buffer->isDirty()) buffer->compileBuffer();
    gl.glBindBuffer(target, buffer ? buffer->getGLObjectID() : 0);
}

} // namespace

VertexArrayState::VertexArrayState(State* state) : _state(state) {}

VertexArrayState::~VertexArrayState() { release(); }

geometry::ArraySet& VertexArrayState::getArraySet()
{
    if (!_arrays) _arrays = new geometry::ArraySet(_state->getContextID());
    return *_arrays;
}

void VertexArrayState::release()
{
    if (_arrays && _arrays->pool) _arrays->pool->deleteLater(_vertexArrayObject);
    delete std::exchange(_arrays, nullptr);
    _vertexArrayObject = 0;
    _inputsToDisable = 0;
    geometry::forEachBit(std::exchange(_dispatchedInputs, 0), [&](unsigned input) {
        if (ArrayDispatch* dispatcher = dispatcherOf(input)) dispatcher->active = false;
    });
    resetBufferObjectPointers();
    dirty();
}

void VertexArrayState::generateVertexArrayObject()
{
    if (_vertexArrayObject || !_state->get<GLExtensions>()->isVAOSupported) return;
    release();
    getArraySet().pool = _state->get<geometry::VertexArrayPool>();
    _vertexArrayObject = _arrays->pool->create(*_state);
    _state->get<GLExtensions>()->glBindBuffer(GL_ARRAY_BUFFER, 0);
}

void VertexArrayState::deleteVertexArrayObject()
{
    if (!_vertexArrayObject) return;
    release();
    _state->get<geometry::VertexArrayPool>()->flush(*_state);
}

void VertexArrayState::bind(State& state)
{
    const GLExtensions& gl = *state.get<GLExtensions>();
    if (!_vertexArrayObject && !gl.isCompatibilityProfile) generateVertexArrayObject();
    if (state.getCurrentVertexArrayObject() == _vertexArrayObject) return;

    state.bindVertexArrayObject(_vertexArrayObject);
    // A buffer left bound by other drawing would turn the application's pointers into offsets.
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
    _currentVBO = nullptr;
}

void VertexArrayState::bindVertexBufferObject(GLBufferObject* buffer)
{
    bind(*_state);
    bindAndUpload(*_state->get<GLExtensions>(), GL_ARRAY_BUFFER, buffer);
    _currentVBO = buffer;
}

void VertexArrayState::bindElementBufferObject(GLBufferObject* buffer)
{
    bind(*_state);
    bindAndUpload(*_state->get<GLExtensions>(), GL_ELEMENT_ARRAY_BUFFER, buffer);
    _currentEBO = buffer;
}

void VertexArrayState::unbindVertexBufferObject()
{
    if (_currentVBO) bindVertexBufferObject(nullptr);
}

void VertexArrayState::unbindElementBufferObject()
{
    if (_currentEBO) bindElementBufferObject(nullptr);
}

void VertexArrayState::setInput(State& state, unsigned int input, const Array* array)
{
    if (input >= geometry::inputCount) return;
    if (!array || array->getNumElements() == 0) return disableInputs(state, geometry::inputBit(input));
    ArrayDispatch* dispatcher = dispatcherOf(input);
    if (!dispatcher) return placeInput(state, input, *array);
    bind(state);
    setArray(dispatcher, state, array);
    _dispatchedInputs |= geometry::inputBit(input);
    _inputsToDisable &= ~geometry::inputBit(input);
}

void VertexArrayState::setInput(State& state, unsigned int input, GLint size, GLenum type, GLsizei stride,
                                const GLvoid* pointer, bool normalized)
{
    if (input >= geometry::inputCount) return;
    ArrayDispatch* dispatcher = dispatcherOf(input);
    if (!dispatcher) return placeInput(state, input, size, type, stride, pointer, normalized);
    bind(state);
    setArray(dispatcher, state, size, type, stride, pointer, normalized);
    _dispatchedInputs |= geometry::inputBit(input);
    _inputsToDisable &= ~geometry::inputBit(input);
}

void VertexArrayState::disableInputs(State& state, unsigned long long inputs)
{
    if (inputs & _dispatchedInputs) bind(state);
    geometry::forEachBit(inputs & _dispatchedInputs, [&](unsigned input) { disable(dispatcherOf(input), state); });
    _dispatchedInputs &= ~inputs;
    removeInputs(state, inputs);
}

void VertexArrayState::placeInput(State& state, unsigned int input, const Array& array)
{
    bind(state);
    getArraySet().set(state, input, array, _isVertexBufferObjectSupported);
    _inputsToDisable &= ~geometry::inputBit(input);
}

void VertexArrayState::placeInput(State& state, unsigned int input, GLint size, GLenum type, GLsizei stride,
                                  const GLvoid* pointer, bool normalized)
{
    bind(state);
    const GLsizei step = stride ? stride : GLsizei(size * geometry::sizeOfComponent(type));
    getArraySet().set(state, input, {size, type, step, normalized, false, 0, pointer});
    _inputsToDisable &= ~geometry::inputBit(input);
}

void VertexArrayState::removeInputs(State& state, unsigned long long inputs)
{
    inputs &= _arrays ? _arrays->enabled() : 0;
    if (!inputs) return;
    bind(state);
    geometry::forEachBit(inputs, [&](unsigned input) { _arrays->disable(state, input); });
}

void VertexArrayState::setVertexArray(State& state, const Array* array)
{
    setInput(state, pipeline::VertexPosition, array);
}

void VertexArrayState::setNormalArray(State& state, const Array* array)
{
    setInput(state, pipeline::VertexNormal, array);
}

void VertexArrayState::setColorArray(State& state, const Array* array)
{
    setInput(state, pipeline::VertexColor, array);
}

void VertexArrayState::setSecondaryColorArray(State& state, const Array* array)
{
    setInput(state, pipeline::VertexSecondaryColor, array);
}

void VertexArrayState::setFogCoordArray(State& state, const Array* array)
{
    setInput(state, pipeline::VertexFogCoord, array);
}

void VertexArrayState::setTexCoordArray(State& state, unsigned int unit, const Array* array)
{
    if (array || unit < pipeline::maxTextureUnits) setInput(state, geometry::texCoordInput(unit), array);
}

void VertexArrayState::setVertexAttribArray(State& state, unsigned int index, const Array* array)
{
    setInput(state, geometry::genericInput(index), array);
}

void VertexArrayState::setVertexArray(State& state, GLint size, GLenum type, GLsizei stride, const GLvoid* pointer,
                                      GLboolean normalized)
{
    setInput(state, pipeline::VertexPosition, size, type, stride, pointer, normalized);
}

// Fixed function reads integer normals and colours as fractions, whatever the application says.
void VertexArrayState::setNormalArray(State& state, GLenum type, GLsizei stride, const GLvoid* pointer, GLboolean)
{
    setInput(state, pipeline::VertexNormal, 3, type, stride, pointer, true);
}

void VertexArrayState::setColorArray(State& state, GLint size, GLenum type, GLsizei stride, const GLvoid* pointer,
                                     GLboolean)
{
    setInput(state, pipeline::VertexColor, size, type, stride, pointer, true);
}

void VertexArrayState::setTexCoordArray(State& state, unsigned int unit, GLint size, GLenum type, GLsizei stride,
                                        const GLvoid* pointer, GLboolean normalized)
{
    setInput(state, geometry::texCoordInput(unit), size, type, stride, pointer, normalized);
}

void VertexArrayState::setInterleavedArrays(State& state, GLenum format, GLsizei stride, const GLvoid* pointer)
{
    const auto* layout = std::ranges::find(interleavedLayouts, format, &InterleavedLayout::format);
    if (layout == std::end(interleavedLayouts))
        return warnOnce("setInterleavedArrays is ignored: " + std::to_string(format) + " is not one of its formats.");

    const int colorBytes = layout->byteColor ? 4 : 4 * layout->color;
    if (stride == 0) stride = 4 * (layout->texCoord + layout->normal + layout->position) + colorBytes;

    disableInputs(state, ~geometry::InputMask(0));
    auto address = reinterpret_cast<std::uintptr_t>(pointer);
    const auto next = [&](unsigned input, int size, GLenum type) {
        if (size) setInput(state, input, size, type, stride, reinterpret_cast<const void*>(address), type != GL_FLOAT);
        address += size * geometry::sizeOfComponent(type);
    };
    next(pipeline::VertexTexCoord0, layout->texCoord, GL_FLOAT);
    next(pipeline::VertexColor, layout->color, layout->byteColor ? GL_UNSIGNED_BYTE : GL_FLOAT);
    next(pipeline::VertexNormal, layout->normal, GL_FLOAT);
    next(pipeline::VertexPosition, layout->position, GL_FLOAT);
}

void VertexArrayState::disableTexCoordArrayAboveAndIncluding(State& state, unsigned int unit)
{
    disableInputs(
        state, inputsBetween(pipeline::VertexTexCoord0, unit, pipeline::VertexTexCoord0 + pipeline::maxTextureUnits));
}

void VertexArrayState::disableVertexAttribArrayAboveAndIncluding(State& state, unsigned int index)
{
    disableInputs(state, inputsBetween(geometry::firstGenericInput, index, geometry::inputCount));
}

void VertexArrayState::lazyDisablingOfVertexAttributes()
{
    _inputsToDisable = _dispatchedInputs | (_arrays ? _arrays->enabled() : 0);
}

void VertexArrayState::applyDisablingOfVertexAttributes(State& state)
{
    disableInputs(state, std::exchange(_inputsToDisable, 0));
    // A Geometry leaves its own vertex array object bound, with its arrays enabled.
    if (state.getCurrentVertexArrayObject() != 0) bind(state);
}

} // namespace osg
