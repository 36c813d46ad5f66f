// FLATTEN_STATIC_TRANSFORMS and its form that copies shared subgraphs. Both first settle which transforms stay, such
// that every path brings the same matrix to a node, and then move each node once.
#include <osgUtil/Optimizer>

#include "Baking.h"
#include "InheritedState.h"
#include "NodeKinds.h"
#include "Rewiring.h"
#include "Warming.h"

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace osgUtil
{
namespace passes
{
namespace
{

/// Copies nodes and drawables, and shares among the copies what the originals share.
class SameShapeCopy : public osg::CopyOp
{
public:
    using CopyOp::operator();
    osg::Node* operator()(const osg::Node* node) const override
    {
        osg::Node*& copy = _copies[node];
        if (!copy) copy = node->clone(*this)->asNode();
        return copy;
    }

private:
    mutable std::unordered_map<const osg::Node*, osg::Node*> _copies;
};

void makeIdentity(osg::Transform& transform)
{
    if (osg::MatrixTransform* general = transform.asMatrixTransform()) return general->setMatrix(osg::Matrix());
    osg::PositionAttitudeTransform& placed = *transform.asPositionAttitudeTransform();
    placed.setPosition({});
    placed.setAttitude({});
    placed.setScale({1, 1, 1});
    placed.setPivotPoint({});
}

class Flattener
{
public:
    Flattener(const BaseOptimizerVisitor& rules, osg::Node& root) : _rules(rules), _root(root)
    {
        survey();
        if (_limitsOfShared.empty()) return;
        _pinned = nodesSharedWithOutside(root);
        if (!_pinned.empty()) survey();
    }

    void keepRoot() { _staying.insert(&_root); }

    /// Keeps the transforms above each node that paths reach with different matrices.
    void avoidConflicts()
    {
        // Keeping some transforms can set others at odds. Real scenes settle at once; the limit keeps time linear.
        constexpr int mostRounds = 8;
        for (int round = 1; !_limitsOfShared.empty() && pinConflicts(); ++round)
        {
            if (round == mostRounds)
                for (const auto& [node, limits] : _limitsOfShared) _pinned.insert(node);
            survey();
        }
    }

    /// Gives each such node a copy for every further matrix.
    void copyConflicts()
    {
        if (_limitsOfShared.empty()) return;
        std::map<std::pair<const osg::Node*, osg::Matrix>, osg::Node*> variants;
        std::unordered_set<const osg::Node*> claimed;
        std::vector<Graft> grafts;
        descend([&](const Arrival& at) -> osg::Node* {
            if (!at.parent || !isShared(*at.node)) return at.node;
            const auto [variant, isNew] = variants.try_emplace({at.node, *at.matrix}, at.node);
            if (isNew && !claimed.insert(at.node).second) variant->second = SameShapeCopy()(at.node);
            if (variant->second != at.node) grafts.push_back({at.parent, at.index, variant->second});
            return isNew ? variant->second : nullptr;
        });
        attach(grafts);
    }

    bool bake(const osg::Node* irreplaceable)
    {
        std::unordered_set<const osg::Node*> entered;
        std::vector<osg::Transform*> baked;
        ArrayBaker arrays;
        descend([&](const Arrival& at) -> osg::Node* {
            if (isShared(*at.node) && !entered.insert(at.node).second) return nullptr;
            if (!at.matrix->isIdentity()) bakeInto(*at.node, *at.matrix, arrays);
            if (at.node->asTransform() && !_staying.contains(at.node)) baked.push_back(at.node->asTransform());
            return at.node;
        });

        Rewiring rewiring;
        for (osg::Transform* transform : baked)
            if (transform == &_root || transform == irreplaceable)
                makeIdentity(*transform);
            else
                rewiring.succeed(*transform, *makeGroupLike(*transform));
        rewiring.commit();
        return !baked.empty();
    }

private:
    struct Arrival
    {
        osg::Group* parent;
        unsigned index;
        osg::Node* node;
        /// The product of the transforms above that go.
        const osg::Matrix* matrix;
    };

    void survey()
    {
        _limitsOfShared.clear();
        _staying.clear();
        limitsWithin(_root);
    }

    /// What the subgraph asks of the transforms above it. Notes the transforms in it that stay.
    unsigned limitsWithin(osg::Node& node)
    {
        unsigned limits = bakingLimitsOf(node);
        if (!_rules.isLosslessOperationPermissible(&node) || (_state.own(node) & ReadsObjectSpace)) limits |= NoMatrix;
        osg::Group* group = node.asGroup();
        for (unsigned i = 0; group && i < group->getNumChildren(); ++i)
        {
            _surveyWarmer.approach(*group, i);
            limits |= limitsOfChild(*group->getChild(i));
        }

        const osg::Transform* transform = node.asTransform();
        if (!transform || (meetsLimits(*transform, limits) && !(_state.above(node) & ReadsObjectSpace))) return limits;
        _staying.insert(transform);
        return NoMatrix;
    }

    unsigned limitsOfChild(osg::Node& child)
    {
        if (!isShared(child)) return limitsWithin(child);
        if (const auto known = _limitsOfShared.find(&child); known != _limitsOfShared.end()) return known->second;
        const unsigned limits = limitsWithin(child) | (_pinned.contains(&child) ? NoMatrix : 0u);
        return _limitsOfShared[&child] = limits;
    }

    bool pinConflicts()
    {
        const std::size_t before = _pinned.size();
        std::unordered_map<const osg::Node*, const osg::Matrix*> firstMatrices;
        descend([&](const Arrival& at) -> osg::Node* {
            if (!isShared(*at.node)) return at.node;
            const auto [first, isNew] = firstMatrices.try_emplace(at.node, at.matrix);
            if (!isNew && *first->second != *at.matrix) _pinned.insert(at.node);
            return isNew ? at.node : nullptr;
        });
        return _pinned.size() > before;
    }

    /// Walks down from the root, depth first. The function returns the node to go on into, or null.
    template<class Function> void descend(Function arrive)
    {
        Warmer warmer(Arrays);
        std::deque<osg::Matrix> matrices(1);
        const osg::Matrix* const identity = &matrices.front();
        for (std::vector<Arrival> pending{{nullptr, 0, &_root, identity}}; !pending.empty();)
        {
            const Arrival at = pending.back();
            pending.pop_back();
            if (at.parent) warmer.approach(*at.parent, at.index);
            osg::Node* node = arrive(at);
            osg::Group* group = node ? node->asGroup() : nullptr;
            if (!group) continue;

            const osg::Matrix* below = at.matrix;
            if (const osg::Transform* transform = group->asTransform())
                below = _staying.contains(group) ? identity : &matrices.emplace_back(matrixOf(*transform) * *below);
            else if (const auto* billboard = asExactly<osg::Billboard>(group))
                below = &matrices.emplace_back(matrixForDrawablesOf(*billboard, *below));
            for (unsigned i = group->getNumChildren(); i-- > 0;)
                pending.push_back({group, i, group->getChild(i), below});
        }
    }

    const BaseOptimizerVisitor& _rules;
    osg::Node& _root;
    InheritedState _state;
    Warmer _surveyWarmer{Arrays};
    std::unordered_map<const osg::Node*, unsigned> _limitsOfShared;
    /// Shared nodes that no matrix may reach.
    std::set<const osg::Node*> _pinned;
    std::unordered_set<const osg::Node*> _staying;
};

} // namespace
} // namespace passes

Optimizer::FlattenStaticTransformsVisitor::FlattenStaticTransformsVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, FLATTEN_STATIC_TRANSFORMS)
{}

void Optimizer::FlattenStaticTransformsVisitor::apply(osg::Node& node) { _found.push_back(&node); }

bool Optimizer::FlattenStaticTransformsVisitor::removeTransforms(osg::Node* nodeWeCannotRemove)
{
    const osg::NodeList roots(_found.begin(), _found.end());
    _found.clear();
    bool bakedAny = false;
    for (const auto& root : roots)
    {
        passes::Flattener flattener(*this, *root);
        flattener.avoidConflicts();
        bakedAny |= flattener.bake(nodeWeCannotRemove);
    }
    return bakedAny;
}

Optimizer::FlattenStaticTransformsDuplicatingSharedSubgraphsVisitor::
    FlattenStaticTransformsDuplicatingSharedSubgraphsVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, FLATTEN_STATIC_TRANSFORMS_DUPLICATING_SHARED_SUBGRAPHS)
{}

void Optimizer::FlattenStaticTransformsDuplicatingSharedSubgraphsVisitor::apply(osg::Node& node)
{
    passes::Flattener flattener(*this, node);
    flattener.keepRoot();
    flattener.copyConflicts();
    flattener.bake(nullptr);
}

} // namespace osgUtil
