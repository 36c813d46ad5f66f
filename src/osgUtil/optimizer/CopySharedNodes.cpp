// COPY_SHARED_NODES.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"
#include "Rewiring.h"

#include <unordered_map>
#include <unordered_set>

namespace osgUtil
{
namespace passes
{
namespace
{

/// Copies nodes and drawables, but for those that have to stay shared.
class UnsharingCopy : public osg::CopyOp
{
public:
    explicit UnsharingCopy(const BaseOptimizerVisitor& rules) : _rules(rules) {}

    using CopyOp::operator();
    osg::Node* operator()(const osg::Node* node) const override
    {
        // The application changes a DYNAMIC node through its pointer, which would not reach a copy.
        if (!isDynamic(*node) && _rules.isLosslessOperationPermissible(node))
        {
            // A subclass without META_Node is cloned as its base class.
            osg::ref_ptr<osg::Object> copy = node->clone(*this);
            const osg::Object* made = copy.get();
            if (made && typeid(*made) == typeid(*node)) return copy.release()->asNode();
        }
        return const_cast<osg::Node*>(node);
    }

private:
    const BaseOptimizerVisitor& _rules;
};

} // namespace
} // namespace passes

Optimizer::CopySharedSubgraphsVisitor::CopySharedSubgraphsVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, COPY_SHARED_NODES)
{}

void Optimizer::CopySharedSubgraphsVisitor::apply(osg::Node& node)
{
    if (!isFirstVisit(node)) return;
    if (passes::isShared(node) && !isAtRoot() && _sharedNodeList.insert(&node).second) _found.push_back(&node);
    traverse(node);
}

void Optimizer::CopySharedSubgraphsVisitor::copySharedNodes()
{
    const osg::NodeList shared = passes::takeInOrder(_found, _sharedNodeList);
    std::unordered_map<const osg::Node*, bool> isPlaced;
    for (const auto& node : shared) isPlaced[node.get()] = false;

    const passes::UnsharingCopy copyOf(*this);
    std::vector<passes::Graft> grafts;
    for (const auto& parent : passes::parentsOf(shared))
        for (unsigned i = 0; i < parent->getNumChildren(); ++i)
        {
            const auto entry = isPlaced.find(parent->getChild(i));
            if (entry == isPlaced.end() || !std::exchange(entry->second, true)) continue;
            if (osg::Node* copy = copyOf(entry->first); copy != entry->first) grafts.push_back({parent, i, copy});
        }
    passes::attach(grafts);
}

} // namespace osgUtil
