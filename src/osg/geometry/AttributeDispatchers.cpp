#include <osg/AttributeDispatchers>

#include "VertexInputs.h"

namespace osg
{
namespace
{

struct ElementSender : AttributeDispatch
{
    void operator()(unsigned int index) override { geometry::sendCurrentValue(*state, input, *array, index); }

    State* state = nullptr;
    unsigned input = 0;
    const Array* array = nullptr;
};

} // namespace

AttributeDispatchers::AttributeDispatchers() = default;

AttributeDispatchers::~AttributeDispatchers() = default;

AttributeDispatch* AttributeDispatchers::dispatcherFor(unsigned int input, const Array* array)
{
    if (!array || !_state || input >= geometry::inputCount) return nullptr;
    _dispatchers.resize(geometry::inputCount);
    if (!_dispatchers[input]) _dispatchers[input] = new ElementSender;

    auto* sender = static_cast<ElementSender*>(_dispatchers[input].get());
    sender->state = _state;
    sender->input = input;
    sender->array = array;
    return sender;
}

AttributeDispatch* AttributeDispatchers::normalDispatcher(Array* array)
{
    return dispatcherFor(pipeline::VertexNormal, array);
}

AttributeDispatch* AttributeDispatchers::colorDispatcher(Array* array)
{
    return dispatcherFor(pipeline::VertexColor, array);
}

AttributeDispatch* AttributeDispatchers::secondaryColorDispatcher(Array* array)
{
    return dispatcherFor(pipeline::VertexSecondaryColor, array);
}

AttributeDispatch* AttributeDispatchers::fogCoordDispatcher(Array* array)
{
    return dispatcherFor(pipeline::VertexFogCoord, array);
}

AttributeDispatch* AttributeDispatchers::vertexAttribDispatcher(unsigned int index, Array* array)
{
    return dispatcherFor(geometry::genericInput(index), array);
}

void AttributeDispatchers::activate(const Array* array, AttributeDispatch* dispatcher)
{
    if (!dispatcher) return;
    if (array->getBinding() == Array::BIND_OVERALL)
        (*dispatcher)(0);
    else if (array->getBinding() == Array::BIND_PER_PRIMITIVE_SET)
        _activeDispatchList.push_back(dispatcher);
}

void AttributeDispatchers::dispatch(unsigned int index)
{
    for (AttributeDispatch* dispatcher : _activeDispatchList) (*dispatcher)(index);
}

} // namespace osg
