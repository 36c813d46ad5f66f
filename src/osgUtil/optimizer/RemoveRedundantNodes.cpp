// REMOVE_REDUNDANT_NODES: first what is empty, then what only passes its children on.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"
#include "Rewiring.h"

#include <osg/AutoTransform>

namespace osgUtil
{
namespace passes
{
namespace
{

bool isOnlyAContainer(const osg::Group& group)
{
    // An application fills a DYNAMIC Geode later.
    if (isExactly<osg::Geode>(group)) return !isDynamic(group);
    return isExactly<osg::Group, osg::MatrixTransform, osg::PositionAttitudeTransform, osg::AutoTransform,
                     osg::Transform>(group);
}

/// A Billboard ignores a Group among its children, but would draw that Group's child.
bool isInBillboard(const osg::Node& node)
{
    return std::ranges::any_of(node.getParents(), [](const osg::Group* parent) {
        return parent->asGeode() && dynamic_cast<const osg::Billboard*>(parent);
    });
}

} // namespace
} // namespace passes

Optimizer::RemoveEmptyNodesVisitor::RemoveEmptyNodesVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, REMOVE_REDUNDANT_NODES)
{}

void Optimizer::RemoveEmptyNodesVisitor::apply(osg::Group& group)
{
    if (!isFirstVisit(group)) return;
    traverse(group);

    for (unsigned i = 0; i < group.getNumChildren(); ++i)
        if (!_redundantNodeList.contains(group.getChild(i))) return;
    if (!isAtRoot() && passes::isOnlyAContainer(group) && !passes::hasOwnBound(group) &&
        isOperationPermissibleForObject(&group) && _redundantNodeList.insert(&group).second)
        _found.push_back(&group);
}

void Optimizer::RemoveEmptyNodesVisitor::apply(osg::Geometry& geometry)
{
    using namespace passes;
    if (geometry.getNumPrimitiveSets() == 0 && !isAtRoot() && isExactly<osg::Geometry>(geometry) &&
        !isDynamic(geometry) && !geometry.getDrawCallback() && !geometry.getShape() && !hasOwnBound(geometry) &&
        isOperationPermissibleForObject(&geometry) && _redundantNodeList.insert(&geometry).second)
        _found.push_back(&geometry);
}

void Optimizer::RemoveEmptyNodesVisitor::removeEmptyNodes()
{
    passes::Rewiring rewiring;
    for (const auto& node : passes::takeInOrder(_found, _redundantNodeList)) rewiring.remove(*node);
    rewiring.commit();
}

Optimizer::RemoveRedundantNodesVisitor::RemoveRedundantNodesVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, REMOVE_REDUNDANT_NODES)
{}

bool Optimizer::RemoveRedundantNodesVisitor::isOperationPermissible(osg::Node& node)
{
    return node.getNumParents() > 0 && node.getName().empty() && !node.getUserDataContainer() && passes::isBare(node) &&
           isOperationPermissibleForObject(&node);
}

void Optimizer::RemoveRedundantNodesVisitor::apply(osg::Group& group)
{
    using namespace passes;
    if (!isFirstVisit(group)) return;

    const bool doesNothing = isStaticTransform(group) ? matrixOf(*group.asTransform()).isIdentity()
                                                      : group.getNumChildren() == 1 && isExactly<osg::Group>(group);
    if (doesNothing && !isAtRoot() && isOperationPermissible(group) && !isInBillboard(group) &&
        _redundantNodeList.insert(&group).second)
        _found.push_back(&group);
    traverse(group);
}

void Optimizer::RemoveRedundantNodesVisitor::removeRedundantNodes()
{
    passes::Rewiring rewiring;
    for (const auto& node : passes::takeInOrder(_found, _redundantNodeList))
    {
        osg::Group* group = node->asGroup();
        if (group && group->getNumChildren() == 1)
            rewiring.bypass(*group);
        else if (group)
            rewiring.succeed(*group, *passes::makeGroupLike(*group));
    }
    rewiring.commit();
}

} // namespace osgUtil
