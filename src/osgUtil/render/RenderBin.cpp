#include <osgUtil/RenderBin>

#include "osg/culling/FastPaths.h"
#include "osg/geometry/ApplicationScope.h"
#include "osgUtil/render/LeafRenderer.h"
#include "osgUtil/render/LeafState.h"
#include "osgUtil/render/RenderBinPrototypes.h"

#include <osg/AlphaFunc>
#include <osgUtil/RenderStage>
#include <osgUtil/Statistics>

#include <optional>

namespace osgUtil
{
namespace
{

/// Ties keep their cull order, so that they do not flicker from frame to frame.
template<class Key> void sortLeaves(RenderBin& bin, Key key)
{
    bin.copyLeavesFromStateGraphListToRenderLeafList();
    std::ranges::sort(bin.getRenderLeafList(), {},
                      [&](const RenderLeaf* leaf) { return std::pair(key(*leaf), leaf->_traversalOrderNumber); });
}

void addLeafToStats(const RenderLeaf& leaf, Statistics& stats)
{
    stats.addDrawable();
    if (leaf._modelview) stats.addMatrix();
    if (leaf._drawable->asGeometry()) stats.addFastDrawable();
    leaf.getDrawable()->accept(stats);
}

} // namespace

RenderBin::RenderBin() : _sortMode(getDefaultRenderBinSortMode()) {}

RenderBin::RenderBin(SortMode mode) : _sortMode(mode)
{
    if (mode != SORT_BACK_TO_FRONT) return;
    _stateset = new osg::StateSet;
    _stateset->setAttributeAndModes(new osg::AlphaFunc(osg::AlphaFunc::GREATER, 0));
}

RenderBin::RenderBin(const RenderBin& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _binNum(other._binNum), _parent(other._parent), _stage(other._stage),
      _bins(other._bins), _stateGraphList(other._stateGraphList), _renderLeafList(other._renderLeafList),
      _sorted(other._sorted), _sortMode(other._sortMode), _sortCallback(other._sortCallback),
      _drawCallback(other._drawCallback), _stateset(other._stateset)
{}

RenderBin::~RenderBin() = default;

void RenderBin::reset()
{
    _spareBins.clear();
    _spareBins.swap(_bins);
    _renderLeafList.clear();
    _stateGraphList.clear();
    _sorted = false;
}

// A subclass may count on being cloned afresh in every frame, so only plain bins are used again.
RenderBin* RenderBin::recycleBin(int binNum, const std::string& binName)
{
    RenderBinList::node_type spare = _spareBins.extract(binNum);
    RenderBin* bin = spare ? spare.mapped().get() : nullptr;
    if (!bin || !bin->_prototype || !osg::isExactly<RenderBin>(*bin) || bin->referenceCount() > 1) return nullptr;
    if (bin->_prototypeGeneration != binPrototypeGeneration() || bin->_prototypeName != binName) return nullptr;

    const RenderBin& prototype = *bin->_prototype;
    bin->reset();
    bin->setSortMode(prototype._sortMode);
    bin->setSortCallback(prototype._sortCallback.get());
    bin->setDrawCallback(prototype._drawCallback.get());
    bin->setStateSet(prototype._stateset.get());
    _bins.insert(std::move(spare));
    return bin;
}

RenderBin* RenderBin::find_or_insert(int binNum, const std::string& binName)
{
    if (const auto found = _bins.find(binNum); found != _bins.end()) return found->second.get();
    if (RenderBin* bin = recycleBin(binNum, binName)) return bin;

    const unsigned int generation = binPrototypeGeneration();
    RenderBin* bin = createRenderBin(binName);
    _bins[binNum] = bin;
    bin->_binNum = binNum;
    bin->_parent = this;
    bin->_stage = _stage;
    bin->_prototype = getRenderBinPrototype(binName);
    bin->_prototypeName = binName;
    bin->_prototypeGeneration = generation;
    return bin;
}

void RenderBin::sort()
{
    if (_sorted) return;
    for (const auto& child : _bins) child.second->sort();
    _sortCallback ? _sortCallback->sortImplementation(this) : sortImplementation();
    _sorted = true;
}

void RenderBin::sortImplementation()
{
    switch (_sortMode)
    {
    case SORT_BY_STATE: return sortByState();
    case SORT_BY_STATE_THEN_FRONT_TO_BACK: return sortByStateThenFrontToBack();
    case SORT_FRONT_TO_BACK: return sortFrontToBack();
    case SORT_BACK_TO_FRONT: return sortBackToFront();
    case TRAVERSAL_ORDER: return sortTraversalOrder();
    }
}

// Cull has already grouped the leaves by state, in order of first appearance.
void RenderBin::sortByState() {}

void RenderBin::sortByStateThenFrontToBack()
{
    std::ranges::for_each(_stateGraphList, &StateGraph::sortFrontToBack);
    std::ranges::sort(_stateGraphList, {}, &StateGraph::getMinimumDistance);
}

void RenderBin::sortFrontToBack()
{
    sortLeaves(*this, [](const RenderLeaf& leaf) { return leaf._depth; });
}

void RenderBin::sortBackToFront()
{
    sortLeaves(*this, [](const RenderLeaf& leaf) { return -leaf._depth; });
}

void RenderBin::sortTraversalOrder()
{
    sortLeaves(*this, [](const RenderLeaf&) { return 0; });
}

void RenderBin::copyLeavesFromStateGraphListToRenderLeafList()
{
    _renderLeafList.clear();
    // A depth that is not a number has no place in any order.
    for (const StateGraph* graph : _stateGraphList)
        for (const osg::ref_ptr<RenderLeaf>& leaf : graph->_leaves)
            if (!osg::isNaN(leaf->_depth)) _renderLeafList.push_back(leaf.get());
    _stateGraphList.clear();
}

void RenderBin::draw(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    std::optional<osg::geometry::ApplicationScope> scope;
    if (_drawCallback || (typeid(*this) != typeid(RenderBin) && typeid(*this) != typeid(RenderStage)))
        scope.emplace(*renderInfo.getState());
    renderInfo.pushRenderBin(this);
    _drawCallback ? _drawCallback->drawImplementation(this, renderInfo, previous)
                  : drawImplementation(renderInfo, previous);
    renderInfo.popRenderBin();
}

void RenderBin::drawImplementation(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    osg::State& state = *renderInfo.getState();
    // The bin's own state goes under everything that the scene has pushed.
    const unsigned int stackSize = state.getStateSetStackSize();
    const unsigned int position =
        stackSize - std::min<unsigned int>(stackSize, StateGraph::numToPop(pushedPathOf(previous)));
    const osg::ref_ptr<osg::StateSet> stateset = _stateset;
    if (stateset) state.insertStateSet(position, stateset.get());

    auto child = _bins.begin();
    for (; child != _bins.end() && child->first < 0; ++child) child->second->draw(renderInfo, previous);
    drawLeaves(*this, renderInfo, previous);
    for (; child != _bins.end(); ++child) child->second->draw(renderInfo, previous);

    if (stateset) state.removeStateSet(position);
}

bool RenderBin::getStats(Statistics& stats) const
{
    stats.addBins(1);
    stats.addOrderedLeaves(_renderLeafList.size());
    stats.addStateGraphs(_stateGraphList.size());

    const int before = stats.numDrawables;
    for (const RenderLeaf* leaf : _renderLeafList) addLeafToStats(*leaf, stats);
    for (const StateGraph* graph : _stateGraphList)
        for (const osg::ref_ptr<RenderLeaf>& leaf : graph->_leaves) addLeafToStats(*leaf, stats);
    for (const auto& child : _bins) child.second->getStats(stats);
    return stats.numDrawables > before;
}

unsigned int RenderBin::computeNumberOfDynamicRenderLeaves() const
{
    unsigned int count = std::ranges::count(_renderLeafList, true, &RenderLeaf::_dynamic);
    for (const StateGraph* graph : _stateGraphList) count += graph->countDynamicLeaves();
    for (const auto& child : _bins) count += child.second->computeNumberOfDynamicRenderLeaves();
    return count;
}

void RenderBin::releaseGLObjects(osg::State* state) const
{
    for (const auto& child : _bins) child.second->releaseGLObjects(state);
    if (_stateset) _stateset->releaseGLObjects(state);
}

} // namespace osgUtil
