#include <osgGA/CameraManipulator>

#include <osg/ComputeBoundsVisitor>

#include <algorithm>
#include <cmath>

namespace osgGA
{
namespace
{

osg::Vec3d axisOf(const osg::CoordinateFrame& frame, int row) { return {frame(row, 0), frame(row, 1), frame(row, 2)}; }

osg::BoundingSphere sphereAroundBoxOf(osg::Node& node)
{
    osg::ComputeBoundsVisitor bounds;
    node.accept(bounds);
    const osg::BoundingBox& box = bounds.getBoundingBox();
    return box.valid() ? osg::BoundingSphere(box.center(), box.radius()) : node.getBound();
}

double distanceThatShows(double radius, const osg::Camera* camera)
{
    double left, right, bottom, top, zNear, zFar;
    if (camera && camera->getProjectionMatrixAsFrustum(left, right, bottom, top, zNear, zFar))
    {
        const double halfExtent = std::min(std::abs(right - left), std::abs(top - bottom)) / 2;
        return radius * std::hypot(1.0, zNear / halfExtent);
    }
    if (camera && camera->getProjectionMatrixAsOrtho(left, right, bottom, top, zNear, zFar))
        return std::abs(zFar - zNear) / 2;
    return 3.5 * radius;
}

} // namespace

CameraManipulator::CameraManipulator() = default;

CameraManipulator::CameraManipulator(const CameraManipulator& other, const osg::CopyOp& copyOp)
    : osg::Object(other, copyOp), osg::Callback(other, copyOp), GUIEventHandler(other, copyOp),
      _intersectTraversalMask(other._intersectTraversalMask), _coordinateFrameCallback(other._coordinateFrameCallback)
{
    CameraManipulator::setHomePosition(other._homeEye, other._homeCenter, other._homeUp,
                                       other._autoComputeHomePosition);
}

CameraManipulator::~CameraManipulator() = default;

osg::CoordinateFrame CameraManipulator::getCoordinateFrame(const osg::Vec3d& position) const
{
    return _coordinateFrameCallback ? _coordinateFrameCallback->getCoordinateFrame(position) : osg::CoordinateFrame();
}

osg::Vec3d CameraManipulator::getSideVector(const osg::CoordinateFrame& cf) const { return axisOf(cf, 0); }
osg::Vec3d CameraManipulator::getFrontVector(const osg::CoordinateFrame& cf) const { return axisOf(cf, 1); }
osg::Vec3d CameraManipulator::getUpVector(const osg::CoordinateFrame& cf) const { return axisOf(cf, 2); }

void CameraManipulator::updateCamera(osg::Camera& camera) { camera.setViewMatrix(getInverseMatrix()); }

osgUtil::SceneView::FusionDistanceMode CameraManipulator::getFusionDistanceMode() const
{
    return osgUtil::SceneView::PROPORTIONAL_TO_SCREEN_DISTANCE;
}

void CameraManipulator::setHomePosition(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up,
                                        bool autoCompute)
{
    _homeUp = up;
    _homeCenter = center;
    _homeEye = eye;
    _autoComputeHomePosition = autoCompute;
}

void CameraManipulator::getHomePosition(osg::Vec3d& eye, osg::Vec3d& center, osg::Vec3d& up) const
{
    eye = _homeEye;
    center = _homeCenter;
    up = _homeUp;
}

void CameraManipulator::computeHomePosition(const osg::Camera* camera, bool useBoundingBox)
{
    osg::Node* node = getNode();
    if (!node) return;
    const osg::BoundingSphere bound = useBoundingBox ? sphereAroundBoxOf(*node) : node->getBound();
    const osg::Vec3d center = bound.center();
    const double distance = distanceThatShows(std::max(double(bound.radius()), 1e-6), camera);
    setHomePosition(center - osg::Vec3d(0, distance, 0), center, {0, 0, 1}, _autoComputeHomePosition);
}

bool CameraManipulator::handle(Event* event, osg::Object* object, osg::NodeVisitor* nv)
{
    return GUIEventHandler::handle(event, object, nv);
}

bool CameraManipulator::handle(const GUIEventAdapter&, GUIActionAdapter&) { return false; }

std::string CameraManipulator::getManipulatorName() const
{
    const std::string name = className();
    return name.substr(0, name.rfind("Manipulator"));
}

} // namespace osgGA
