#include "osgUtil/render/LeafRenderer.h"

#include "osg/batching/MeshBatcher.h"
#include "osg/culling/FastPaths.h"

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
        for (const osg::batching::MeshBatcher::Run& run : _batcher.runs())
            if (!_state.getAbortRendering()) draw(run);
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
        leaf.render(_renderInfo, _previous);
        _previous = &leaf;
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
    std::array<RenderLeaf*, 1024> _leaves;
    std::size_t _count = 0;
};

/// Leaves are drawn in another order than they were made in, so each step along a leaf's pointers would miss the cache.
template<class Leaves> void addWithPrefetch(LeafQueue& queue, const Leaves& leaves)
{
    constexpr std::size_t step = 4;
    for (std::size_t i = 0; i < leaves.size(); ++i)
    {
        if (i + 2 * step < leaves.size()) osg::prefetch<sizeof(RenderLeaf)>(&*leaves[i + 2 * step]);
        if (i + step < leaves.size())
            osg::prefetch<sizeof(osg::RefMatrix), sizeof(osg::Object)>(leaves[i + step]->_modelview.get());
        queue.add(*leaves[i]);
    }
}
} // namespace

void drawLeaves(RenderBin& bin, osg::RenderInfo& renderInfo, RenderLeaf*& previous)
{
    LeafQueue queue(renderInfo, previous);
    addWithPrefetch(queue, bin.getRenderLeafList());
    for (const StateGraph* graph : bin.getStateGraphList()) addWithPrefetch(queue, graph->_leaves);
    queue.flush();
}
} // namespace osgUtil
