#include <osgUtil/Optimizer>

#include "InheritedState.h"

namespace osgUtil
{

BaseOptimizerVisitor::BaseOptimizerVisitor(Optimizer* optimizer, unsigned int operation)
    : NodeVisitor(TRAVERSE_ALL_CHILDREN), _optimizer(optimizer), _operationType(operation)
{
    setNodeMaskOverride(~0u);
}

bool OptimizerPassVisitor::isFirstVisit(const osg::Node& node)
{
    // The scene may have changed since this visitor's last traversal.
    if (getNodePath().size() == 1 && getNodePath().front() == &node)
    {
        _entered.clear();
        _inheritedState.reset();
    }
    return node.getNumParents() < 2 || _entered.insert(&node).second;
}

void OptimizerPassVisitor::traverseOnce(osg::Node& node)
{
    if (isFirstVisit(node)) traverse(node);
}

passes::InheritedState& OptimizerPassVisitor::inheritedState()
{
    if (!_inheritedState) _inheritedState = std::make_shared<passes::InheritedState>();
    return *_inheritedState;
}

} // namespace osgUtil
