#include <osgUtil/SmoothingVisitor>

#include "Normals.h"

namespace osgUtil
{

SmoothingVisitor::SmoothingVisitor() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

SmoothingVisitor::~SmoothingVisitor() = default;

void SmoothingVisitor::smooth(osg::Geometry& geometry, double creaseAngle)
{
    mesh::smoothNormals({&geometry}, creaseAngle);
}

void SmoothingVisitor::apply(osg::Geometry& geometry) { smooth(geometry, _creaseAngle); }

void SmoothingVisitor::apply(osg::Node& node)
{
    // A subclass expects to be shown each node.
    if (typeid(*this) != typeid(SmoothingVisitor)) return traverse(node);
    mesh::smoothNormals(mesh::findGeometries(node, *this), _creaseAngle);
}

} // namespace osgUtil
