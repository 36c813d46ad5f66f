// ViewDependentShadowMap's views and state.
#include <osgShadow/ViewDependentShadowMap>

#include "osgShadow/core/Casters.h"
#include "osgShadow/core/MapDisplay.h"
#include "osgShadow/core/Receivers.h"

namespace osgShadow
{
ViewDependentShadowMap::ViewDependentShadowMap() : _shadowRecievingPlaceholderStateSet(new osg::StateSet) {}

ViewDependentShadowMap::ViewDependentShadowMap(const ViewDependentShadowMap& other, const osg::CopyOp& copyop)
    : ShadowTechnique(other, copyop), _shadowRecievingPlaceholderStateSet(new osg::StateSet)
{}

ViewDependentShadowMap::~ViewDependentShadowMap() = default;

void ViewDependentShadowMap::init()
{
    createShaders();
    _dirty = false;
}

void ViewDependentShadowMap::update(osg::NodeVisitor& visitor) { ShadowTechnique::update(visitor); }

void ViewDependentShadowMap::cleanSceneGraph() { ShadowTechnique::cleanSceneGraph(); }

void ViewDependentShadowMap::createShaders()
{
    _shadowCastingStateSet = new osg::StateSet;
    core::preferBackFaces(*_shadowCastingStateSet);
    core::offsetPolygons(*_shadowCastingStateSet, 2 * core::bilinearSlope, 4);
    _polygonOffset =
        static_cast<osg::PolygonOffset*>(_shadowCastingStateSet->getAttribute(osg::StateAttribute::POLYGONOFFSET));
    _fallbackBaseTexture = core::makeWhiteTexture();
    _fallbackShadowMapTexture = core::makeWhiteTexture();

    const ShadowSettings& settings = core::settingsOf(*this);
    const std::lock_guard lock(_accessUniformsAndProgramMutex);
    _uniforms = {new osg::Uniform("baseTexture", 0), new osg::Uniform("baseTextureUnit", 0)};
    for (unsigned i = 0; i < std::min(settings.getNumShadowMapsPerLight(), core::unitLimit); ++i)
        for (const std::string name : {"shadowTexture", "shadowTextureUnit"})
            _uniforms.emplace_back(
                new osg::Uniform((name + std::to_string(i)).c_str(), int(settings.getBaseShadowTextureUnit() + i)));
    // With no shaders provided, a Program from above the scene is left to draw it.
    _program = settings.getShaderHint() == ShadowSettings::NO_SHADERS ? nullptr : new osg::Program;
}

ViewDependentShadowMap::ViewDependentData* ViewDependentShadowMap::createViewDependentData(osgUtil::CullVisitor*)
{
    return new ViewDependentData(this);
}

ViewDependentShadowMap::ViewDependentData* ViewDependentShadowMap::getViewDependentData(osgUtil::CullVisitor* visitor)
{
    const std::lock_guard lock(_viewDependentDataMapMutex);
    std::erase_if(_viewDependentDataMap, [](const auto& entry) { return !entry.second->_visitor.valid(); });

    osg::Camera* camera = visitor->getCurrentCamera();
    osg::ref_ptr<ViewDependentData>* link = &_viewDependentDataMap[visitor];
    while (*link && (*link)->_viewCamera.valid() && (*link)->_viewCamera.get() != camera) link = &(*link)->_next;
    if (!*link) *link = createViewDependentData(visitor);
    (*link)->_visitor = visitor;
    (*link)->_viewCamera = camera;
    return link->get();
}

void ViewDependentShadowMap::fillReceiverState(ViewDependentData& view) const
{
    const ShadowSettings& settings = core::settingsOf(*this);
    osg::StateSet& state = *view._stateset;
    state.clear();
    for (const osg::ref_ptr<osg::Uniform>& uniform : _uniforms) state.addUniform(uniform);
    if (_program) state.setAttribute(_program);

    auto map = view._shadowDataList.begin();
    for (const osg::ref_ptr<LightData>& light : view._lightDataList)
        for (const unsigned unit : light->textureUnits)
        {
            if (map == view._shadowDataList.end()) break;
            osg::Texture2D& texture = *(*map++)->_texture;
            core::setLookup(texture, {.unit = unit,
                                      .isFinest = unit == light->textureUnits.front(),
                                      .isCoarsest = unit == light->textureUnits.back()});
            core::bindMap(state, unit, texture, settings.getUseOverrideForShadowMapTexture());
        }
    core::bindBaseTexture(state, 0, _fallbackBaseTexture.get());
    const bool isBlack = settings.getShaderHint() == ShadowSettings::NO_SHADERS;
    core::addShading(state, isBlack ? core::Shading::Black : core::Shading::Ambient);
    view._debugCameras.clear();
}

osg::StateSet* ViewDependentShadowMap::selectStateSetForRenderingShadow(ViewDependentData& view) const
{
    const ShadowSettings& settings = core::settingsOf(*this);
    const std::lock_guard lock(_accessUniformsAndProgramMutex);

    // The StateSet keeps all of these alive, so an equal address is the same object.
    const auto address = [](const auto& object) { return reinterpret_cast<std::uintptr_t>(object.get()); };
    std::vector<std::size_t> key{settings.getShaderHint(), settings.getUseOverrideForShadowMapTexture(),
                                 address(_program)};
    for (const osg::ref_ptr<osg::Uniform>& uniform : _uniforms) key.push_back(address(uniform));
    for (const osg::ref_ptr<LightData>& light : view._lightDataList) key.push_back(light->textureUnits.size());
    for (const osg::ref_ptr<ShadowData>& map : view._shadowDataList)
        key.insert(key.end(), {address(map->_texture), map->_textureUnit});

    if (key != view._stateKey) fillReceiverState(view);
    view._stateKey = std::move(key);
    return view.getStateSet();
}

void ViewDependentShadowMap::cullDebugDisplays(osgUtil::CullVisitor& visitor, ViewDependentData& view) const
{
    if (view._debugCameras.empty())
        for (const osg::ref_ptr<ShadowData>& map : view._shadowDataList)
            view._debugCameras.push_back(core::makeMapDisplay(*map->_texture, view._debugCameras.size()));
    for (const osg::ref_ptr<osg::Camera>& camera : view._debugCameras) camera->accept(visitor);
}

void ViewDependentShadowMap::resizeGLObjectBuffers(unsigned int maxSize)
{
    core::resizeAll(maxSize, _program, _fallbackBaseTexture, _fallbackShadowMapTexture);
    const std::lock_guard lock(_viewDependentDataMapMutex);
    for (const auto& [visitor, first] : _viewDependentDataMap)
        for (const ViewDependentData* view = first.get(); view; view = view->_next.get())
            for (const osg::ref_ptr<ShadowData>& map : view->_shadowDataList)
                core::resizeAll(maxSize, map->_texture, map->_camera);
}

void ViewDependentShadowMap::releaseGLObjects(osg::State* state) const
{
    core::releaseAll(state, _program, _fallbackBaseTexture, _fallbackShadowMapTexture);
    const std::lock_guard lock(_viewDependentDataMapMutex);
    for (const auto& [visitor, view] : _viewDependentDataMap) view->releaseGLObjects(state);
}
} // namespace osgShadow
