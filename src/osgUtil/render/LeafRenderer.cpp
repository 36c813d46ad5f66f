#include "osgUtil/render/LeafRenderer.h"

#include "osg/geometry/ApplicationScope.h"
#include "osgUtil/render/LeafPrefetch.h"
#include "osgUtil/render/StateMerger.h"

#include <utility>

namespace osgUtil
{
namespace
{
using LeafSpan = std::span<RenderLeaf* const>;

/// Calls take(span, the most states in it) with all the bin's leaves, in order. Many graphs hold only one leaf, so
/// their leaves are lined up first: prefetching needs to see ahead.
template<class Take> void lineUpLeaves(const RenderBin& bin, Take take)
{
    take(LeafSpan(bin.getRenderLeafList()), bin.getRenderLeafList().size());

    const RenderBin::StateGraphList& graphs = bin.getStateGraphList();
    std::array<RenderLeaf*, 1024> line;
    std::size_t count = 0, firstGraph = 0;
    for (std::size_t i = 0; i < graphs.size(); ++i)
    {
        prefetchLeafLists(graphs, i);
        for (const osg::ref_ptr<RenderLeaf>& leaf : graphs[i]->_leaves)
        {
            line[count++] = leaf.get();
            if (count == line.size())
                take(LeafSpan(line).first(std::exchange(count, 0)), 1 + i - std::exchange(firstGraph, i));
        }
    }
    take(LeafSpan(line).first(count), graphs.size() - firstGraph);
}

void queueLeaves(LeafSpan leaves, LeafQueue& queue, unsigned contextID)
{
    for (std::size_t i = 0; i < leaves.size(); ++i)
    {
        prefetchMeshes(leaves, i, contextID);
        queue.add(*leaves[i]);
    }
}

void mergeLeaves(LeafSpan leaves, StateMerger& merger, unsigned contextID)
{
    const auto stateSetOf = [&](std::size_t i) {
        return i < leaves.size() ? leaves[i]->_parent->getStateSet() : nullptr;
    };
    for (std::size_t i = 0; i < leaves.size(); ++i)
    {
        prefetchMeshes(leaves, i, contextID);
        prefetchStateSets(stateSetOf, i);
        merger.add(*leaves[i]);
    }
}
} // namespace

void drawLeaves(RenderBin& bin, osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    osg::State& state = *renderInfo.getState();
    const osg::geometry::LibraryScope scope(state);
    LeafQueue queue(renderInfo, previous);
    StateMerger merger(queue, bin, state);
    lineUpLeaves(bin, [&](LeafSpan leaves, std::size_t numStates) {
        const bool hasFewLeavesEach = leaves.size() <= numStates * StateMerger::mostLeavesOfAGraph;
        if (queue.isBatching() && numStates > fewestSavedChanges && hasFewLeavesEach)
            return mergeLeaves(leaves, merger, state.getContextID());
        merger.flush();
        queueLeaves(leaves, queue, state.getContextID());
    });
    merger.flush();
    queue.flush();
}
} // namespace osgUtil
