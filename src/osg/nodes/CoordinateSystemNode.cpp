#include <osg/CoordinateSystemNode>

namespace osg
{

CoordinateSystemNode::CoordinateSystemNode() = default;

CoordinateSystemNode::CoordinateSystemNode(const std::string& format, const std::string& coordinateSystem)
    : _format(format), _cs(coordinateSystem)
{}

CoordinateSystemNode::CoordinateSystemNode(const CoordinateSystemNode& other, const CopyOp& copyop)
    : Group(other, copyop)
{
    set(other);
}

CoordinateSystemNode::~CoordinateSystemNode() = default;

void CoordinateSystemNode::set(const CoordinateSystemNode& other)
{
    setFormat(other._format);
    setCoordinateSystem(other._cs);
    setEllipsoidModel(other._ellipsoidModel.get());
}

CoordinateFrame CoordinateSystemNode::computeLocalCoordinateFrame(const Vec3d& position) const
{
    CoordinateFrame frame = Matrixd::translate(position.x(), position.y(), 0);
    if (!_ellipsoidModel) return frame;

    Vec3d place;
    _ellipsoidModel->convertXYZToLatLongHeight(position.x(), position.y(), position.z(), place[0], place[1], place[2]);
    _ellipsoidModel->computeLocalToWorldTransformFromLatLongHeight(place[0], place[1], 0, frame);
    return frame;
}

Vec3d CoordinateSystemNode::computeLocalUpVector(const Vec3d& position) const
{
    return _ellipsoidModel ? _ellipsoidModel->computeLocalUpVector(position[0], position[1], position[2])
                           : Vec3d(0, 0, 1);
}

} // namespace osg
