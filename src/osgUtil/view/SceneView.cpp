#include <osgUtil/SceneView>

#include <osg/GLObjects>
#include <osg/LightModel>
#include <osg/View>
#include <osgUtil/GLObjectsVisitor>
#include <osgUtil/UpdateVisitor>

namespace osgUtil
{
namespace
{

osg::ref_ptr<osg::Light> makeViewLight()
{
    const auto grey = [](float level) { return osg::Vec4(level, level, level, 1); };
    osg::ref_ptr<osg::Light> light = new osg::Light(0);
    light->setSpecular(grey(1));
    light->setDiffuse(grey(0.8f));
    light->setAmbient(grey(0));
    return light;
}

SceneView::LightingMode lightingModeOf(const osg::View& view)
{
    if (view.getLightingMode() == osg::View::NO_LIGHT) return SceneView::NO_SCENEVIEW_LIGHT;
    return view.getLightingMode() == osg::View::HEADLIGHT ? SceneView::HEADLIGHT : SceneView::SKY_LIGHT;
}

} // namespace

SceneView::SceneView(osg::DisplaySettings* settings) : _displaySettings(settings)
{
    setCamera(new osg::Camera);
    setViewport(new osg::Viewport);
    setClearColor(osg::Vec4(0.2f, 0.2f, 0.4f, 1));
}

SceneView::SceneView(const SceneView& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::CullSettings(other), _camera(other._camera),
      _cameraWithOwnership(other._cameraWithOwnership), _renderInfo(other._renderInfo), _frameStamp(other._frameStamp),
      _displaySettings(other._displaySettings), _globalStateSet(other._globalStateSet),
      _secondaryStateSet(other._secondaryStateSet), _light(other._light), _lightingMode(other._lightingMode),
      _computeStereoMatricesCallback(other._computeStereoMatricesCallback),
      _fusionDistanceMode(other._fusionDistanceMode), _fusionDistanceValue(other._fusionDistanceValue),
      _prioritizeTextures(other._prioritizeTextures), _automaticFlush(other._automaticFlush),
      _resetColorMaskToAllEnabled(other._resetColorMaskToAllEnabled), _activeUniforms(other._activeUniforms)
{}

SceneView::~SceneView() = default;

void SceneView::setDefaults(unsigned int options)
{
    osg::CullSettings::setDefaults();
    readEnvironmentalVariables();
    getProjectionMatrix().makeIdentity();
    getViewMatrix().makeIdentity();
    setClearColor(osg::Vec4(0.2f, 0.2f, 0.4f, 1));

    if (!_globalStateSet) _globalStateSet = new osg::StateSet;
    if (options & CLEAR_GLOBAL_STATESET) _globalStateSet->clear();
    if (options & APPLY_GLOBAL_DEFAULTS) _globalStateSet->setGlobalDefaults();

    _lightingMode = options & HEADLIGHT ? HEADLIGHT : LightingMode(options & SKY_LIGHT);
    if (_lightingMode != NO_SCENEVIEW_LIGHT)
    {
        _light = makeViewLight();
        osg::ref_ptr<osg::LightModel> model = new osg::LightModel;
        model->setAmbientIntensity(osg::Vec4(0.1f, 0.1f, 0.1f, 1));
        _globalStateSet->setAttribute(model);
        _globalStateSet->setMode(GL_LIGHTING, osg::StateAttribute::ON);
        _globalStateSet->setAssociatedModes(_light.get(), osg::StateAttribute::ON);
    }

    if (options & COMPILE_GLOBJECTS_AT_INIT)
    {
        _initVisitor = new GLObjectsVisitor;
        _initVisitor->setNodeMaskOverride(~0u);
    }
    _updateVisitor = new UpdateVisitor;

    setState(nullptr);
    _cullVisitor = nullptr;
    _stateGraph = nullptr;
    _renderStage = nullptr;
    makeMissingParts();
}

void SceneView::makeMissingParts()
{
    if (!getState()) setState(new osg::State);
    if (!_localStateSet) _localStateSet = new osg::StateSet;
    if (!_stateGraph) _stateGraph = new StateGraph;
    if (!_renderStage) _renderStage = new RenderStage;
    if (_cullVisitor) return;
    _cullVisitor = CullVisitor::create();
    _cullVisitor->setStateGraph(_stateGraph.get());
    _cullVisitor->setRenderStage(_renderStage.get());
}

void SceneView::setCamera(osg::Camera* camera, bool assumeOwnershipOfCamera)
{
    if (!camera)
    {
        OSG_NOTICE << "SceneView keeps its camera, because it cannot do without one." << std::endl;
        return;
    }
    _camera = camera;
    _cameraWithOwnership = assumeOwnershipOfCamera ? camera : nullptr;
}

void SceneView::setSceneData(osg::Node* node)
{
    const osg::ref_ptr<osg::Node> keptAlive = node;
    _camera->removeChildren(0, getNumSceneData());
    if (node) _camera->addChild(node);
}

osg::Node* SceneView::getSceneData(unsigned int childNo)
{
    return childNo < getNumSceneData() ? _camera->getChild(childNo) : nullptr;
}

const osg::Node* SceneView::getSceneData(unsigned int childNo) const
{
    return const_cast<SceneView*>(this)->getSceneData(childNo);
}

void SceneView::setLightingMode(LightingMode mode)
{
    const bool wasLit = _lightingMode != NO_SCENEVIEW_LIGHT, isLit = mode != NO_SCENEVIEW_LIGHT;
    _lightingMode = mode;
    osg::StateSet* stateset = _secondaryStateSet ? _secondaryStateSet.get() : _globalStateSet.get();
    if (!stateset || wasLit == isLit) return;

    const osg::StateAttribute::GLModeValue value = isLit ? osg::StateAttribute::ON : osg::StateAttribute::INHERIT;
    stateset->setMode(GL_LIGHTING, value);
    if (_light) stateset->setAssociatedModes(_light.get(), value);
}

void SceneView::inheritCullSettings(const osg::CullSettings& settings, unsigned int inheritanceMask)
{
    osg::CullSettings::inheritCullSettings(settings, inheritanceMask);
    osg::View* view = _camera.valid() ? getView() : nullptr;
    if (!view) return;

    // A view drops its light along with the mode, and the old light is needed to switch its own mode off.
    if ((inheritanceMask & LIGHT) && view->getLight()) setLight(view->getLight());
    if (inheritanceMask & LIGHTING_MODE) setLightingMode(lightingModeOf(*view));
    if (inheritanceMask & LIGHT) setLight(view->getLight());
}

void SceneView::setProjectionMatrixAsOrtho(double left, double right, double bottom, double top, double zNear,
                                           double zFar)
{
    getProjectionMatrix().makeOrtho(left, right, bottom, top, zNear, zFar);
}

void SceneView::setProjectionMatrixAsOrtho2D(double left, double right, double bottom, double top)
{
    getProjectionMatrix().makeOrtho2D(left, right, bottom, top);
}

void SceneView::setProjectionMatrixAsFrustum(double left, double right, double bottom, double top, double zNear,
                                             double zFar)
{
    getProjectionMatrix().makeFrustum(left, right, bottom, top, zNear, zFar);
}

void SceneView::setProjectionMatrixAsPerspective(double fovy, double aspectRatio, double zNear, double zFar)
{
    getProjectionMatrix().makePerspective(fovy, aspectRatio, zNear, zFar);
}

bool SceneView::getProjectionMatrixAsOrtho(double& left, double& right, double& bottom, double& top, double& zNear,
                                           double& zFar) const
{
    return _camera->getProjectionMatrixAsOrtho(left, right, bottom, top, zNear, zFar);
}

bool SceneView::getProjectionMatrixAsFrustum(double& left, double& right, double& bottom, double& top, double& zNear,
                                             double& zFar) const
{
    return _camera->getProjectionMatrixAsFrustum(left, right, bottom, top, zNear, zFar);
}

bool SceneView::getProjectionMatrixAsPerspective(double& fovy, double& aspectRatio, double& zNear, double& zFar) const
{
    return _camera->getProjectionMatrixAsPerspective(fovy, aspectRatio, zNear, zFar);
}

void SceneView::setViewMatrixAsLookAt(const osg::Vec3& eye, const osg::Vec3& center, const osg::Vec3& up)
{
    getViewMatrix().makeLookAt(eye, center, up);
}

void SceneView::getViewMatrixAsLookAt(osg::Vec3& eye, osg::Vec3& center, osg::Vec3& up, float lookDistance) const
{
    _camera->getViewMatrixAsLookAt(eye, center, up, lookDistance);
}

const osg::Matrix SceneView::computeMVPW() const
{
    return getViewMatrix() * getProjectionMatrix() *
           (getViewport() ? getViewport()->computeWindowMatrix() : osg::Matrix());
}

bool SceneView::projectWindowIntoObject(const osg::Vec3& window, osg::Vec3& object) const
{
    osg::Matrix toObject;
    if (!toObject.invert(computeMVPW())) return false;
    object = window * toObject;
    return true;
}

bool SceneView::projectWindowXYIntoObject(int x, int y, osg::Vec3& nearPoint, osg::Vec3& farPoint) const
{
    return projectWindowIntoObject(osg::Vec3(x, y, 0), nearPoint) &&
           projectWindowIntoObject(osg::Vec3(x, y, 1), farPoint);
}

bool SceneView::projectObjectIntoWindow(const osg::Vec3& object, osg::Vec3& window) const
{
    window = object * computeMVPW();
    return true;
}

void SceneView::releaseAllGLObjects()
{
    if (_camera.valid()) _camera->releaseGLObjects(getState());
    if (getState()) getState()->reset();
}

void SceneView::resizeGLObjectBuffers(unsigned int maxSize)
{
    // As in releaseGLObjects, a borrowed camera is left to its owner.
    for (osg::Object* part : std::initializer_list<osg::Object*>{_cameraWithOwnership.get(), getGlobalStateSet(),
                                                                 getSecondaryStateSet(), getLocalStateSet()})
        if (part) part->resizeGLObjectBuffers(maxSize);
}

void SceneView::releaseGLObjects(osg::State* state) const
{
    // The camera is left to its owner, which calls this function from its own.
    const osg::Object* parts[] = {_cameraWithOwnership.get(), _globalStateSet.get(), _secondaryStateSet.get(),
                                  _localStateSet.get(),       _stateGraph.get(),     _stateGraphLeft.get(),
                                  _stateGraphRight.get(),     _renderStage.get(),    _renderStageLeft.get(),
                                  _renderStageRight.get(),    _interlacer.get()};
    for (const osg::Object* part : parts)
        if (part) part->releaseGLObjects(state);
}

void SceneView::flushAllDeletedGLObjects()
{
    _requiresFlush = false;
    if (getState()) osg::flushAllDeletedGLObjects(getState()->getContextID());
}

void SceneView::flushDeletedGLObjects(double& availableTime)
{
    _requiresFlush = false;
    if (!getState()) return;
    const osg::FrameStamp* stamp = getState()->getFrameStamp();
    osg::flushDeletedGLObjects(getState()->getContextID(), stamp ? stamp->getReferenceTime() : 0, availableTime);
}

} // namespace osgUtil
