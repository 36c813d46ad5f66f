#include <osgUtil/Optimizer>

#include "InheritedState.h"
#include "NodeKinds.h"
#include "Warming.h"

namespace osgUtil
{
namespace passes
{
namespace
{

unsigned partsReadBy(unsigned option)
{
    switch (option)
    {
    case Optimizer::STATIC_OBJECT_DETECTION: return Attributes;
    case Optimizer::OPTIMIZE_TEXTURE_SETTINGS: return StateSets;
    case Optimizer::TESSELLATE_GEOMETRY:
    case Optimizer::MAKE_FAST_GEOMETRY:
    case Optimizer::CHECK_GEOMETRY:
    case Optimizer::MERGE_GEOMETRY: return Arrays;
    default: return 0;
    }
}

/// A subclass may want more.
bool looksOnlyAtGroups(const osg::NodeVisitor& visitor)
{
    using O = Optimizer;
    return isExactly<O::RemoveLoadedProxyNodesVisitor, O::CombineLODsVisitor, O::CombineStaticTransformsVisitor,
                     O::RemoveRedundantNodesVisitor, O::SpatializeGroupsVisitor, O::MergeGeodesVisitor>(visitor);
}

} // namespace
} // namespace passes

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

void OptimizerPassVisitor::traverse(osg::Node& node)
{
    if (passes::isExactly<osg::Geometry>(node)) return;
    if (getTraversalMode() != TRAVERSE_ALL_CHILDREN ||
        !passes::isExactly<osg::Group, osg::Geode, osg::MatrixTransform>(node))
        return NodeVisitor::traverse(node);

    auto& group = static_cast<osg::Group&>(node);
    const osg::NodeList& children = passes::childrenOf(group);
    const bool wantsGeometry = !passes::looksOnlyAtGroups(*this);
    passes::Warmer warmer(passes::partsReadBy(_operationType));
    for (unsigned i = 0; i < children.size(); ++i)
    {
        warmer.approach(group, i);
        if (wantsGeometry || !passes::isExactly<osg::Geometry>(*children[i])) children[i]->accept(*this);
    }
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
