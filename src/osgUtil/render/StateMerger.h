#pragma once

#include "LeafQueue.h"
#include "StateLikeness.h"

namespace osgUtil
{
/// Stands before a LeafQueue, and sorts leaves into lots whose states differ only in their Materials. A lot takes one
/// change of state and one draw call, however many StateSets it has.
///
/// A leaf overtakes others to join a lot only where the depth test hides the order. That fails between surfaces at the
/// very same depth, so a flat mesh, or one in the same place as another, neither overtakes nor is overtaken.
class StateMerger
{
public:
    StateMerger(LeafQueue& queue, const RenderBin& bin, osg::State& state) : _queue(queue), _bin(bin), _state(state) {}

    /// Sorting more leaves than this costs more than the one change of state that it may save.
    static constexpr std::size_t mostLeavesOfAGraph = 8;

    void add(RenderLeaf& leaf);
    void flush();

private:
    static constexpr std::size_t capacity = LeafQueue::capacity;

    struct Entry
    {
        RenderLeaf* leaf;
        const osg::batching::PackedMesh* mesh;
        const osg::Material* material;
        std::uint16_t lot;
    };

    struct Lot
    {
        std::uint64_t key;
        Liberty liberty;
        std::uint16_t size;
    };

    void inspect(const StateGraph& graph);
    bool take(RenderLeaf& leaf, const osg::batching::PackedMesh& mesh);
    std::uint16_t& slotOf(std::uint64_t key);
    bool sharesPlace(const RenderLeaf& leaf, const osg::batching::PackedMesh& mesh);
    void drawLots();

    LeafQueue& _queue;
    const RenderBin& _bin;
    osg::State& _state;

    // Of the latest leaf's graph.
    const StateGraph *_graph = nullptr, *_parentGraph = nullptr;
    Inheritance _inherited;
    std::uint64_t _stateKey = 0;
    const osg::Material* _material = nullptr; ///< null if its leaves are not to be merged

    std::size_t _numEntries = 0, _numLots = 0, _numStateChanges = 0;
    std::size_t _firstOpenLot = 0; ///< no leaf may join an earlier one
    const osg::Vec4f* _overallNormal = nullptr;
    std::array<Entry, capacity> _entries;
    std::array<Lot, capacity> _lots;
    std::array<std::uint16_t, 2 * capacity> _lotTable; ///< 1 + the latest lot with each key, or 0
    std::array<std::uint32_t, 2 * capacity> _placeTable;
};
} // namespace osgUtil
