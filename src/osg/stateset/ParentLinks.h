#pragma once

#include <osg/Referenced>
#include <osg/ref_ptr>

#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

/// Edits the parent list of a StateSet, an attribute or a uniform. One of these can have a million parents, so a long
/// list gets an index at its first removal, which keeps the destruction of a scene linear.
namespace osg::parentLinks
{
constexpr std::size_t longestWithoutIndex = 256;

struct Index : Referenced
{
    std::unordered_multimap<const void*, std::size_t> positions;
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
    if (index.valid()) static_cast<Index&>(*index).positions.emplace(parent, parents.size());
    parents.push_back(parent);
}

template<class Parent> Index* makeIndex(const std::vector<Parent*>& parents)
{
    auto* index = new Index;
    index->positions.reserve(parents.size());
    for (std::size_t i = 0; i < parents.size(); ++i) index->positions.emplace(parents[i], i);
    return index;
}

/// Fills the gap with the last parent.
template<class Parent> void removeIndexed(std::vector<Parent*>& parents, Index& index, const Parent* parent)
{
    const auto leaving = index.positions.find(parent);
    if (leaving == index.positions.end()) return;
    const std::size_t gap = leaving->second, last = parents.size() - 1;
    index.positions.erase(leaving);

    for (auto [entry, end] = index.positions.equal_range(parents[last]); entry != end; ++entry)
        if (entry->second == last) entry->second = gap;
    parents[gap] = parents[last];
    parents.pop_back();
}

/// Removes one occurrence, if there is any.
template<class Parent> void remove(std::vector<Parent*>& parents, ref_ptr<Referenced>& index, const Parent* parent)
{
    const std::lock_guard lock(mutexFor(&parents));
    if (parents.size() > longestWithoutIndex)
    {
        if (!index.valid()) index = makeIndex(parents);
        removeIndexed(parents, static_cast<Index&>(*index), parent);
        if (parents.size() <= longestWithoutIndex) index = nullptr;
    }
    else if (const auto found = std::find(parents.begin(), parents.end(), parent); found != parents.end())
        parents.erase(found);
}
} // namespace osg::parentLinks
