// The part of VertexArrayState that lets an application take over one vertex input.
#include <osg/VertexArrayState>

#include "ArraySet.h"

#include <osg/State>

#include <algorithm>

namespace osg
{

/// Does what VertexArrayState does for an input that has no dispatcher.
struct VertexArrayState::InputDispatch final : ArrayDispatch
{
    InputDispatch(VertexArrayState& arrays, unsigned number) : owner(arrays), input(number) {}

    const char* className() const override { return "InputDispatch"; }
    bool isVertexAttribDispatch() const override
    {
        return geometry::isGeneric(input) || !owner._state->getUseConventionalArrays();
    }

    void dispatch(State& state, const Array* data) override { owner.placeInput(state, input, *data); }
    void dispatch(State& state, const Array* data, const GLBufferObject*) override { dispatch(state, data); }
    void dispatch(State& state, GLint size, GLenum type, GLsizei stride, const GLvoid* pointer,
                  GLboolean normalized) override
    {
        owner.placeInput(state, input, size, type, stride, pointer, normalized);
    }
    void enable_and_dispatch(State& state, const Array* data) override { dispatch(state, data); }
    void enable_and_dispatch(State& state, const Array* data, const GLBufferObject*) override { dispatch(state, data); }
    void enable_and_dispatch(State& state, GLint size, GLenum type, GLsizei stride, const GLvoid* pointer,
                             GLboolean normalized) override
    {
        dispatch(state, size, type, stride, pointer, normalized);
    }
    void disable(State& state) override { owner.removeInputs(state, geometry::inputBit(input)); }

    VertexArrayState& owner;
    unsigned input;
};

VertexArrayState::ArrayDispatch* VertexArrayState::dispatcherOf(unsigned int input) const
{
    const auto at = [](const ArrayDispatchList& list, unsigned i) { return i < list.size() ? list[i].get() : nullptr; };
    switch (input)
    {
    case pipeline::VertexPosition: return _vertexArray.get();
    case pipeline::VertexNormal: return _normalArray.get();
    case pipeline::VertexColor: return _colorArray.get();
    case pipeline::VertexSecondaryColor: return _secondaryColorArray.get();
    case pipeline::VertexFogCoord: return _fogCoordArray.get();
    default:
        return geometry::isGeneric(input) ? at(_vertexAttribArrays, geometry::locationOf(input))
                                          : at(_texCoordArrays, input - pipeline::VertexTexCoord0);
    }
}

bool VertexArrayState::correctArrayDispatchAssigned(const ArrayDispatch* dispatcher) { return dispatcher; }

void VertexArrayState::assignDispatcher(ref_ptr<ArrayDispatch>& dispatcher, unsigned int input)
{
    if (!dispatcher) dispatcher = new InputDispatch(*this, input);
}

void VertexArrayState::assignVertexArrayDispatcher() { assignDispatcher(_vertexArray, pipeline::VertexPosition); }
void VertexArrayState::assignNormalArrayDispatcher() { assignDispatcher(_normalArray, pipeline::VertexNormal); }
void VertexArrayState::assignColorArrayDispatcher() { assignDispatcher(_colorArray, pipeline::VertexColor); }
void VertexArrayState::assignFogCoordArrayDispatcher() { assignDispatcher(_fogCoordArray, pipeline::VertexFogCoord); }

void VertexArrayState::assignSecondaryColorArrayDispatcher()
{
    assignDispatcher(_secondaryColorArray, pipeline::VertexSecondaryColor);
}

void VertexArrayState::assignTexCoordArrayDispatcher(unsigned int numUnits)
{
    _texCoordArrays.resize(std::clamp<std::size_t>(
        numUnits, std::min<std::size_t>(_texCoordArrays.size(), pipeline::maxTextureUnits), pipeline::maxTextureUnits));
    for (unsigned unit = 0; unit < _texCoordArrays.size(); ++unit)
        assignDispatcher(_texCoordArrays[unit], geometry::texCoordInput(unit));
}

void VertexArrayState::assignVertexAttribArrayDispatcher(unsigned int numUnits)
{
    constexpr std::size_t most = geometry::inputCount - geometry::firstGenericInput;
    _vertexAttribArrays.resize(std::clamp<std::size_t>(numUnits, std::min(_vertexAttribArrays.size(), most), most));
    for (unsigned index = 0; index < _vertexAttribArrays.size(); ++index)
        assignDispatcher(_vertexAttribArrays[index], geometry::genericInput(index));
}

void VertexArrayState::assignAllDispatchers()
{
    assignVertexArrayDispatcher();
    assignNormalArrayDispatcher();
    assignColorArrayDispatcher();
    assignSecondaryColorArrayDispatcher();
    assignFogCoordArrayDispatcher();
    assignTexCoordArrayDispatcher(pipeline::maxTextureUnits);
    assignVertexAttribArrayDispatcher(16);
}

void VertexArrayState::setArray(ArrayDispatch* dispatcher, State& state, const Array* array)
{
    if (!dispatcher) return;
    if (!array || array->getNumElements() == 0) return disable(dispatcher, state);

    const bool wasActive = std::exchange(dispatcher->active, true);
    const GLBufferObject* buffer = nullptr;
    if (!dynamic_cast<InputDispatch*>(dispatcher))
    {
        // An application's dispatcher makes the OpenGL call itself, and counts on the binding.
        GLBufferObject* own =
            _isVertexBufferObjectSupported ? array->getOrCreateGLBufferObject(state.getContextID()) : nullptr;
        bindVertexBufferObject(own);
        buffer = own;
    }
    if (buffer)
        wasActive ? dispatcher->dispatch(state, array, buffer) : dispatcher->enable_and_dispatch(state, array, buffer);
    else
        wasActive ? dispatcher->dispatch(state, array) : dispatcher->enable_and_dispatch(state, array);
    dispatcher->array = array;
    dispatcher->modifiedCount = array->getModifiedCount();
}

void VertexArrayState::setArray(ArrayDispatch* dispatcher, State& state, GLint size, GLenum type, GLsizei stride,
                                const GLvoid* pointer, GLboolean normalized)
{
    if (!dispatcher) return;
    dispatcher->array = nullptr;
    if (std::exchange(dispatcher->active, true))
        dispatcher->dispatch(state, size, type, stride, pointer, normalized);
    else
        dispatcher->enable_and_dispatch(state, size, type, stride, pointer, normalized);
}

void VertexArrayState::disable(ArrayDispatch* dispatcher, State& state)
{
    if (!dispatcher) return;
    dispatcher->disable(state);
    dispatcher->array = nullptr;
    dispatcher->modifiedCount = ~0u;
    dispatcher->active = false;
}

} // namespace osg
