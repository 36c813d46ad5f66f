#include <osgUtil/StateGraph>

#include "osgUtil/render/StateGraphFilling.h"

#include <cfloat>

namespace osgUtil
{

StateGraph::StateGraph() = default;

StateGraph::StateGraph(StateGraph* parent, const osg::StateSet* stateset)
    : _parent(parent), _stateset(stateset), _depth(parent ? parent->_depth + 1 : 0),
      _dynamic(StateGraphFilling::isDynamicPath(parent, stateset))
{}

StateGraph::~StateGraph() = default;

bool StateGraph::isSameKindAs(const osg::Object* other) const { return dynamic_cast<const StateGraph*>(other); }

float StateGraph::getAverageDistance() const
{
    if (_averageDistance == FLT_MAX && !_leaves.empty())
    {
        double sum = 0;
        for (const osg::ref_ptr<RenderLeaf>& leaf : _leaves) sum += leaf->_depth;
        _averageDistance = sum / _leaves.size();
    }
    return _leaves.empty() ? FLT_MAX : _averageDistance;
}

float StateGraph::getMinimumDistance() const
{
    if (_leaves.empty()) return FLT_MAX;
    if (_minimumDistance == FLT_MAX)
        _minimumDistance = (*std::ranges::min_element(_leaves, LessDepthSortFunctor()))->_depth;
    return _minimumDistance;
}

void StateGraph::sortFrontToBack() { std::ranges::sort(_leaves, LessDepthSortFunctor()); }

void StateGraph::reset()
{
    _index.reset();
    _children.clear();
    _leaves.clear();
    _stateset = nullptr;
    _parent = nullptr;
    _depth = 0;
    _dynamic = _hasDynamicLeaves = false;
}

// Applications edit _children directly. The index owns references, so it is safe to use until that is noticed here.
void StateGraph::indexChildren()
{
    _index = std::make_unique<StateGraphIndex>();
    for (const auto& [stateset, child] : _children)
    {
        _index->add(stateset, child.get(), false);
        _index->hasGrandchildren |= !child->_children.empty();
    }
    if (_parent && _parent->_index) _parent->_index->hasGrandchildren = true;
}

void StateGraph::clean()
{
    for (std::size_t i = 0; i < _leaves.size(); ++i)
    {
        if (i + 32 < _leaves.size()) osg::prefetch(&_leaves[i + 32]->_spareReference);
        RenderLeaf* leaf = _leaves[i].get();
        if (leaf && leaf->_pooled && !leaf->_spareReference) leaf->_spareReference.swap(_leaves[i]);
    }
    _leaves.clear();
    _hasDynamicLeaves = false;

    if (_children.size() != (_index ? _index->size() : 0)) indexChildren();
    if (!_index) return;
    std::vector<StateGraphIndex::Entry>& entries = _index->entries();
    for (std::size_t i = 0; i < entries.size(); ++i)
    {
        if (i + 12 < entries.size()) prefetchGraph(entries[i + 12].graph.get());
        if (i + 6 < entries.size() && entries[i + 6].graph) osg::prefetch(entries[i + 6].graph->_leaves.data());
        entries[i].used = false;
        if (entries[i].graph) entries[i].graph->clean();
    }
}

void StateGraph::prune()
{
    if (_children.size() != (_index ? _index->size() : 0)) indexChildren();
    if (!_index) return;
    for (StateGraphIndex::Entry& entry : _index->entries())
    {
        if (!entry.graph || (entry.used && !_index->hasGrandchildren)) continue;
        entry.graph->prune();
        if (entry.used || !entry.graph->empty()) continue;
        _children.erase(entry.stateset);
        _index->remove(entry);
    }
    _index->closeHolesIfMany();
}

void StateGraph::resizeGLObjectBuffers(unsigned int maxSize)
{
    for (const osg::ref_ptr<RenderLeaf>& leaf : _leaves) leaf->resizeGLObjectBuffers(maxSize);
    for (const auto& child : _children) child.second->resizeGLObjectBuffers(maxSize);
}

void StateGraph::releaseGLObjects(osg::State* state) const
{
    for (const osg::ref_ptr<RenderLeaf>& leaf : _leaves) leaf->releaseGLObjects(state);
    for (const auto& child : _children) child.second->releaseGLObjects(state);
    if (_stateset) _stateset->releaseGLObjects(state);
}

StateGraph* StateGraph::find_or_insert(const osg::StateSet* stateset)
{
    return StateGraphFilling::childFor(*this, stateset);
}

StateGraph* StateGraph::insertChild(const osg::StateSet* stateset)
{
    auto* child = new StateGraph(this, stateset);
    _children[stateset] = child;
    _index->add(stateset, child, true);
    return child;
}

void StateGraph::addLeaf(RenderLeaf* leaf)
{
    if (leaf) StateGraphFilling::addLeaf(*this, *leaf);
}

unsigned int StateGraph::countDynamicLeaves() const
{
    if (!_hasDynamicLeaves) return 0;
    return std::ranges::count_if(_leaves, [](const osg::ref_ptr<RenderLeaf>& leaf) { return leaf->_dynamic; });
}

void StateGraph::moveStateGraph(osg::State& state, StateGraph* from, StateGraph* to)
{
    for (; from && from != to && (!to || from->_depth >= to->_depth); from = from->_parent)
        if (from->_stateset) state.popStateSet();
    if (from == to) return;

    // Recursion reverses the way up from the target, with no list to allocate.
    moveStateGraph(state, from, to->_parent);
    if (to->_stateset) state.pushStateSet(to->getStateSet());
}

void StateGraph::moveToRootStateGraph(osg::State& state, StateGraph* from) { moveStateGraph(state, from, nullptr); }

int StateGraph::numToPop(StateGraph* graph)
{
    int count = 0;
    for (; graph; graph = graph->_parent) count += graph->_stateset.valid();
    return count;
}

} // namespace osgUtil
