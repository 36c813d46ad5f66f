// The last step of FLATTEN_STATIC_TRANSFORMS: of the transforms that stay, those in a row become one.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"
#include "Rewiring.h"

namespace osgUtil
{

Optimizer::CombineStaticTransformsVisitor::CombineStaticTransformsVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, FLATTEN_STATIC_TRANSFORMS)
{}

void Optimizer::CombineStaticTransformsVisitor::apply(osg::MatrixTransform& transform)
{
    using namespace passes;
    if (!isFirstVisit(transform)) return;

    const auto canTakeMatrix = [this](const osg::Node& child) {
        return isExactly<osg::MatrixTransform>(child) && isStaticTransform(child) && !isShared(child) &&
               !hasCallbacks(child) && !hasOwnBound(child) && isLosslessOperationPermissible(&child);
    };
    if (!isAtRoot() && transform.getNumChildren() == 1 && isStaticTransform(transform) && isBare(transform) &&
        isOperationPermissibleForObject(&transform) && canTakeMatrix(*transform.getChild(0)) &&
        _transformSet.insert(&transform).second)
        _found.push_back(&transform);
    traverse(transform);
}

bool Optimizer::CombineStaticTransformsVisitor::removeTransforms(osg::Node* nodeWeCannotRemove)
{
    passes::Rewiring rewiring;
    bool foldedAny = false;
    // Parents come first, so a matrix is handed all the way down a chain.
    for (const auto& node : passes::takeInOrder(_found, _transformSet))
    {
        if (node == nodeWeCannotRemove) continue;
        auto& outer = static_cast<osg::MatrixTransform&>(*node);
        static_cast<osg::MatrixTransform*>(outer.getChild(0))->postMult(outer.getMatrix());
        rewiring.bypass(outer);
        foldedAny = true;
    }
    rewiring.commit();
    return foldedAny;
}

} // namespace osgUtil
