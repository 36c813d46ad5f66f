#pragma once

#include <osg/Referenced>
#include <osg/ref_ptr>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <utility>
#include <vector>

/// Edits the parent list of a StateSet, an attribute or a uniform. One of these can have a million parents, so a long
/// list gets an index at its first removal, which keeps the destruction of a scene linear.
namespace osg::parentLinks
{
constexpr std::size_t longestWithoutIndex = 256;

/// A hash table of the places in a parent list, with linear probing.
template<class Parent> class Index : public Referenced
{
public:
    explicit Index(std::vector<Parent*>& parents) : _parents(parents) { rebuild(); }

    void noteLast() { _parents.size() * 2 > _slots.size() ? rebuild() : enter(std::uint32_t(_parents.size() - 1)); }

    /// Fills the gap with the last parent.
    void remove(const Parent* parent)
    {
        std::size_t slot = homeOf(parent);
        while (_slots[slot] != free && _parents[_slots[slot]] != parent) slot = after(slot);
        const std::uint32_t gap = _slots[slot], last = std::uint32_t(_parents.size() - 1);
        if (gap == free) return;
        vacate(slot);
        if (gap != last)
        {
            for (slot = homeOf(_parents[last]); _slots[slot] != last;) slot = after(slot);
            _slots[slot] = gap;
            _parents[gap] = _parents[last];
        }
        _parents.pop_back();
    }

private:
    static constexpr std::uint32_t free = ~0u;

    std::size_t wrap(std::size_t slot) const { return slot & (_slots.size() - 1); }
    std::size_t after(std::size_t slot) const { return wrap(slot + 1); }
    std::size_t homeOf(const Parent* parent) const
    {
        return wrap(reinterpret_cast<std::uintptr_t>(parent) * 0x9E3779B97F4A7C15u >> 32);
    }

    void enter(std::uint32_t place)
    {
        std::size_t slot = homeOf(_parents[place]);
        while (_slots[slot] != free) slot = after(slot);
        _slots[slot] = place;
    }

    /// Moves up the entries that a search would no longer reach.
    void vacate(std::size_t hole)
    {
        for (std::size_t slot = after(hole); _slots[slot] != free; slot = after(slot))
            if (wrap(slot - homeOf(_parents[_slots[slot]])) >= wrap(slot - hole))
                _slots[std::exchange(hole, slot)] = _slots[slot];
        _slots[hole] = free;
    }

    void rebuild()
    {
        _slots.assign(std::bit_ceil(_parents.size() * 3), free);
        for (std::uint32_t place = 0; place < _parents.size(); ++place) enter(place);
    }

    std::vector<Parent*>& _parents;
    std::vector<std::uint32_t> _slots;
};

/// Loading threads attach shared state to their own nodes, so edits are locked. Objects share a few mutexes.
inline std::mutex& mutexFor(const void* list)
{
    static std::array<std::mutex, 61> mutexes;
    return mutexes[reinterpret_cast<std::uintptr_t>(list) % mutexes.size()];
}

template<class Parent> void add(std::vector<Parent*>& parents, const ref_ptr<Referenced>& index, Parent* parent)
{
    const std::lock_guard lock(mutexFor(&parents));
    parents.push_back(parent);
    if (index.valid()) static_cast<Index<Parent>&>(*index).noteLast();
}

/// Removes one occurrence, if there is any.
template<class Parent> void remove(std::vector<Parent*>& parents, ref_ptr<Referenced>& index, const Parent* parent)
{
    const std::lock_guard lock(mutexFor(&parents));
    if (parents.size() > longestWithoutIndex)
    {
        if (!index.valid()) index = new Index<Parent>(parents);
        static_cast<Index<Parent>&>(*index).remove(parent);
        if (parents.size() <= longestWithoutIndex) index = nullptr;
    }
    else if (const auto found = std::find(parents.begin(), parents.end(), parent); found != parents.end())
        parents.erase(found);
}
} // namespace osg::parentLinks
