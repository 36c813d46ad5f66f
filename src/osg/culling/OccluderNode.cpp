#include <osg/OccluderNode>

namespace osg
{

ConvexPlanarOccluder::ConvexPlanarOccluder() = default;

ConvexPlanarOccluder::ConvexPlanarOccluder(const ConvexPlanarOccluder& other, const CopyOp& copyop)
    : Object(other, copyop), _occluder(other._occluder), _holeList(other._holeList)
{}

ConvexPlanarOccluder::~ConvexPlanarOccluder() = default;

OccluderNode::OccluderNode() = default;

OccluderNode::OccluderNode(const OccluderNode& other, const CopyOp& copyop)
    : Group(other, copyop), _occluder(static_cast<ConvexPlanarOccluder*>(copyop(other.getOccluder())))
{}

OccluderNode::~OccluderNode() = default;

void OccluderNode::setOccluder(ConvexPlanarOccluder* occluder)
{
    _occluder = occluder;
    dirtyBound();
}

BoundingSphere OccluderNode::computeBound() const
{
    BoundingBox outline;
    if (_occluder)
        for (const Vec3& corner : _occluder->getOccluder().getVertexList()) outline.expandBy(corner);

    BoundingSphere bound = Group::computeBound();
    bound.expandBy(outline);
    return bound;
}

} // namespace osg
