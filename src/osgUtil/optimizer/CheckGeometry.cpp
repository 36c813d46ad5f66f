// CHECK_GEOMETRY.
#include <osgUtil/Optimizer>

#include "GeometryParts.h"
#include "InheritedState.h"
#include "NodeKinds.h"

#include <osgUtil/GeometryCheckVisitor>

namespace osgUtil
{
Optimizer::CheckGeometryVisitor::CheckGeometryVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, CHECK_GEOMETRY)
{}

void Optimizer::CheckGeometryVisitor::apply(osg::Geometry& geometry)
{
    using namespace passes;
    // The arrays of geometry that changes may be filled later, and those of deprecated geometry are read by index.
    if (!isFirstVisit(geometry) || !geometry.getVertexArray() || !isExactly<osg::Geometry>(geometry) ||
        isDynamic(geometry) || hasCallbacks(geometry) || !isOperationPermissibleForObject(&geometry) ||
        geometry.checkForDeprecatedData())
        return;

    // A restart index names no vertex, and an array with a divisor is read by instance.
    if (!isConsistent(geometry) && (inheritedState().at(geometry) & ReadsVertexNumbers)) return;

    GeometryCheckVisitor::check(geometry, getNodePath());
}

} // namespace osgUtil
