#include <osgGA/TerrainManipulator>

#include "Pointer.h"
#include "Pose.h"
#include "Surface.h"

namespace osgGA
{

TerrainManipulator::TerrainManipulator(int flags) : OrbitManipulator(flags) {}

TerrainManipulator::TerrainManipulator(const TerrainManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), OrbitManipulator(other, copyOp),
      _previousUp(other._previousUp)
{}

void TerrainManipulator::setRotationMode(RotationMode mode) { setVerticalAxisFixed(mode != ELEVATION_AZIM_ROLL); }

TerrainManipulator::RotationMode TerrainManipulator::getRotationMode() const
{
    return _verticalAxisFixed ? ELEVATION_AZIM : ELEVATION_AZIM_ROLL;
}

void TerrainManipulator::setNode(osg::Node* node)
{
    OrbitManipulator::setNode(node);
    if (node && (_flags & UPDATE_MODEL_SIZE)) setMinimumDistance(closestZoomIn(_modelSize));
}

void TerrainManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    _rotation = matrix.getRotate();
    _center = matrix.getTrans() + _rotation * cameraForward * _distance;
    centerOnSurfaceAhead();
}

void TerrainManipulator::setTransformation(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up)
{
    _rotation = rotationThatLooks(center - eye, up, _rotation);
    _distance = (center - eye).length();
    _center = center;
    centerOnSurfaceAhead();
}

void TerrainManipulator::centerOnSurfaceAhead()
{
    const osg::Vec3d forward = _rotation * cameraForward, eye = _center - forward * _distance;
    if (_node)
    {
        const osg::BoundingSphere& bound = _node->getBound();
        const double reach = (eye - bound.center()).length() + bound.radius();
        if (intersect(eye, eye + forward * reach, _center)) _distance = (_center - eye).length();
    }
    _previousUp = localUpAt(*this, _center);
    // With a fixed vertical axis, OpenSceneGraph leaves the roll until the first turn, and home views count on that.
    if (!_verticalAxisFixed) clampOrientation();
}

void TerrainManipulator::clampOrientation() { fixVerticalAxis(_rotation, localUpAt(*this, _center), true); }

bool TerrainManipulator::performMovementMiddleMouseButton(const double seconds, const double dx, const double dy)
{
    // The centre moves in the local horizontal plane, however the camera is tilted.
    osg::Vec3d ahead = _previousUp ^ (_rotation * cameraRight);
    ahead.normalize();
    const osg::Vec2d shift = panFor({dx, dy}, _distance) * getThrowScale(seconds);
    _center += (ahead ^ _previousUp) * shift.x() + ahead * shift.y();
    dropCenterToSurface();

    // On a globe, the camera leans with the ground.
    const osg::Vec3d up = localUpAt(*this, _center);
    osg::Quat lean;
    lean.makeRotate(_previousUp, up);
    _rotation *= lean;
    _previousUp = up;
    return true;
}

void TerrainManipulator::dropCenterToSurface()
{
    if (!_node) return;
    const osg::Vec3d from = _center;
    osg::Vec3d reach = localUpAt(*this, from) * (_node->getBound().radius() / 4);
    // A surface below wins only if it is nearer than the one above.
    if (intersect(from, from + reach, _center)) reach = _center - from;
    intersect(from, from - reach, _center);
}

bool TerrainManipulator::performMovementRightMouseButton(const double seconds, double, const double dy)
{
    // Pushing the centre forwards would take it under the ground.
    zoomModel(float(getThrowScale(seconds) * dy), false);
    return true;
}

bool TerrainManipulator::intersect(const osg::Vec3d& start, const osg::Vec3d& end, osg::Vec3d& intersection) const
{
    const auto hit = firstSurfaceBetween(*this, start, end);
    if (hit) intersection = hit->point;
    return hit.has_value();
}

} // namespace osgGA
