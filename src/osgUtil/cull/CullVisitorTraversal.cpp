#include <osgUtil/CullVisitor>

#include "osg/nodes/ChildPrefetch.h"
#include "osgUtil/cull/FlatCuller.h"

#include <osg/Geometry>

// The walk over plain groups, which spares the chain of virtual calls from accept to the last apply.

namespace osgUtil
{

using osg::nodes::childrenOf;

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
void CullVisitor::visitChildren(osg::Group& group, std::size_t first, std::size_t end)
{
    const osg::NodeList& children = childrenOf(group);
    for (std::size_t i = first; i < std::min(end, children.size()); ++i)
    {
        osg::nodes::prefetchSiblings(children, i);
        visitChild(*children[i]);
    }
}

void CullVisitor::traverseChildren(osg::Group& group)
{
    std::size_t next = 0;
    const bool mayBeFlat = _usesFlatGroups && childrenOf(group).size() > 1;
    // Held, since the children between its runs may do anything to the group.
    if (const osg::ref_ptr<const osg::FlatGroup> flat = mayBeFlat ? osg::FlatGroup::of(group) : nullptr)
        for (const osg::FlatGroup::Run& run : flat->runs())
        {
            visitChildren(group, next, run.firstChild);
            next = run.firstChild;
            if (!flat->isCurrentCopyOf(group) || !FlatCuller::suits(*this)) break;
            FlatCuller(*this, *flat).cull(run);
            next = run.endChild;
        }
    visitChildren(group, next, SIZE_MAX);
}

void CullVisitor::handle_cull_callbacks_and_traverse(osg::Node& node)
{
    if (osg::Callback* callback = node.getCullCallback())
        callback->run(&node, this);
    else if (_traversalMode >= TRAVERSE_ALL_CHILDREN && osg::nodes::isPlainGroup(node))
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
