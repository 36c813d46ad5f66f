// STATIC_OBJECT_DETECTION.
#include <osgUtil/Optimizer>

#include "NodeKinds.h"

namespace osgUtil
{

Optimizer::StaticObjectDetectionVisitor::StaticObjectDetectionVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, STATIC_OBJECT_DETECTION)
{}

void Optimizer::StaticObjectDetectionVisitor::apply(osg::Node& node)
{
    if (!isFirstVisit(node)) return;
    passes::forEachStateSet(node, [this](osg::StateSet& stateSet) { applyStateSet(stateSet); });
    osg::Drawable* drawable = node.asDrawable();
    if (drawable && isOperationPermissibleForObject(drawable)) drawable->computeDataVariance();
    traverse(node);
}

void Optimizer::StaticObjectDetectionVisitor::applyStateSet(osg::StateSet& stateset)
{
    if (isOperationPermissibleForObject(&stateset)) stateset.computeDataVariance();
}

} // namespace osgUtil
