#include <osgGA/NodeTrackerManipulator>

#include "Pose.h"
#include "Surface.h"

#include <osg/Transform>

#include <utility>

namespace osgGA
{
namespace
{

/// Empty once any of its nodes has been deleted.
osg::NodePath livingPathOf(const osg::ObserverNodePath& observed)
{
    osg::NodePath path;
    observed.getNodePath(path);
    return path;
}

} // namespace

NodeTrackerManipulator::NodeTrackerManipulator(int flags) : OrbitManipulator(flags) { _verticalAxisFixed = false; }

NodeTrackerManipulator::NodeTrackerManipulator(const NodeTrackerManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), OrbitManipulator(other, copyOp),
      _trackNodePath(other._trackNodePath), _trackerMode(other._trackerMode)
{}

void NodeTrackerManipulator::setTrackNodePath(const osg::NodePath& nodePath) { _trackNodePath.setNodePath(nodePath); }
void NodeTrackerManipulator::setTrackNode(osg::Node* node) { _trackNodePath.setNodePathTo(node); }

osg::Node* NodeTrackerManipulator::getTrackNode()
{
    return const_cast<osg::Node*>(std::as_const(*this).getTrackNode());
}

const osg::Node* NodeTrackerManipulator::getTrackNode() const
{
    const osg::NodePath path = livingPathOf(_trackNodePath);
    return path.empty() ? nullptr : path.back();
}

void NodeTrackerManipulator::setTrackerMode(TrackerMode mode) { _trackerMode = mode; }

void NodeTrackerManipulator::setRotationMode(RotationMode mode) { setVerticalAxisFixed(mode == ELEVATION_AZIM); }

NodeTrackerManipulator::RotationMode NodeTrackerManipulator::getRotationMode() const
{
    return _verticalAxisFixed ? ELEVATION_AZIM : TRACKBALL;
}

void NodeTrackerManipulator::setNode(osg::Node* node)
{
    OrbitManipulator::setNode(node);
    if (node && (_flags & UPDATE_MODEL_SIZE)) setMinimumDistance(closestZoomIn(_modelSize));
}

void NodeTrackerManipulator::computeHomePosition()
{
    const osg::Node* tracked = getTrackNode();
    if (!tracked) return;
    const osg::BoundingSphere& bound = tracked->getBound();
    const osg::Vec3d center = bound.center();
    setHomePosition(center - osg::Vec3d(0, 3.5 * std::abs(bound.radius()), 0), center, {0, 0, 1},
                    _autoComputeHomePosition);
}

void NodeTrackerManipulator::computeHomePosition(const osg::Camera* camera, bool useBoundingBox)
{
    OrbitManipulator::computeHomePosition(camera, useBoundingBox);
}

void NodeTrackerManipulator::computeNodeWorldToLocal(osg::Matrixd& worldToLocal) const
{
    worldToLocal = osg::computeWorldToLocal(livingPathOf(_trackNodePath));
}

void NodeTrackerManipulator::computeNodeLocalToWorld(osg::Matrixd& localToWorld) const
{
    localToWorld = osg::computeLocalToWorld(livingPathOf(_trackNodePath));
}

void NodeTrackerManipulator::computeNodeCenterAndRotation(osg::Vec3d& center, osg::Quat& rotation) const
{
    osg::NodePath path = livingPathOf(_trackNodePath);
    osg::Matrixd axes = osg::computeLocalToWorld(path);
    center = axes.getTrans();
    if (!path.empty() && path.back()->getBound().valid())
    {
        // A bound is in the space of the node's parent, even if the node is a transform.
        const osg::Vec3d middle = path.back()->getBound().center();
        path.pop_back();
        center = middle * osg::computeLocalToWorld(path);
    }

    const osg::CoordinateFrame frame = getCoordinateFrame(center);
    rotation = frame.getRotate();
    if (_trackerMode == NODE_CENTER_AND_AZIM)
    {
        const osg::Vec3d nodeX = getSideVector(axes);
        const double azimuth = std::atan2(nodeX * getFrontVector(frame), nodeX * getSideVector(frame));
        rotation = osg::Quat(azimuth, osg::Z_AXIS) * rotation;
    }
    else if (_trackerMode == NODE_CENTER_AND_ROTATION)
    {
        rotation = rotationThatLooks(-getUpVector(axes), getFrontVector(axes), rotation);
    }
}

void NodeTrackerManipulator::computePosition(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up)
{
    _distance = (center - eye).length();
    _rotation = rotationThatLooks(center - eye, up, _rotation);
    // The rotation is relative to the node, so its vertical is z even on a globe.
    if (_verticalAxisFixed) fixVerticalAxis(_rotation, osg::Z_AXIS, true);
}

void NodeTrackerManipulator::setTransformation(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up)
{
    _center = center;
    computePosition(eye, center, up);
}

void NodeTrackerManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    osg::Vec3d center;
    osg::Quat axes;
    computeNodeCenterAndRotation(center, axes);
    const osg::Matrixd relative = matrix * worldToCamera(center, axes);
    computePosition(relative.getTrans(), osg::Vec3d(), osg::Matrixd::transform3x3(cameraUp, relative));
}

osg::Matrixd NodeTrackerManipulator::getMatrix() const
{
    osg::Vec3d center;
    osg::Quat axes;
    computeNodeCenterAndRotation(center, axes);
    const osg::Quat rotation = _rotation * axes;
    return cameraToWorld(center - rotation * cameraForward * _distance, rotation);
}

osg::Matrixd NodeTrackerManipulator::getInverseMatrix() const
{
    return osg::Matrixd::inverse(NodeTrackerManipulator::getMatrix());
}

bool NodeTrackerManipulator::performMovementLeftMouseButton(const double seconds, const double dx, const double dy)
{
    if (!_verticalAxisFixed) return OrbitManipulator::performMovementLeftMouseButton(seconds, dx, dy);
    const double scale = getThrowScale(seconds);
    rotateWithFixedVertical(float(dx * scale), float(dy * scale), osg::Z_AXIS);
    return true;
}

// The node stays in the middle of the view, so there is no panning.
bool NodeTrackerManipulator::performMovementMiddleMouseButton(double, double, double) { return false; }

bool NodeTrackerManipulator::performMovementRightMouseButton(const double seconds, double, const double dy)
{
    zoomModel(float(dy * getThrowScale(seconds)), false);
    return true;
}

} // namespace osgGA
