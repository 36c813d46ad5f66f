#include <osgManipulator/Dragger>

#include <algorithm>

namespace osgManipulator
{
PointerInfo::PointerInfo() : _hitIter(_hitList.end()) {}

PointerInfo::PointerInfo(const PointerInfo& other) { *this = other; }

PointerInfo& PointerInfo::operator=(const PointerInfo& other)
{
    if (&other == this) return *this;
    _hitList = other._hitList;
    _hitIter = _hitList.begin();
    other.getNearFarPoints(_nearPoint, _farPoint);
    _eyeDir = other._eyeDir;
    _MVPW = other._MVPW;
    _inverseMVPW = other._inverseMVPW;
    return *this;
}

void PointerInfo::reset()
{
    setCamera(nullptr);
    _hitIter = _hitList.erase(_hitList.begin(), _hitList.end());
}

void PointerInfo::addIntersection(const osg::NodePath& nodePath, const osg::Vec3d& intersectionPoint)
{
    _hitList.emplace_back(nodePath, intersectionPoint);
    if (_hitList.size() == 1) _hitIter = _hitList.begin();
}

void PointerInfo::next() { _hitIter = completed() ? _hitIter : std::next(_hitIter); }

bool PointerInfo::completed() const { return _hitIter == _hitList.end(); }

bool PointerInfo::contains(const osg::Node* node) const
{
    return node && !completed() && std::ranges::count(_hitIter->first, node) > 0;
}

osg::Vec3d PointerInfo::getLocalIntersectPoint() const { return completed() ? osg::Vec3d() : _hitIter->second; }

void PointerInfo::setCamera(osg::Camera* camera)
{
    const osg::Matrix view = camera ? camera->getViewMatrix() : osg::Matrix();
    const osg::Viewport* viewport = camera ? camera->getViewport() : nullptr;
    _MVPW = camera ? view * camera->getProjectionMatrix() : view;
    if (viewport) _MVPW *= viewport->computeWindowMatrix();
    _inverseMVPW = osg::Matrix::inverse(_MVPW);

    _eyeDir = osg::Matrix::transform3x3(view, osg::Vec3d(0, 0, 1));
    _eyeDir.normalize();
}

void PointerInfo::setMousePosition(float pixel_x, float pixel_y)
{
    projectWindowXYIntoObject({pixel_x, pixel_y}, _nearPoint, _farPoint);
}

bool PointerInfo::projectWindowXYIntoObject(const osg::Vec2d& windowCoord, osg::Vec3d& nearPoint,
                                            osg::Vec3d& farPoint) const
{
    nearPoint = osg::Vec3d(windowCoord, 0) * _inverseMVPW;
    farPoint = osg::Vec3d(windowCoord, 1) * _inverseMVPW;
    return true;
}

void PointerInfo::setNearFarPoints(osg::Vec3d nearPoint, osg::Vec3d farPoint)
{
    _eyeDir = (_farPoint = farPoint) - (_nearPoint = nearPoint);
}

void PointerInfo::getNearFarPoints(osg::Vec3d& nearPoint, osg::Vec3d& farPoint) const
{
    farPoint = _farPoint;
    nearPoint = _nearPoint;
}
} // namespace osgManipulator
