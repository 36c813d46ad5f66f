#include <osgViewer/View>

#include "Cameras.h"

#include <osg/CoordinateSystemNode>
#include <osg/Geometry>
#include <osgViewer/Renderer>
#include <osgViewer/config/AcrossAllScreens>
#include <osgViewer/config/SingleScreen>
#include <osgViewer/config/SingleWindow>

#include <algorithm>
#include <utility>

namespace osgViewer
{
namespace
{

/// Resolves UNSPECIFIED variance, and finds the first coordinate system on the same walk.
class SceneSurvey : public osg::NodeVisitor
{
public:
    explicit SceneSurvey(bool resolveVariance)
        : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN), _resolveVariance(resolveVariance)
    {
        setNodeMaskOverride(~0u);
    }

    void apply(osg::Node& node) override
    {
        if (_resolveVariance && node.getStateSet()) node.getStateSet()->computeDataVariance();
        if (_resolveVariance && node.asDrawable()) node.computeDataVariance();
        traverse(node);
    }

    void apply(osg::CoordinateSystemNode& node) override
    {
        if (coordinateSystemPath.empty()) coordinateSystemPath = getNodePath();
        apply(static_cast<osg::Node&>(node));
    }

    osg::NodePath coordinateSystemPath;

private:
    bool _resolveVariance;
};

class ViewCoordinateFrame : public osgGA::CameraManipulator::CoordinateFrameCallback
{
public:
    explicit ViewCoordinateFrame(View* view) : _view(view) {}

    osg::CoordinateFrame getCoordinateFrame(const osg::Vec3d& position) const override
    {
        const osg::NodePath path = _view.valid() ? _view->getCoordinateSystemNodePath() : osg::NodePath();
        const auto* system = path.empty() ? nullptr : dynamic_cast<const osg::CoordinateSystemNode*>(path.back());
        if (!system) return osg::CoordinateFrame::translate(position);

        const osg::Matrixd toWorld = osg::computeLocalToWorld(path);
        osg::CoordinateFrame frame =
            system->computeLocalCoordinateFrame(position * osg::Matrixd::inverse(toWorld)) * toWorld;
        frame.orthoNormalize(osg::CoordinateFrame(frame));
        return frame;
    }

private:
    osg::observer_ptr<View> _view;
};

template<class List, class Item> void addOnce(List& list, Item* item)
{
    if (item && std::count(list.begin(), list.end(), item) == 0) list.emplace_back(item);
}

} // namespace

View::View()
{
    setUpDefaults();
    setStats(new osg::Stats("View"));
}

// NOLINTNEXTLINE(bugprone-copy-constructor-init): a copy of the base would share its camera
View::View(const View& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::View(), _displaySettings(other._displaySettings),
      _fusionDistanceMode(other._fusionDistanceMode), _fusionDistanceValue(other._fusionDistanceValue)
{
    // A camera belongs to one view, so the copy keeps a new one and takes over its settings.
    setUpDefaults();
    setStats(new osg::Stats("View"));
    setLightingMode(other.getLightingMode());
    if (!other.getCamera()) return;
    getCamera()->setProjectionMatrix(other.getCamera()->getProjectionMatrix());
    getCamera()->setViewMatrix(other.getCamera()->getViewMatrix());
    getCamera()->setClearColor(other.getCamera()->getClearColor());
}

View::~View() = default;

void View::setUpDefaults()
{
    _startTick = osg::Timer::instance()->getStartTick();
    _frameStamp = new osg::FrameStamp;
    _scene = new Scene;
    _eventQueue = new osgGA::EventQueue;
    // The base class made the camera before this class's createRenderer could be called.
    getCamera()->setRenderer(View::createRenderer(getCamera()));
}

osg::GraphicsOperation* View::createRenderer(osg::Camera* camera)
{
    camera->setStats(new osg::Stats("Camera"));
    return new Renderer(camera);
}

void View::take(osg::View& rhs)
{
    osg::View::take(rhs);
    if (auto* other = dynamic_cast<View*>(&rhs); other && other != this)
    {
        if (other->getSceneData()) _scene = std::exchange(other->_scene, new Scene);
        if (other->_cameraManipulator) setCameraManipulator(std::exchange(other->_cameraManipulator, nullptr), false);
        _eventHandlers.splice(_eventHandlers.end(), other->_eventHandlers);
        _displaySettings = std::exchange(other->_displaySettings, nullptr);
        setFusionDistance(other->_fusionDistanceMode, other->_fusionDistanceValue);
        other->_coordinateSystemNodePath.clearNodePath();
    }
    computeActiveCoordinateSystemNodePath();
    assignSceneDataToCameras();
}

void View::setStartTick(osg::Timer_t tick)
{
    _startTick = tick;
    for (const auto& device : _eventSources)
        if (device->getEventQueue()) device->getEventQueue()->setStartTick(tick);
}

void View::setSceneData(osg::Node* node)
{
    if (node == getSceneData()) return;
    const osg::ref_ptr<osg::Node> kept = node;
    if (Scene* shown = Scene::getScene(node))
        _scene = shown;
    else
    {
        // Another view that shares the old Scene goes on showing it.
        if (_scene->referenceCount() > 1) _scene = new Scene;
        _scene->setSceneData(node);
    }

    SceneSurvey survey(true);
    if (node) node->accept(survey);
    setCoordinateSystemNodePath(survey.coordinateSystemPath);
    assignSceneDataToCameras();
}

void View::computeActiveCoordinateSystemNodePath()
{
    SceneSurvey survey(false);
    if (osg::Node* root = getSceneData()) root->accept(survey);
    setCoordinateSystemNodePath(survey.coordinateSystemPath);
}

void View::setCoordinateSystemNodePath(const osg::NodePath& nodePath)
{
    _coordinateSystemNodePath.setNodePath(nodePath);
}

osg::NodePath View::getCoordinateSystemNodePath() const
{
    osg::NodePath path;
    _coordinateSystemNodePath.getNodePath(path);
    return path;
}

void View::assignSceneDataToCameras()
{
    osg::Node* root = getSceneData();
    if (_cameraManipulator) _cameraManipulator->setNode(root);
    home();

    for (osg::Camera* camera : camerasOf(*this))
    {
        const Slave* slave = findSlaveForCamera(camera);
        if (slave && !slave->_useMastersSceneData) continue;
        camera->removeChildren(0, camera->getNumChildren());
        if (root) camera->addChild(root);
        if (auto* renderer = dynamic_cast<Renderer*>(camera->getRenderer())) renderer->setCompileOnNextDraw(true);
    }
}

void View::addDevice(osgGA::Device* device)
{
    addOnce(_eventSources, device);
    if (device && device->getEventQueue()) device->getEventQueue()->setStartTick(_startTick);
}

void View::removeDevice(osgGA::Device* device) { std::erase(_eventSources, device); }

void View::addEventHandler(osgGA::EventHandler* handler) { addOnce(_eventHandlers, handler); }

void View::removeEventHandler(osgGA::EventHandler* handler) { std::erase(_eventHandlers, handler); }

void View::setCameraManipulator(osgGA::CameraManipulator* manipulator, bool resetPosition)
{
    _cameraManipulator = manipulator;
    if (!manipulator) return;
    manipulator->setCoordinateFrameCallback(new ViewCoordinateFrame(this));
    if (osg::Node* root = getSceneData()) manipulator->setNode(root);
    if (resetPosition) home();
}

void View::home()
{
    if (!_cameraManipulator) return;
    const osg::ref_ptr<osgGA::GUIEventAdapter> state = _eventQueue->createEvent();
    _cameraManipulator->home(*state, *this);
}

void View::init()
{
    const osg::ref_ptr<osgGA::GUIEventAdapter> frame = _eventQueue->createEvent();
    frame->setEventType(osgGA::GUIEventAdapter::FRAME);
    if (_cameraManipulator) _cameraManipulator->init(*frame, *this);
}

void View::setFusionDistance(osgUtil::SceneView::FusionDistanceMode mode, float value)
{
    _fusionDistanceValue = value;
    _fusionDistanceMode = mode;
}

void View::apply(ViewConfig* config)
{
    _lastAppliedViewConfig = config;
    // A config may apply another, which must neither free it nor take its place.
    if (const osg::ref_ptr<ViewConfig> applied = config)
    {
        applied->configure(*this);
        _lastAppliedViewConfig = applied;
    }
}

void View::setUpViewAcrossAllScreens() { apply(new AcrossAllScreens); }

void View::setUpViewOnSingleScreen(unsigned int screenNum) { apply(new SingleScreen(screenNum)); }

void View::setUpViewInWindow(int x, int y, int width, int height, unsigned int screenNum)
{
    apply(new SingleWindow(x, y, width, height, screenNum));
}

bool View::containsCamera(const osg::Camera* camera) const
{
    return camera == getCamera() ||
           std::ranges::any_of(_slaves, [camera](const Slave& slave) { return slave._camera == camera; });
}

void View::requestRedraw()
{
    if (_viewerBase.valid()) _viewerBase->_requestRedraw = true;
}

void View::requestContinuousUpdate(bool needed)
{
    if (_viewerBase.valid()) _viewerBase->_requestContinousUpdate = needed;
}

bool View::requiresUpdateSceneGraph() const
{
    return (_camera && _camera->getUpdateCallback()) || (_scene && _scene->requiresUpdateSceneGraph());
}

bool View::requiresRedraw() const { return _scene && _scene->requiresRedraw(); }

} // namespace osgViewer
