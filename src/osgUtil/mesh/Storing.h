#pragma once

#include "Arrays.h"

namespace osgUtil::mesh
{

/// Changes the Geometry into the mesh. An array that nothing else refers to is edited in place; others are copied.
void store(osg::Geometry& geometry, const Mesh& mesh);

/// With 16-bit indices if they fit.
osg::ref_ptr<osg::DrawElements> makeElements(const Part& part);

} // namespace osgUtil::mesh
