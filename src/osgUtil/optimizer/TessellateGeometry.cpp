// TESSELLATE_GEOMETRY.
#include <osgUtil/Optimizer>
#include <osgUtil/Tessellator>

#include "InheritedState.h"
#include "NodeKinds.h"

namespace osgUtil
{

Optimizer::TessellateVisitor::TessellateVisitor(Optimizer* optimizer)
    : OptimizerPassVisitor(optimizer, TESSELLATE_GEOMETRY)
{}

void Optimizer::TessellateVisitor::apply(osg::Geometry& geometry)
{
    using namespace passes;
    const auto isPolygon = [](const auto& set) {
        return set && set->getMode() == GL_POLYGON && set->getNumIndices() > 3;
    };
    if (!isFirstVisit(geometry) || std::ranges::none_of(std::as_const(geometry).getPrimitiveSetList(), isPolygon) ||
        !isExactly<osg::Geometry>(geometry) || isDynamic(geometry) || hasCallbacks(geometry) ||
        !isOperationPermissibleForObject(&geometry) ||
        (inheritedState().at(geometry) & (ReadsVertexNumbers | DrawsOutlines)))
        return;
    const osg::ref_ptr<Tessellator> tessellator = new Tessellator;
    tessellator->retessellatePolygons(geometry);
}

} // namespace osgUtil
