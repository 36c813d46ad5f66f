#include <osgUtil/CullVisitor>

#include "osg/culling/FastPaths.h"

#include <osg/Geode>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/StateSetSwitchNode>

// The walk over plain groups. A large scene does not fit in the cache, so its speed is set by how early each node is
// asked for, and next by the chain of virtual calls from accept to the last apply.

namespace osgUtil
{
namespace
{

/// True for the kinds whose traverse is known to visit all children in order.
inline bool isPlainGroup(const osg::Node& node)
{
    return osg::isExactly<osg::Geode>(node) || osg::isExactly<osg::MatrixTransform>(node) ||
           osg::isExactly<osg::Group>(node) || osg::isExactly<osg::StateSetSwitchNode>(node);
}

inline const osg::NodeList& childrenOf(const osg::Group& group)
{
    struct Access : osg::Group
    {
        using Group::_children;
    };
    return group.*&Access::_children;
}

/// Where a plain group's first child pointer is stored, without reading it. Null for any other node.
inline const osg::ref_ptr<osg::Node>* firstChildSlot(const osg::Node& node)
{
    if (!isPlainGroup(node)) return nullptr;
    const osg::NodeList& children = childrenOf(static_cast<const osg::Group&>(node));
    return children.empty() ? nullptr : children.data();
}

/// Cull reads a node's type and the last members of Node, and after those its children, box or matrix.
template<std::size_t end> inline void prefetchNode(const osg::Node* node)
{
    osg::prefetch<sizeof(osg::Referenced)>(node);
    osg::prefetch<end, sizeof(osg::Node) - 48>(node);
}

/// Follows a number of links down the chain of first children, and prefetches what the next link leads to.
/// Links alternate between a node's list of children and the first node in it.
template<int links> inline void prefetchChain(const osg::Node* node)
{
    if constexpr (links == 0)
        prefetchNode<sizeof(osg::Transform) + sizeof(osg::Matrix)>(node);
    else if (const osg::ref_ptr<osg::Node>* slot = firstChildSlot(*node))
    {
        if constexpr (links == 1)
            osg::prefetch(slot);
        else if constexpr (links == 2)
            prefetchNode<sizeof(osg::Group)>(slot->get());
        else
            prefetchChain<links - 2>(slot->get());
    }
}

/// A pipeline: each child is met five times on its way here, and each time loads what the last visit uncovered.
inline void prefetchSiblings(const osg::NodeList& siblings, std::size_t next)
{
    const std::size_t count = siblings.size();
    if (next + 10 < count) prefetchChain<0>(siblings[next + 10].get());
    if (next + 8 < count) prefetchChain<1>(siblings[next + 8].get());
    if (next + 6 < count) prefetchChain<2>(siblings[next + 6].get());
    if (next + 4 < count) prefetchChain<3>(siblings[next + 4].get());
    if (next + 2 < count) prefetchChain<4>(siblings[next + 2].get());
}

} // namespace

void CullVisitor::visitChild(osg::Node& child)
{
    const auto visitAs = [&]<class Kind>(Kind& node) {
        if (!validNodeMask(node)) return;
        _nodePath.push_back(&node);
        CullVisitor::apply(node);
        _nodePath.pop_back();
    };
    if (!_dispatchesDirectly)
        child.accept(*this);
    else if (osg::isExactly<osg::Geometry>(child))
        visitAs(static_cast<osg::Drawable&>(child));
    else if (osg::isExactly<osg::Geode>(child))
        visitAs(static_cast<osg::Geode&>(child));
    else if (osg::isExactly<osg::MatrixTransform>(child))
        visitAs(static_cast<osg::Transform&>(child));
    else
        child.accept(*this);
}

// The count is read again for each child, since a cull callback may edit the group.
void CullVisitor::traverseChildren(osg::Group& group)
{
    const osg::NodeList& children = childrenOf(group);
    for (std::size_t i = 0; i < children.size(); ++i)
    {
        if (i + 2 < children.size()) prefetchSiblings(children, i);
        visitChild(*children[i]);
    }
}

void CullVisitor::handle_cull_callbacks_and_traverse(osg::Node& node)
{
    if (osg::Callback* callback = node.getCullCallback())
        callback->run(&node, this);
    else if (_traversalMode >= TRAVERSE_ALL_CHILDREN && isPlainGroup(node))
        traverseChildren(static_cast<osg::Group&>(node));
    else
        traverse(node);
}

void CullVisitor::handle_cull_callbacks_and_accept(osg::Node& node, osg::Node* acceptNode)
{
    if (!node.getCullCallback()) return acceptNode->accept(*this);
    node.getCullCallback()->run(&node, this);
}

void CullVisitor::traverseInState(osg::Node& node, const osg::StateSet* stateset)
{
    if (stateset) pushStateSet(stateset);
    handle_cull_callbacks_and_traverse(node);
    if (stateset) popStateSet();
}

void CullVisitor::traverseVisible(osg::Node& node, const osg::StateSet* stateset)
{
    if (isCulled(node)) return;
    pushCurrentMask();
    traverseInState(node, stateset);
    popCurrentMask();
}

} // namespace osgUtil
