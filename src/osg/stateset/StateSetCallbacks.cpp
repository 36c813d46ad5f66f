// The update and event callbacks of a StateSet and of its contents, and the counts that lead traversals to them.
#include <osg/StateSet>

#include "StateSetLinks.h"

#include <osg/Node>
#include <osg/NodeVisitor>

namespace osg
{
template<class Change> void StateSet::Links::changeTraversalNeeds(StateSet& owner, Change change)
{
    const bool neededUpdates = owner.requiresUpdateTraversal(), neededEvents = owner.requiresEventTraversal();
    change();
    if (neededUpdates != owner.requiresUpdateTraversal())
        for (Node* parent : owner._parents)
            parent->setNumChildrenRequiringUpdateTraversal(
                stateset::recount(parent->getNumChildrenRequiringUpdateTraversal(), !neededUpdates));
    if (neededEvents != owner.requiresEventTraversal())
        for (Node* parent : owner._parents)
            parent->setNumChildrenRequiringEventTraversal(
                stateset::recount(parent->getNumChildrenRequiringEventTraversal(), !neededEvents));
}

template<class Select> void StateSet::Links::runCallbacks(StateSet& owner, NodeVisitor* visitor, Select callbackOf)
{
    const auto run = [&](auto& object) {
        // The reference lets a callback remove itself.
        if (auto* callback = callbackOf(object))
        {
            const ref_ptr<osg::Callback> running = callback;
            (*callback)(&object, visitor);
        }
    };
    const ref_ptr<StateSet> kept = owner.referenceCount() > 0 ? &owner : nullptr;
    run(owner);

    // Callbacks may edit the lists, so they run from a copy. It is a stack, which nested calls share and which keeps
    // its capacity from frame to frame.
    thread_local std::vector<ref_ptr<Object>> waiting;
    const std::size_t first = waiting.size();
    forEachChild(owner, [&](auto& child) {
        if (callbackOf(child)) waiting.emplace_back(&child);
    });
    for (std::size_t i = first; i < waiting.size(); ++i)
    {
        if (Uniform* uniform = waiting[i]->asUniform())
            run(*uniform);
        else
            run(*waiting[i]->asStateAttribute());
    }
    waiting.resize(first);
}

bool StateSet::Callback::run(Object* object, Object* data)
{
    StateSet* stateSet = object ? object->asStateSet() : nullptr;
    NodeVisitor* visitor = data ? data->asNodeVisitor() : nullptr;
    if (!stateSet || !visitor) return traverse(object, data);
    (*this)(stateSet, visitor);
    return true;
}

void StateSet::setUpdateCallback(Callback* callback)
{
    Links::changeTraversalNeeds(*this, [&] { _updateCallback = callback; });
}

void StateSet::setEventCallback(Callback* callback)
{
    Links::changeTraversalNeeds(*this, [&] { _eventCallback = callback; });
}

void StateSet::setNumChildrenRequiringUpdateTraversal(unsigned int count)
{
    Links::changeTraversalNeeds(*this, [&] { _numChildrenRequiringUpdateTraversal = count; });
}

void StateSet::setNumChildrenRequiringEventTraversal(unsigned int count)
{
    Links::changeTraversalNeeds(*this, [&] { _numChildrenRequiringEventTraversal = count; });
}

void StateSet::runUpdateCallbacks(NodeVisitor* visitor)
{
    Links::runCallbacks(*this, visitor, [](auto& object) { return object.getUpdateCallback(); });
}

void StateSet::runEventCallbacks(NodeVisitor* visitor)
{
    Links::runCallbacks(*this, visitor, [](auto& object) { return object.getEventCallback(); });
}

void StateSet::computeDataVariance()
{
    bool changes = _updateCallback.valid() || _eventCallback.valid();
    Links::forEachChild(*this, [&](auto& child) {
        if (child.getDataVariance() == UNSPECIFIED && (child.getUpdateCallback() || child.getEventCallback()))
            child.setDataVariance(DYNAMIC);
        changes |= child.getDataVariance() == DYNAMIC;
    });
    if (getDataVariance() == UNSPECIFIED) setDataVariance(changes ? DYNAMIC : STATIC);
}
} // namespace osg
