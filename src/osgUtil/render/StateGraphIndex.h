#pragma once

#include "osg/culling/FastPaths.h"

#include <osgUtil/StateGraph>

#include <cstdint>
#include <vector>

namespace osgUtil
{

inline void prefetchGraph(const StateGraph* graph) { osg::prefetch<sizeof(StateGraph), sizeof(osg::Object)>(graph); }

/// Finds the children of a StateGraph by StateSet.
///
/// Entries lie in the order in which cull first met them. Most frames meet them in that order again, so the entry after
/// the last one found is tried before the hash table, and the ones beyond it are prefetched.
class StateGraphIndex
{
public:
    struct Entry
    {
        const osg::StateSet* stateset;
        osg::ref_ptr<StateGraph> graph; ///< null once removed
        bool used;                      ///< looked up since the last clean
    };

    Entry* find(const osg::StateSet* stateset)
    {
        if (_next < _entries.size() && holds(_entries[_next], stateset))
        {
            prefetchAhead();
            return &_entries[_next++];
        }
        for (std::size_t slot = firstSlot(stateset); _slots[slot]; slot = nextSlot(slot))
            if (holds(_entries[_slots[slot] - 1], stateset))
            {
                _next = _slots[slot];
                return &_entries[_next - 1];
            }
        return nullptr;
    }

    void add(const osg::StateSet* stateset, StateGraph* graph, bool used);
    /// Leaves a hole, so entries may be removed while looping over them.
    void remove(Entry& entry);
    void closeHolesIfMany();

    std::vector<Entry>& entries() { return _entries; }
    std::size_t size() const { return _entries.size() - _numHoles; }

    /// False promises that no child has children.
    bool hasGrandchildren = false;

private:
    static bool holds(const Entry& entry, const osg::StateSet* stateset)
    {
        return entry.stateset == stateset && entry.graph;
    }

    std::size_t firstSlot(const osg::StateSet* stateset) const
    {
        // Fibonacci hashing, since the low bits of addresses are all alike.
        return (reinterpret_cast<std::uintptr_t>(stateset) * 0x9E3779B97F4A7C15ull >> 32) & (_slots.size() - 1);
    }
    std::size_t nextSlot(std::size_t slot) const { return (slot + 1) & (_slots.size() - 1); }

    void prefetchAhead() const
    {
        if (_next + 8 >= _entries.size()) return;
        const Entry& distant = _entries[_next + 8];
        prefetchGraph(distant.graph.get());
        // Cull reads a StateSet's data variance, at its start, and its bin mode, 76 bytes from its end.
        osg::prefetch<sizeof(osg::Referenced), sizeof(osg::Referenced) - 4>(distant.stateset);
        osg::prefetch<sizeof(osg::StateSet) - 72, sizeof(osg::StateSet) - 76>(distant.stateset);
        if (const StateGraph* close = _entries[_next + 3].graph.get()) osg::prefetch(close->_leaves.data());
    }

    void enterInTable(std::size_t entry);
    void rebuildTable();

    std::vector<Entry> _entries;
    std::vector<std::uint32_t> _slots = std::vector<std::uint32_t>(4); ///< entry number + 1, or 0 if free
    std::size_t _next = 0;
    std::size_t _numHoles = 0;
};

} // namespace osgUtil
