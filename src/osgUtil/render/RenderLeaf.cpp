#include <osgUtil/RenderLeaf>

#include "osgUtil/render/DynamicHold.h"

#include <osgUtil/StateGraph>

namespace osgUtil
{

RenderLeaf::RenderLeaf(osg::Drawable* drawable, osg::RefMatrix* projection, osg::RefMatrix* modelview, float depth,
                       unsigned int traversalOrderNumber)
{
    set(drawable, projection, modelview, depth, traversalOrderNumber);
}

void RenderLeaf::set(osg::Drawable* drawable, osg::RefMatrix* projection, osg::RefMatrix* modelview, float depth,
                     unsigned int traversalOrderNumber)
{
    _traversalOrderNumber = traversalOrderNumber;
    _depth = depth;
    _modelview = modelview;
    _projection = projection;
    _dynamic = drawable && drawable->getDataVariance() == osg::Object::DYNAMIC;
    _drawable = drawable;
    _parent = nullptr;
}

void RenderLeaf::reset() { set(nullptr, nullptr, nullptr); }

void RenderLeaf::render(osg::RenderInfo& renderInfo, RenderLeaf* previous)
{
    osg::State& state = *renderInfo.getState();
    if (state.getAbortRendering()) return;

    // Attributes such as Light are placed by the matrix that is current when they are applied.
    state.applyProjectionMatrix(_projection.get());
    state.applyModelViewMatrix(_modelview.get());
    applyState(renderInfo, previous);
    _drawable->draw(renderInfo);
    if (_dynamic) state.decrementDynamicObjectCount();
}

// State's stack holds the path down to the node above the leaf's own. The last StateSet is applied without a push.
void RenderLeaf::applyState(osg::RenderInfo& renderInfo, RenderLeaf* previous)
{
    const StateGraph* last = previous ? previous->_parent : nullptr;
    if (last == _parent) return;

    osg::State& state = *renderInfo.getState();
    StateGraph* pushed = last ? last->_parent : nullptr;
    if (pushed != _parent->_parent) StateGraph::moveStateGraph(state, pushed, _parent->_parent);
    if (const osg::StateSet* stateset = _parent->getStateSet())
        state.apply(stateset);
    else
        state.apply();
    endDynamicHoldIfDone(state, _dynamic);
}

void RenderLeaf::resizeGLObjectBuffers(unsigned int maxSize)
{
    if (_drawable) _drawable->resizeGLObjectBuffers(maxSize);
}

void RenderLeaf::releaseGLObjects(osg::State* state) const
{
    if (_drawable) _drawable->releaseGLObjects(state);
}

} // namespace osgUtil
