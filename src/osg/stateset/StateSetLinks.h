#pragma once

#include <osg/StateSet>

namespace osg
{
namespace stateset
{
/// The count of children that need a traversal, after one of them has begun or ceased to. It can already be 0,
/// if the application put the child in a list directly.
inline unsigned recount(unsigned count, bool needsTraversal)
{
    return needsTraversal ? count + 1 : count - (count != 0);
}

/// The map's value for the key, or null.
template<class Map> auto* valueAt(Map& map, const typename Map::key_type& key)
{
    const auto entry = map.find(key);
    return entry == map.end() ? nullptr : &entry->second;
}

/// The object of an attribute or uniform entry that may be null.
template<class Entry> auto* objectOf(Entry* entry) { return entry ? entry->first.get() : nullptr; }
} // namespace stateset

/// Keeps the parent lists and callback counts of a StateSet's attributes and uniforms right as entries come and go.
struct StateSet::Links
{
    static void countUpdateCallback(StateSet& owner, bool added)
    {
        owner.setNumChildrenRequiringUpdateTraversal(
            stateset::recount(owner._numChildrenRequiringUpdateTraversal, added));
    }

    static void countEventCallback(StateSet& owner, bool added)
    {
        owner.setNumChildrenRequiringEventTraversal(
            stateset::recount(owner._numChildrenRequiringEventTraversal, added));
    }

    /// Sets a child's callback, and has `count` tell the owners if the child gains its first or loses its last.
    template<class T>
    static void setCallback(ref_ptr<T>& held, T* callback, const std::vector<StateSet*>& owners,
                            void (*count)(StateSet&, bool))
    {
        const bool hadOne = held.valid();
        held = callback;
        if (hadOne == held.valid()) return;
        for (StateSet* owner : owners) count(*owner, !hadOne);
    }

    template<class Child> static void adopt(StateSet& owner, Child& child)
    {
        child.addParent(&owner);
        if (child.getUpdateCallback()) countUpdateCallback(owner, true);
        if (child.getEventCallback()) countEventCallback(owner, true);
    }

    template<class Child> static void abandon(StateSet& owner, Child& child)
    {
        child.removeParent(&owner);
        if (child.getUpdateCallback()) countUpdateCallback(owner, false);
        if (child.getEventCallback()) countEventCallback(owner, false);
    }

    template<class List, class Child>
    static void put(StateSet& owner, List& list, const typename List::key_type& key, Child& child, unsigned value)
    {
        auto& [held, flags] = list[key];
        flags = value & (StateAttribute::OVERRIDE | StateAttribute::PROTECTED);
        if (held.get() == &child) return;
        adopt(owner, child);
        if (held.valid()) abandon(owner, *held);
        held = &child;
    }

    template<class List> static void erase(StateSet& owner, List& list, const typename List::key_type& key)
    {
        const auto entry = list.find(key);
        if (entry == list.end()) return;
        if (entry->second.first.valid()) abandon(owner, *entry->second.first);
        list.erase(entry);
    }

    /// The replacement is taken by value, since it may be the list itself.
    template<class List> static void replace(StateSet& owner, List& list, List replacement)
    {
        forEachIn(replacement, [&](auto& child) { adopt(owner, child); });
        forEachIn(list, [&](auto& child) { abandon(owner, child); });
        list.swap(replacement);
    }

    template<class Key, class Entry, class Action>
    static void forEachIn(const std::map<Key, Entry>& list, Action action)
    {
        for (const auto& entry : list)
            if (entry.second.first.valid()) action(*entry.second.first);
    }

    template<class Action> static void forEachIn(const TextureAttributeList& units, Action action)
    {
        for (const AttributeList& list : units) forEachIn(list, action);
    }

    template<class Action> static void forEachAttribute(const StateSet& owner, Action action)
    {
        forEachIn(owner._attributeList, action);
        forEachIn(owner._textureAttributeList, action);
    }

    template<class Action> static void forEachChild(const StateSet& owner, Action action)
    {
        forEachAttribute(owner, action);
        forEachIn(owner._uniformList, action);
    }

    template<class Change> static void changeTraversalNeeds(StateSet& owner, Change change);
    template<class Select> static void runCallbacks(StateSet& owner, NodeVisitor* visitor, Select callbackOf);
};

} // namespace osg
