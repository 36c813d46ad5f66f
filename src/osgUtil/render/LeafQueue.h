#pragma once

#include "osg/batching/MeshBatcher.h"

#include <osgUtil/StateGraph>

namespace osgUtil
{
/// Queues the leaves that can be batched, and draws the queue before any that cannot, so the order is kept.
class LeafQueue
{
public:
    LeafQueue(osg::RenderInfo& renderInfo, RenderLeaf*& previous);

    bool isBatching() const { return _batching; }

    /// Null if the leaf has to be drawn by itself.
    const osg::batching::PackedMesh* meshOf(const RenderLeaf& leaf)
    {
        if (!_batching || !leaf.isPooled() || leaf._parent == _unbatchedState) return nullptr;
        return leaf._modelview && leaf._modelview->isAffine() ? _batcher.find(*leaf._drawable) : nullptr;
    }

    void add(RenderLeaf& leaf);
    /// A run is drawn in the state of its first leaf. Between two flushes, leaves come all this way or all the other.
    void addWithMaterial(RenderLeaf& leaf, const osg::batching::PackedMesh& mesh,
                         const osg::batching::InstanceMaterial& material, bool startsRun);
    void flush();
    /// Leaves State as drawing the leaf would.
    void applyStateOf(RenderLeaf& leaf);

    /// Few enough that they are still in the cache when they are drawn.
    static constexpr std::size_t capacity = 1024;

private:
    void drawAlone(RenderLeaf& leaf);
    void draw(const osg::batching::MeshBatcher::Run& run);

    osg::RenderInfo& _renderInfo;
    osg::State& _state;
    osg::batching::MeshBatcher& _batcher;
    RenderLeaf*& _previous;
    bool _batching;
    const StateGraph* _unbatchedState = nullptr;
    std::array<RenderLeaf*, capacity> _leaves;
    std::size_t _count = 0;
};
} // namespace osgUtil
