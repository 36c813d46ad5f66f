#include <osg/Geometry>

#include "ApplicationScope.h"
#include "DrawCache.h"
#include "osg/util/WarnOnce.h"

#include <osg/State>

namespace osg
{
namespace
{

geometry::DrawCache& cacheIn(ref_ptr<Referenced>& place, unsigned contextID)
{
    if (!place) place = new geometry::DrawCache(contextID);
    return static_cast<geometry::DrawCache&>(*place);
}

void giveArrayToState(State& state, unsigned input, const Array& array)
{
    if (geometry::isGeneric(input)) return state.setVertexAttribPointer(geometry::locationOf(input), &array);
    switch (input)
    {
    case pipeline::VertexPosition: return state.setVertexPointer(&array);
    case pipeline::VertexNormal: return state.setNormalPointer(&array);
    case pipeline::VertexColor: return state.setColorPointer(&array);
    case pipeline::VertexSecondaryColor: return state.setSecondaryColorPointer(&array);
    case pipeline::VertexFogCoord: return state.setFogCoordPointer(&array);
    default: return state.setTexCoordPointer(input - pipeline::VertexTexCoord0, &array);
    }
}

} // namespace

void Geometry::dirtyGLObjects()
{
    Drawable::dirtyGLObjects();
    for (unsigned i = 0; i < _drawCaches.size(); ++i)
        if (_drawCaches[i]) cacheIn(_drawCaches[i], i).invalidate();

    // Applications that think of display lists edit arrays without calling their dirty().
    if (_useVertexBufferObjects) return;
    forEachArray(*this, [](ref_ptr<Array>& array) {
        if (BufferObject* buffer = array->getBufferObject()) buffer->dirtyAllData();
    });
}

void Geometry::resizeGLObjectBuffers(unsigned int maxSize)
{
    Drawable::resizeGLObjectBuffers(maxSize);
    forEachArray(*this, [maxSize](ref_ptr<Array>& array) { array->resizeGLObjectBuffers(maxSize); });
    for (const ref_ptr<PrimitiveSet>& set : _primitives) osg::resizeGLObjectBuffers(set, maxSize);
}

void Geometry::releaseGLObjects(State* state) const
{
    Drawable::releaseGLObjects(state);
    for (unsigned i = 0; i < _drawCaches.size(); ++i)
        if (!state || state->getContextID() == i) _drawCaches[i] = nullptr;
    forEachArray(*this, [state](const ref_ptr<Array>& array) { array->releaseGLObjects(state); });
    for (const ref_ptr<PrimitiveSet>& set : _primitives) osg::releaseGLObjects(set, state);
}

void Geometry::compileGLObjects(RenderInfo& renderInfo) const
{
    State& state = *renderInfo.getState();
    if (_containsDeprecatedData || geometry::isReadForEveryDraw(*this) || state.packGeometry(*this)) return;
    cacheIn(_drawCaches[state.getContextID()], state.getContextID()).update(state, *this);
}

void Geometry::drawImplementation(RenderInfo& renderInfo) const
{
    if (_containsDeprecatedData)
        return warnOnce(
            geometry::describe(*this) +
            " is not drawn, because it has per-primitive bindings or index arrays: call fixDeprecatedData().");

    State& state = *renderInfo.getState();
    const unsigned contextID = state.getContextID();
    if (state.get<GLExtensions>()->isVAOSupported && cacheIn(_drawCaches[contextID], contextID).draw(state, *this))
    {
        if (geometry::ApplicationScope::isOpen()) geometry::ApplicationScope::resume(state);
        return;
    }
    const geometry::ApplicationScope scope(state);
    drawVertexArraysImplementation(renderInfo);
    drawPrimitivesImplementation(renderInfo);
}

void Geometry::drawVertexArraysImplementation(RenderInfo& renderInfo) const
{
    State& state = *renderInfo.getState();
    VertexArrayState& arrays = *state.getCurrentVertexArrayState();
    const bool buffersWereUsed = arrays.isVertexBufferObjectSupported();
    arrays.setVertexBufferObjectSupported(!geometry::isReadForEveryDraw(*this));

    arrays.lazyDisablingOfVertexAttributes();
    geometry::forEachInput(*this, [&](unsigned input, const Array& array, Array::Binding binding) {
        if (binding == Array::BIND_PER_VERTEX)
            giveArrayToState(state, input, array);
        else if (binding == Array::BIND_OVERALL)
            geometry::sendCurrentValue(state, input, array, 0);
    });
    arrays.applyDisablingOfVertexAttributes(state);
    arrays.setVertexBufferObjectSupported(buffersWereUsed);
}

void Geometry::drawPrimitivesImplementation(RenderInfo& renderInfo) const
{
    State& state = *renderInfo.getState();
    for (unsigned index = 0; index < _primitives.size(); ++index)
    {
        geometry::forEachInput(*this, [&](unsigned input, const Array& array, Array::Binding binding) {
            if (binding == Array::BIND_PER_PRIMITIVE_SET) geometry::sendCurrentValue(state, input, array, index);
        });
        if (_primitives[index]) _primitives[index]->draw(state, _useVertexBufferObjects);
    }
}

} // namespace osg
