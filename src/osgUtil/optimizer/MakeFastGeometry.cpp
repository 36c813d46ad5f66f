// MAKE_FAST_GEOMETRY.
#include <osgUtil/Optimizer>

namespace osgUtil
{

Optimizer::MakeFastGeometryVisitor::MakeFastGeometryVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, MAKE_FAST_GEOMETRY)
{}

void Optimizer::MakeFastGeometryVisitor::apply(osg::Geometry& geometry)
{
    if (isOperationPermissibleForObject(&geometry) && geometry.checkForDeprecatedData()) geometry.fixDeprecatedData();
}

} // namespace osgUtil
