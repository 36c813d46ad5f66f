#include "osgUtil/render/LeafRenderer.h"

#include "osg/geometry/ApplicationScope.h"
#include "osgUtil/render/LeafPrefetch.h"

#include <utility>

namespace osgUtil
{
namespace
{
/// Queues the leaves that can be batched, and draws the queue before any that cannot, so the order is kept.
class LeafQueue
{
public:
    LeafQueue(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
        : _renderInfo(renderInfo), _state(*renderInfo.getState()), _batcher(_state.getMeshBatcher()),
          _previous(previous), _batching(_batcher.isEnabled() && _batcher.runs().empty())
    {}

    unsigned int contextID() const { return _state.getContextID(); }

    void add(RenderLeaf& leaf)
    {
        const osg::batching::PackedMesh* mesh = meshOf(leaf);
        if (!mesh)
        {
            flush();
            drawAlone(leaf);
            return;
        }
        const RenderLeaf* last = _count ? _leaves[_count - 1] : nullptr;
        _batcher.add(*mesh, *leaf._modelview,
                     !last || last->_parent != leaf._parent || last->_projection != leaf._projection);
        _leaves[_count++] = &leaf;
        if (_count == _leaves.size()) flush();
    }

    void flush()
    {
        if (_count == 0) return;
        _batcher.upload();
        const std::span<const osg::batching::MeshBatcher::Run> runs = _batcher.runs();
        const auto stateSetOf = [&](std::size_t i) {
            return i < runs.size() ? _leaves[runs[i].firstInstance]->_parent->getStateSet() : nullptr;
        };
        for (std::size_t i = 0; i < runs.size() && !_state.getAbortRendering(); ++i)
        {
            prefetchStateSets(stateSetOf, i);
            lookAhead(runs, i + 2,
                      [&](const auto& run) { osg::prefetch<32>(_leaves[run.firstInstance]->_modelview.get()); });
            draw(runs[i]);
        }
        _batcher.clearQueue();
        _count = 0;
    }

private:
    const osg::batching::PackedMesh* meshOf(const RenderLeaf& leaf)
    {
        if (!_batching || !leaf.isPooled() || leaf._dynamic || leaf._parent == _unbatchedState) return nullptr;
        return leaf._modelview && osg::batching::isAffine(*leaf._modelview) ? _batcher.find(*leaf._drawable) : nullptr;
    }

    void drawAlone(RenderLeaf& leaf)
    {
        if (leaf.isPooled() || osg::isExactly<RenderLeaf>(leaf))
            leaf.render(_renderInfo, _previous);
        else
            drawApplicationLeaf(leaf);
        _previous = &leaf;
    }

    void drawApplicationLeaf(RenderLeaf& leaf)
    {
        const osg::geometry::ApplicationScope scope(_state);
        leaf.render(_renderInfo, _previous);
    }

    void draw(const osg::batching::MeshBatcher::Run& run)
    {
        const std::span<RenderLeaf*> leaves = std::span(_leaves).subspan(run.firstInstance, run.instanceCount);
        RenderLeaf& first = *leaves.front();
        _state.applyProjectionMatrix(first._projection.get());
        // Attributes such as Light are placed by the matrix that is current when they are applied.
        _state.applyModelViewMatrix(first._modelview.get());
        first.applyState(_renderInfo, _previous);
        _previous = &first;
        if (_batcher.draw(run)) return;
        _unbatchedState = first._parent;
        for (RenderLeaf* leaf : leaves) drawAlone(*leaf);
    }

    osg::RenderInfo& _renderInfo;
    osg::State& _state;
    osg::batching::MeshBatcher& _batcher;
    RenderLeaf*& _previous;
    bool _batching;
    const StateGraph* _unbatchedState = nullptr;
    /// Few enough that they are still in the cache when they are drawn.
    std::array<RenderLeaf*, 512> _leaves;
    std::size_t _count = 0;
};

void addLeaves(LeafQueue& queue, std::span<RenderLeaf* const> leaves)
{
    for (std::size_t i = 0; i < leaves.size(); ++i)
    {
        prefetchMeshes(leaves, i, queue.contextID());
        queue.add(*leaves[i]);
    }
}

/// Many graphs hold only one leaf, so their leaves are lined up first: prefetching needs to see ahead.
void addGraphs(LeafQueue& queue, const RenderBin::StateGraphList& graphs)
{
    std::array<RenderLeaf*, 512> line;
    std::size_t count = 0;
    for (std::size_t i = 0; i < graphs.size(); ++i)
    {
        prefetchLeafLists(graphs, i);
        for (const osg::ref_ptr<RenderLeaf>& leaf : graphs[i]->_leaves)
        {
            line[count++] = leaf.get();
            if (count == line.size()) addLeaves(queue, std::span(line).first(std::exchange(count, 0)));
        }
    }
    addLeaves(queue, std::span(line).first(count));
}
} // namespace

void drawLeaves(RenderBin& bin, osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    const osg::geometry::LibraryScope scope(*renderInfo.getState());
    LeafQueue queue(renderInfo, previous);
    addLeaves(queue, bin.getRenderLeafList());
    addGraphs(queue, bin.getStateGraphList());
    queue.flush();
}
} // namespace osgUtil
