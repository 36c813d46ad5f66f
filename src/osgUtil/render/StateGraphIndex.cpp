#include "osgUtil/render/StateGraphIndex.h"

#include <bit>

namespace osgUtil
{

void StateGraphIndex::add(const osg::StateSet* stateset, StateGraph* graph, bool used)
{
    _entries.push_back({stateset, graph, used});
    // The table is kept sparse, because each collision is a mispredicted branch.
    if (_entries.size() * 4 > _slots.size())
        rebuildTable();
    else
        enterInTable(_entries.size() - 1);
}

void StateGraphIndex::remove(Entry& entry)
{
    entry.graph = nullptr;
    ++_numHoles;
}

void StateGraphIndex::closeHolesIfMany()
{
    _next = 0;
    if (_numHoles * 4 <= _entries.size()) return;
    std::erase_if(_entries, [](const Entry& entry) { return !entry.graph; });
    _numHoles = 0;
    rebuildTable();
}

void StateGraphIndex::enterInTable(std::size_t entry)
{
    std::size_t slot = firstSlot(_entries[entry].stateset);
    while (_slots[slot]) slot = nextSlot(slot);
    _slots[slot] = std::uint32_t(entry + 1);
}

void StateGraphIndex::rebuildTable()
{
    _slots.assign(std::bit_ceil(_entries.size() * 6 + 4), 0);
    for (std::size_t entry = 0; entry < _entries.size(); ++entry) enterInTable(entry);
}

} // namespace osgUtil
