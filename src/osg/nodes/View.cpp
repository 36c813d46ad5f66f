#include <osg/View>

#include <algorithm>
#include <utility>

namespace osg
{

namespace
{

template<class ViewType, class Function> void forEachCameraOf(ViewType& view, Function function)
{
    if (view.getCamera()) function(*view.getCamera());
    for (unsigned int i = 0; i < view.getNumSlaves(); ++i)
        if (view.getSlave(i)._camera) function(*view.getSlave(i)._camera);
}

/// A camera that outlives its view must not point at it. Views that were copied share cameras with another.
void detachCameras(View& view)
{
    forEachCameraOf(view, [&](Camera& camera) {
        if (camera.getView() == &view) camera.setView(nullptr);
    });
}

} // namespace

View::Slave::Slave(bool useMastersSceneData) : _useMastersSceneData(useMastersSceneData) {}

View::Slave::Slave(Camera* camera, const Matrixd& projectionOffset, const Matrixd& viewOffset, bool useMastersSceneData)
    : _camera(camera), _projectionOffset(projectionOffset), _viewOffset(viewOffset),
      _useMastersSceneData(useMastersSceneData)
{}

View::Slave::~Slave() = default;

void View::Slave::updateSlave(View& view)
{
    if (!_updateSlaveCallback) return updateSlaveImplementation(view);
    _updateSlaveCallback->updateSlave(view, *this);
}

void View::Slave::updateSlaveImplementation(View& view)
{
    const Camera* master = view.getCamera();
    if (!master || !_camera) return;

    _camera->inheritCullSettings(*master);
    if (_camera->getReferenceFrame() != Transform::RELATIVE_RF) return;
    _camera->setViewMatrix(master->getViewMatrix() * _viewOffset);
    _camera->setProjectionMatrix(master->getProjectionMatrix() * _projectionOffset);
}

View::View() : _camera(new Camera)
{
    setLightingMode(HEADLIGHT);

    // The screen is taken as a window on the scene, at its real size and distance.
    const DisplaySettings& screen = *DisplaySettings::instance();
    const double height = screen.getScreenHeight();
    const double fovy = RadiansToDegrees(2 * std::atan2(height / 2, double(screen.getScreenDistance())));
    _camera->setProjectionMatrixAsPerspective(fovy, screen.getScreenWidth() / height, 1, 10000);
    _camera->setClearColor(Vec4(0.2f, 0.2f, 0.4f, 1.0f));
    _camera->getOrCreateStateSet()->setGlobalDefaults();
    _camera->setView(this);
}

View::View(const View& other, const CopyOp& copyop)
    : Object(other, copyop), _lightingMode(other._lightingMode), _light(other._light), _camera(other._camera),
      _slaves(other._slaves)
{}

View::~View() { detachCameras(*this); }

void View::take(View& other)
{
    if (&other == this) return;

    detachCameras(*this);
    _lightingMode = other._lightingMode;
    _light = std::exchange(other._light, nullptr);
    _camera = std::exchange(other._camera, nullptr);
    _slaves = std::exchange(other._slaves, {});
    forEachCameraOf(*this, [this](Camera& camera) { camera.setView(this); });
}

void View::setLightingMode(LightingMode mode)
{
    _lightingMode = mode;
    if (mode == NO_LIGHT || _light) return;

    _light = new Light;
    _light->setAmbient(Vec4(0, 0, 0, 1));
    _light->setDiffuse(Vec4(0.8f, 0.8f, 0.8f, 1));
    _light->setSpecular(Vec4(1, 1, 1, 1));
}

void View::setCamera(Camera* camera)
{
    if (_camera) _camera->setView(nullptr);
    _camera = camera;
    if (!camera) return;
    camera->setView(this);
    camera->setRenderer(createRenderer(camera));
}

bool View::addSlave(Camera* camera, bool useMastersSceneData)
{
    return addSlave(camera, Matrix(), Matrix(), useMastersSceneData);
}

bool View::addSlave(Camera* camera, const Matrix& projectionOffset, const Matrix& viewOffset, bool useMastersSceneData)
{
    if (!camera) return false;

    camera->setView(this);
    if (useMastersSceneData && camera != _camera)
    {
        camera->removeChildren(0, camera->getNumChildren());
        for (unsigned int i = 0; _camera && i < _camera->getNumChildren(); ++i) camera->addChild(_camera->getChild(i));
    }
    _slaves.emplace_back(camera, projectionOffset, viewOffset, useMastersSceneData).updateSlave(*this);
    camera->setRenderer(createRenderer(camera));
    return true;
}

bool View::removeSlave(unsigned int pos)
{
    if (pos >= _slaves.size()) return false;
    if (Camera* camera = _slaves[pos]._camera.get()) camera->setView(nullptr);
    _slaves.erase(_slaves.begin() + pos);
    return true;
}

unsigned int View::findSlaveIndexForCamera(Camera* camera) const
{
    const auto found = std::ranges::find_if(_slaves, [&](const Slave& slave) { return slave._camera == camera; });
    return static_cast<unsigned int>(found - _slaves.begin());
}

View::Slave* View::findSlaveForCamera(Camera* camera)
{
    const unsigned int index = findSlaveIndexForCamera(camera);
    return index < _slaves.size() ? &_slaves[index] : nullptr;
}

void View::updateSlaves()
{
    // By index, because a callback may add or remove slaves.
    for (std::size_t i = 0; i < _slaves.size(); ++i) _slaves[i].updateSlave(*this);
}

void View::resizeGLObjectBuffers(unsigned int maxSize)
{
    forEachCameraOf(*this, [&](Camera& camera) { camera.resizeGLObjectBuffers(maxSize); });
}

void View::releaseGLObjects(State* state) const
{
    forEachCameraOf(*this, [&](const Camera& camera) { camera.releaseGLObjects(state); });
}

} // namespace osg
