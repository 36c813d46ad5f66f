#include <osgUtil/TriStripDriver>

#include "GeometryParts.h"

namespace osgUtil
{

TriStripDriver::TriStripDriver(Optimizer* optimizer) : TriStripVisitor(optimizer)
{
    // A draw call for each strip would cost far more than the shorter indices save.
    setMergeTriangleStrips(true);
}

void TriStripDriver::run(osg::Node& scene)
{
    scene.accept(*this);
    stripify();
}

void TriStripDriver::apply(osg::Geometry& geometry)
{
    if (passes::staysAsItIs(geometry) && isOperationPermissibleForObject(&geometry) && passes::isConsistent(geometry))
        TriStripVisitor::apply(geometry);
}

} // namespace osgUtil
