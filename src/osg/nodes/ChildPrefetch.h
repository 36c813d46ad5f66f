// A large scene does not fit in the cache, so the speed of a traversal is set by how early each node is asked for.
#pragma once

#include "osg/culling/FastPaths.h"

#include <osg/Geode>
#include <osg/MatrixTransform>
#include <osg/StateSetSwitchNode>

namespace osg::nodes
{

/// True for the kinds whose traverse is known to visit all children in order.
inline bool isPlainGroup(const Node& node)
{
    return isExactly<Geode>(node) || isExactly<MatrixTransform>(node) || isExactly<Group>(node) ||
           isExactly<StateSetSwitchNode>(node);
}

/// For loops that cannot afford a virtual call to getNumChildren() at each step.
inline const NodeList& childrenOf(const Group& group)
{
    struct Access : Group
    {
        using Group::_children;
    };
    return group.*&Access::_children;
}

/// Where a plain group's first child pointer is stored, without reading it. Null for any other node.
inline const ref_ptr<Node>* firstChildSlot(const Node& node)
{
    if (!isPlainGroup(node)) return nullptr;
    const NodeList& children = childrenOf(static_cast<const Group&>(node));
    return children.empty() ? nullptr : children.data();
}

/// Follows a number of links down the chain of first children, and prefetches what the next link leads to.
/// Links alternate between a node's list of children and the first node in it.
template<int links> inline void prefetchChain(const Node* node)
{
    if constexpr (links == 0)
        prefetchPlacement(node);
    else if (const ref_ptr<Node>* slot = firstChildSlot(*node))
    {
        if constexpr (links == 1)
            prefetch(slot);
        else if constexpr (links == 2)
            prefetchPlacement<sizeof(Group)>(slot->get());
        else
            prefetchChain<links - 2>(slot->get());
    }
}

/// A pipeline: each child is met five times on its way here, and each time loads what the last visit uncovered.
inline void prefetchSiblings(const NodeList& siblings, std::size_t next)
{
    const std::size_t count = siblings.size();
    if (next + 2 >= count) return;
    if (next + 10 < count) prefetchChain<0>(siblings[next + 10].get());
    if (next + 8 < count) prefetchChain<1>(siblings[next + 8].get());
    if (next + 6 < count) prefetchChain<2>(siblings[next + 6].get());
    if (next + 4 < count) prefetchChain<3>(siblings[next + 4].get());
    prefetchChain<4>(siblings[next + 2].get());
}

} // namespace osg::nodes
