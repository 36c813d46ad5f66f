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

/// Calls take(span) with all the bin's leaves, in order. Many graphs hold only one leaf, so their leaves are lined up
/// first: prefetching needs to see ahead.
template<class Take> void lineUpLeaves(const RenderBin& bin, Take take)
{
    take(LeafSpan(bin.getRenderLeafList()));

    const RenderBin::StateGraphList& graphs = bin.getStateGraphList();
    std::array<RenderLeaf*, 1024> line;
    std::size_t count = 0;
    for (std::size_t i = 0; i < graphs.size(); ++i)
    {
        prefetchLeafLists(graphs, i);
        for (const osg::ref_ptr<RenderLeaf>& leaf : graphs[i]->_leaves)
        {
            line[count++] = leaf.get();
            if (count == line.size()) take(LeafSpan(line).first(std::exchange(count, 0)));
        }
    }
    take(LeafSpan(line).first(count));
}

void queueLeaves(const RenderBin& bin, LeafQueue& queue, unsigned contextID)
{
    lineUpLeaves(bin, [&](LeafSpan leaves) {
        for (std::size_t i = 0; i < leaves.size(); ++i)
        {
            prefetchMeshes(leaves, i, contextID);
            queue.add(*leaves[i]);
        }
    });
}

void mergeLeaves(const RenderBin& bin, LeafQueue& queue, osg::State& state)
{
    StateMerger merger(queue, bin, state);
    lineUpLeaves(bin, [&](LeafSpan leaves) {
        const auto newStateSetOf = [&](std::size_t i) {
            const bool isNew = i < leaves.size() && leaves[i]->_parent != leaves[i - 1]->_parent;
            return isNew ? leaves[i]->_parent->getStateSet() : nullptr;
        };
        for (std::size_t i = 0; i < leaves.size(); ++i)
        {
            prefetchMeshes(leaves, i, state.getContextID());
            prefetchStateSets(newStateSetOf, i);
            merger.add(*leaves[i]);
        }
    });
    merger.flush();
}
} // namespace

void drawLeaves(RenderBin& bin, osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    constexpr std::size_t manyStates = 32;
    osg::State& state = *renderInfo.getState();
    const osg::geometry::LibraryScope scope(state);
    LeafQueue queue(renderInfo, previous);
    if (queue.isBatching() && bin.getStateGraphList().size() + bin.getRenderLeafList().size() >= manyStates)
        mergeLeaves(bin, queue, state);
    else
        queueLeaves(bin, queue, state.getContextID());
    queue.flush();
}
} // namespace osgUtil
