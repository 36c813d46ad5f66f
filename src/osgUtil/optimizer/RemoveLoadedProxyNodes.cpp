// REMOVE_LOADED_PROXY_NODES.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"
#include "Rewiring.h"

namespace osgUtil
{

Optimizer::RemoveLoadedProxyNodesVisitor::RemoveLoadedProxyNodesVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, REMOVE_LOADED_PROXY_NODES)
{}

void Optimizer::RemoveLoadedProxyNodesVisitor::apply(osg::ProxyNode& proxy)
{
    if (!isFirstVisit(proxy)) return;
    if (!isAtRoot() && passes::isExactly<osg::ProxyNode>(proxy) && proxy.getNumChildren() == proxy.getNumFileNames() &&
        isOperationPermissibleForObject(&proxy) && _redundantNodeList.insert(&proxy).second)
        _found.push_back(&proxy);
    traverse(proxy);
}

void Optimizer::RemoveLoadedProxyNodesVisitor::removeRedundantNodes()
{
    passes::Rewiring rewiring;
    for (const auto& node : passes::takeInOrder(_found, _redundantNodeList))
        if (osg::Group* proxy = node->asGroup()) rewiring.succeed(*proxy, *passes::makeGroupLike(*proxy));
    rewiring.commit();
}

} // namespace osgUtil
