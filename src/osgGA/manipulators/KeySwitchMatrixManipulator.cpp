#include <osgGA/KeySwitchMatrixManipulator>

#include <utility>

namespace osgGA
{
namespace
{

template<class Function> void forEachIn(const KeySwitchMatrixManipulator::KeyManipMap& manipulators, Function function)
{
    for (const auto& [key, named] : manipulators)
        if (named.second) function(*named.second);
}

} // namespace

void KeySwitchMatrixManipulator::addMatrixManipulator(int key, std::string name, CameraManipulator* cm)
{
    if (!cm) return;
    _manips[key] = {std::move(name), cm};
    if (_current) return;

    // A home that the application gave to the manipulator itself is kept.
    _current = cm;
    if (!_autoComputeHomePosition) cm->setHomePosition(_homeEye, _homeCenter, _homeUp);
    if (_coordinateFrameCallback) cm->setCoordinateFrameCallback(getCoordinateFrameCallback());
}

void KeySwitchMatrixManipulator::addNumberedMatrixManipulator(CameraManipulator* cm)
{
    if (cm) addMatrixManipulator('1' + int(_manips.size()), cm->className(), cm);
}

const CameraManipulator* KeySwitchMatrixManipulator::getMatrixManipulatorWithIndex(unsigned int index) const
{
    return index < _manips.size() ? std::next(_manips.begin(), index)->second.second.get() : nullptr;
}

const CameraManipulator* KeySwitchMatrixManipulator::getMatrixManipulatorWithKey(unsigned int key) const
{
    const auto found = _manips.find(int(key));
    return found == _manips.end() ? nullptr : found->second.second.get();
}

CameraManipulator* KeySwitchMatrixManipulator::getMatrixManipulatorWithIndex(unsigned int index)
{
    return const_cast<CameraManipulator*>(std::as_const(*this).getMatrixManipulatorWithIndex(index));
}

CameraManipulator* KeySwitchMatrixManipulator::getMatrixManipulatorWithKey(unsigned int key)
{
    return const_cast<CameraManipulator*>(std::as_const(*this).getMatrixManipulatorWithKey(key));
}

void KeySwitchMatrixManipulator::selectMatrixManipulator(unsigned int index)
{
    if (CameraManipulator* next = getMatrixManipulatorWithIndex(index)) handOverTo(*next);
}

void KeySwitchMatrixManipulator::handOverTo(CameraManipulator& next)
{
    if (_current == &next) return;
    // One that was added after the viewer set these has missed them.
    if (!next.getCoordinateFrameCallback()) next.setCoordinateFrameCallback(getCoordinateFrameCallback());
    if (!next.getNode() && getNode()) next.setNode(getNode());
    if (_current) next.setByMatrix(_current->getMatrix());
    _current = &next;
}

bool KeySwitchMatrixManipulator::handle(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    const bool isKey = ea.getEventType() == GUIEventAdapter::KEYDOWN && !ea.getHandled();
    CameraManipulator* chosen = isKey ? getMatrixManipulatorWithKey(ea.getKey()) : nullptr;
    if (chosen && chosen != _current)
    {
        handOverTo(*chosen);
        chosen->init(ea, us);
    }
    return (_current && _current->handle(ea, us)) || chosen;
}

void KeySwitchMatrixManipulator::getUsage(osg::ApplicationUsage& usage) const
{
    for (const auto& [key, named] : _manips)
    {
        usage.addKeyboardMouseBinding(key, "Move the camera with " + named.first);
        if (named.second) named.second->getUsage(usage);
    }
}

// The current manipulator

void KeySwitchMatrixManipulator::setByMatrix(const osg::Matrixd& matrix)
{
    if (_current) _current->setByMatrix(matrix);
}

void KeySwitchMatrixManipulator::setByInverseMatrix(const osg::Matrixd& matrix)
{
    if (_current) _current->setByInverseMatrix(matrix);
}

osg::Matrixd KeySwitchMatrixManipulator::getMatrix() const { return _current ? _current->getMatrix() : osg::Matrixd(); }
osg::Matrixd KeySwitchMatrixManipulator::getInverseMatrix() const
{
    return _current ? _current->getInverseMatrix() : osg::Matrixd();
}

void KeySwitchMatrixManipulator::updateCamera(osg::Camera& camera)
{
    if (!_current) return;
    // The current one may set more than the view, and a subclass of this one may alter the view.
    _current->updateCamera(camera);
    if (const osg::Matrixd view = getInverseMatrix(); view != _current->getInverseMatrix()) camera.setViewMatrix(view);
}

osgUtil::SceneView::FusionDistanceMode KeySwitchMatrixManipulator::getFusionDistanceMode() const
{
    return _current ? _current->getFusionDistanceMode() : CameraManipulator::getFusionDistanceMode();
}

float KeySwitchMatrixManipulator::getFusionDistanceValue() const
{
    return _current ? _current->getFusionDistanceValue() : CameraManipulator::getFusionDistanceValue();
}

const osg::Node* KeySwitchMatrixManipulator::getNode() const { return _current ? _current->getNode() : nullptr; }
osg::Node* KeySwitchMatrixManipulator::getNode() { return _current ? _current->getNode() : nullptr; }

void KeySwitchMatrixManipulator::init(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    if (_current) _current->init(ea, us);
}

// All the manipulators

void KeySwitchMatrixManipulator::setCoordinateFrameCallback(CoordinateFrameCallback* cb)
{
    CameraManipulator::setCoordinateFrameCallback(cb);
    forEachIn(_manips, [&](CameraManipulator& each) { each.setCoordinateFrameCallback(cb); });
}

void KeySwitchMatrixManipulator::setNode(osg::Node* node)
{
    forEachIn(_manips, [&](CameraManipulator& each) { each.setNode(node); });
}

void KeySwitchMatrixManipulator::setHomePosition(const osg::Vec3d& eye, const osg::Vec3d& center, const osg::Vec3d& up,
                                                 bool autoCompute)
{
    CameraManipulator::setHomePosition(eye, center, up, autoCompute);
    forEachIn(_manips, [&](CameraManipulator& each) { each.setHomePosition(eye, center, up, autoCompute); });
}

void KeySwitchMatrixManipulator::setAutoComputeHomePosition(bool flag)
{
    CameraManipulator::setAutoComputeHomePosition(flag);
    forEachIn(_manips, [&](CameraManipulator& each) { each.setAutoComputeHomePosition(flag); });
}

void KeySwitchMatrixManipulator::computeHomePosition() { computeHomePosition(nullptr); }

void KeySwitchMatrixManipulator::computeHomePosition(const osg::Camera* camera, bool useBoundingBox)
{
    forEachIn(_manips, [&](CameraManipulator& each) { each.computeHomePosition(camera, useBoundingBox); });
}

void KeySwitchMatrixManipulator::finishAnimation()
{
    forEachIn(_manips, [](CameraManipulator& each) { each.finishAnimation(); });
}

void KeySwitchMatrixManipulator::home(const GUIEventAdapter& ea, GUIActionAdapter& us)
{
    forEachIn(_manips, [&](CameraManipulator& each) { each.home(ea, us); });
}

void KeySwitchMatrixManipulator::home(double currentTime)
{
    forEachIn(_manips, [&](CameraManipulator& each) { each.home(currentTime); });
}

} // namespace osgGA
