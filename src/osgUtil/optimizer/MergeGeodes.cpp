// MERGE_GEODES.
#include <osgUtil/Optimizer>

#include "InheritedState.h"
#include "NodeKinds.h"
#include "Rewiring.h"

namespace osgUtil
{

Optimizer::MergeGeodesVisitor::MergeGeodesVisitor(Optimizer* optimizer) : OptimizerPassVisitor(optimizer, MERGE_GEODES)
{}

void Optimizer::MergeGeodesVisitor::apply(osg::Group& group)
{
    if (!isFirstVisit(group)) return;
    if (passes::isExactly<osg::Group>(group)) mergeGeodes(group);
    traverse(group);
}

bool Optimizer::MergeGeodesVisitor::mergeGeodes(osg::Group& group)
{
    using namespace passes;
    if (group.getNumChildren() < 2 || addressesByPosition(group) || !isOperationPermissibleForObject(&group))
        return false;

    const auto canMerge = [this](osg::Geode& geode) {
        return !isShared(geode) && !isDynamic(geode) && !hasCallbacks(geode) && !hasUserData(geode) &&
               !hasOwnBound(geode) && geode.getCullingActive() && isOperationPermissibleForObject(&geode) &&
               !(inheritedState().at(geode) & KeepsTraversalOrder);
    };
    std::map<std::pair<const osg::StateSet*, osg::Node::NodeMask>, osg::Geode*> firsts;
    osg::NodeList kept;
    for (unsigned i = 0; i < group.getNumChildren(); ++i)
    {
        auto* geode = asExactly<osg::Geode>(kept.emplace_back(group.getChild(i)).get());
        if (!geode || !canMerge(*geode)) continue;
        osg::Geode* first = firsts.try_emplace({geode->getStateSet(), geode->getNodeMask()}, geode).first->second;
        if (mergeGeode(*first, *geode)) kept.pop_back();
    }
    if (kept.size() == group.getNumChildren()) return false;
    setChildren(group, kept);
    return true;
}

bool Optimizer::MergeGeodesVisitor::mergeGeode(osg::Geode& lhs, osg::Geode& rhs)
{
    if (&lhs == &rhs) return false;
    for (const auto& child : passes::takeChildren(rhs)) lhs.addChild(child);
    return true;
}

} // namespace osgUtil
