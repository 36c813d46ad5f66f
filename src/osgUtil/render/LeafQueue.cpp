#include "LeafQueue.h"

#include "osg/geometry/ApplicationScope.h"
#include "osgUtil/render/LeafPrefetch.h"

namespace osgUtil
{
LeafQueue::LeafQueue(osg::RenderInfo& renderInfo, RenderLeaf*& previous)
    : _renderInfo(renderInfo), _state(*renderInfo.getState()), _batcher(_state.getMeshBatcher()), _previous(previous),
      _batching(_batcher.isEnabled() && _batcher.runs().empty())
{}

void LeafQueue::add(RenderLeaf& leaf)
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
    if (_count == capacity) flush();
}

void LeafQueue::addWithMaterial(RenderLeaf& leaf, const osg::batching::PackedMesh& mesh,
                                const osg::batching::InstanceMaterial& material, bool startsRun)
{
    _batcher.add(mesh, *leaf._modelview, startsRun);
    _batcher.addMaterial(material);
    _leaves[_count++] = &leaf;
    if (_count == capacity) flush();
}

void LeafQueue::flush()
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

void LeafQueue::applyStateOf(RenderLeaf& leaf)
{
    _state.applyProjectionMatrix(leaf._projection.get());
    // Attributes such as Light are placed by the matrix that is current when they are applied.
    _state.applyModelViewMatrix(leaf._modelview.get());
    leaf.applyState(_renderInfo, _previous);
    _previous = &leaf;
}

void LeafQueue::drawAlone(RenderLeaf& leaf)
{
    if (leaf.isPooled() || osg::isExactly<RenderLeaf>(leaf))
        leaf.render(_renderInfo, _previous);
    else
    {
        const osg::geometry::ApplicationScope scope(_state);
        leaf.render(_renderInfo, _previous);
    }
    _previous = &leaf;
}

void LeafQueue::draw(const osg::batching::MeshBatcher::Run& run)
{
    const std::span<RenderLeaf*> leaves = std::span(_leaves).subspan(run.firstInstance, run.instanceCount);
    applyStateOf(*leaves.front());
    if (_batcher.draw(run))
    {
        for (const RenderLeaf* leaf : leaves)
            if (leaf->_dynamic) _state.decrementDynamicObjectCount();
        return;
    }
    _unbatchedState = leaves.front()->_parent;
    for (std::uint32_t i = 0; i < leaves.size(); ++i)
    {
        applyStateOf(*leaves[i]);
        _batcher.makeColorCurrent(run.firstInstance + i);
        drawAlone(*leaves[i]);
    }
}
} // namespace osgUtil
