// ViewDependentShadowMap's cull.
#include <osgShadow/ViewDependentShadowMap>

#include "osg/util/WarnOnce.h"
#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/Faces.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/Receivers.h"
#include "osgShadow/core/ViewVolume.h"

#include <algorithm>

namespace osgShadow
{
namespace
{
using Vdsm = ViewDependentShadowMap;

/// The receivers' bounds within the frustum. Each step that needs them may be a subclass's first call.
const ConvexPolyhedron& visibleReceivers(const ShadowTechnique& technique, Vdsm::Frustum& frustum)
{
    if (!frustum.receivers._faces.empty()) return frustum.receivers;
    const osg::Matrixd toClip = frustum.modelViewMatrix * frustum.projectionMatrix;
    osg::Polytope view;
    view.setToUnitFrustum();
    view.transformProvidingInverse(toClip);
    const core::BoundsQuery query{core::settingsOf(technique).getReceivesShadowTraversalMask(),
                                  frustum.inheritsMovingModes, &view};
    return frustum.receivers = core::boxInView(core::measureChildren(*technique.getShadowedScene(), query), toClip);
}

/// One for each map of a light, from near to far.
std::vector<ConvexPolyhedron> sliceByDepth(const ConvexPolyhedron& body, const Vdsm::Frustum& frustum, unsigned count,
                                           ShadowSettings::MultipleShadowMapHint hint)
{
    std::vector<ConvexPolyhedron> slices(count, body);
    if (count == 1 || body._faces.empty()) return slices;
    core::DepthRange slice = core::depthRangeOf(body, frustum.modelViewMatrix);
    const std::vector<double> ends = core::splitDistances(slice, count, hint == ShadowSettings::CASCADED ? 0.85 : 0.5);
    for (unsigned i = 0; i < count; ++i)
    {
        slice = {i == 0 ? slice.nearest : ends[i - 1], ends[i]};
        core::cutToView(slices[i], frustum.modelViewMatrix * core::limitDepthRange(frustum.projectionMatrix, slice));
    }
    return slices;
}

/// A map keeps its unit, since a frame that is being drawn may still use its mode.
osg::ref_ptr<Vdsm::ShadowData> takeMap(Vdsm::ShadowDataList& spare, Vdsm::ViewDependentData& view, unsigned unit)
{
    const osg::Vec2s size = core::usableSize(core::settingsOf(*view.getViewDependentShadowMap()).getTextureSize());
    for (const osg::ref_ptr<Vdsm::ShadowData>& map : spare)
        if (map->_textureUnit == unit && map->_texture->getTextureWidth() == size.x() &&
            map->_texture->getTextureHeight() == size.y())
            return map;
    osg::ref_ptr<Vdsm::ShadowData> map = new Vdsm::ShadowData(&view);
    map->_textureUnit = unit;
    return map;
}

unsigned mapsThatFit(unsigned firstUnit, unsigned wanted)
{
    const unsigned room = core::unitLimit - std::min(firstUnit, core::unitLimit);
    if (wanted > room)
        osg::warnOnce("ViewDependentShadowMap has no texture units for " + std::to_string(wanted) + " maps from unit " +
                      std::to_string(firstUnit) + ": the last is " + std::to_string(core::unitLimit - 1) + '.');
    return std::min(wanted, room);
}
} // namespace

ViewDependentShadowMap::Frustum ViewDependentShadowMap::cullReceivers(osgUtil::CullVisitor& visitor) const
{
    const ShadowSettings& settings = core::settingsOf(*this);
    const auto ownMode = visitor.getComputeNearFarMode(), wantedMode = settings.getComputeNearFarModeOverride();
    const bool hasFixedRange = ownMode == osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR;
    const core::DepthRange limits =
        hasFixedRange ? core::depthRangeOf(*visitor.getProjectionMatrix()) : core::DepthRange();
    const double furthest = std::min({limits.furthest, settings.getMaximumShadowMapDistance(),
                                      core::depthBeyond(*_shadowedScene, *visitor.getModelViewMatrix())});

    const osg::CullSettings ownSettings(visitor);
    if (wantedMode != osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR) visitor.setComputeNearFarMode(wantedMode);
    cullShadowReceivingScene(&visitor);
    Frustum frustum(&visitor, limits.nearest, furthest);
    visitor.setCullSettings(ownSettings);
    return frustum;
}

void ViewDependentShadowMap::cull(osgUtil::CullVisitor& visitor)
{
    if (!_shadowedScene) return;
    const osg::ref_ptr<ViewDependentData> view = getViewDependentData(&visitor);

    // The lights may be among the receivers, so the state is known only after those have been culled.
    visitor.pushStateSet(_shadowRecievingPlaceholderStateSet.get());
    const osg::ref_ptr<osgUtil::StateGraph> receivers = visitor.getCurrentStateGraph();
    receivers->setStateSet(_shadowRecievingPlaceholderStateSet.get());
    // The node is found by the placeholder's address, which no other StateSet may get while the node lasts.
    receivers->setUserData(_shadowRecievingPlaceholderStateSet.get());
    Frustum frustum = cullReceivers(visitor);
    visitor.popStateSet();

    ShadowDataList spareMaps = std::exchange(view->_shadowDataList, {});
    if (selectActiveLights(&visitor, view.get()))
        for (const osg::ref_ptr<LightData>& light : view->_lightDataList)
            cullMapsOfLight(visitor, frustum, *light, spareMaps);
    if (view->_shadowDataList.empty()) return;

    if (const osg::StateSet* state = selectStateSetForRenderingShadow(*view)) receivers->setStateSet(state);
    if (core::settingsOf(*this).getDebugDraw()) cullDebugDisplays(visitor, *view);
}

void ViewDependentShadowMap::cullMapsOfLight(osgUtil::CullVisitor& visitor, Frustum& frustum, LightData& light,
                                             ShadowDataList& spareMaps)
{
    const ShadowSettings& settings = core::settingsOf(*this);
    ViewDependentData& view = *light._viewDependentData;
    unsigned unit = settings.getBaseShadowTextureUnit() + view._shadowDataList.size();
    const unsigned count = mapsThatFit(unit, std::max(settings.getNumShadowMapsPerLight(), 1u));
    core::LightView whole;
    light.textureUnits.clear();
    if (count == 0 || !computeShadowCameraSettings(frustum, light, whole.projection, whole.view)) return;

    const bool warps = count == 1 && settings.getShadowMapProjectionHint() == ShadowSettings::PERSPECTIVE_SHADOW_MAP;
    for (const ConvexPolyhedron& slice :
         sliceByDepth(visibleReceivers(*this, frustum), frustum, count, settings.getMultipleShadowMapHint()))
    {
        ShadowData& map = *view._shadowDataList.emplace_back(takeMap(spareMaps, view, unit));
        core::LightView part = whole;
        if (count > 1) core::narrowTo(part, slice);
        part.applyTo(*map._camera);

        if (_shadowCastingStateSet) visitor.pushStateSet(_shadowCastingStateSet.get());
        cullShadowCastingScene(&visitor, map._camera.get());
        if (_shadowCastingStateSet) visitor.popStateSet();

        osgUtil::RenderStage* stage = core::stageOf(visitor, *map._camera);
        if (warps && stage && adjustPerspectiveShadowMapCameraSettings(stage, frustum, light, map._camera.get()))
            core::updateCulledProjection(*map._camera);
        assignTexGenSettings(&visitor, map._camera.get(), unit, map._texgen.get());
        light.textureUnits.push_back(unit++);
    }
}

bool ViewDependentShadowMap::selectActiveLights(osgUtil::CullVisitor* visitor, ViewDependentData* view) const
{
    const int wanted = core::settingsOf(*this).getLightNum();
    LightDataList& lights = view->getLightDataList();
    lights.clear();
    // The light that was met last gets the first unit.
    for (const core::PlacedLight& placed : core::listLights(*visitor))
        if (wanted < 0 || placed.light->getLightNum() == wanted)
            lights.emplace_front(new LightData(view))
                ->setLightData(placed.toEye.get(), placed.light.get(), *visitor->getModelViewMatrix());
    return !lights.empty();
}

osg::Polytope ViewDependentShadowMap::computeLightViewFrustumPolytope(Frustum& frustum, LightData& light)
{
    const osg::Matrixd toClip = frustum.modelViewMatrix * frustum.projectionMatrix;
    return core::volumeTowards(ConvexPolyhedron(osg::Matrixd::inverse(toClip), toClip), light.lightPos);
}

bool ViewDependentShadowMap::computeShadowCameraSettings(Frustum& frustum, LightData& light,
                                                         osg::Matrixd& projectionMatrix, osg::Matrixd& viewMatrix)
{
    if (!_shadowedScene) return false;
    const osg::Polytope reach = computeLightViewFrustumPolytope(frustum, light);
    const osg::BoundingBox casters = core::measureChildren(
        *_shadowedScene, {core::settingsOf(*this).getCastsShadowTraversalMask(), frustum.inheritsMovingModes, &reach});

    // With no casters there is still a map, so that the receivers keep their program and a Program has its texture.
    const core::LightPose pose{light.lightPos, light.lightDir, light.light->getSpotCutoff()};
    core::LightView view = core::aimAt(pose, casters, frustum.frustumCenterLine);
    ConvexPolyhedron casterBox;
    casterBox.setToBoundingBox(casters);
    core::narrowTo(view, casterBox);
    core::narrowTo(view, visibleReceivers(*this, frustum));
    projectionMatrix = view.projection;
    viewMatrix = view.view;
    return true;
}

bool ViewDependentShadowMap::adjustPerspectiveShadowMapCameraSettings(osgUtil::RenderStage*, Frustum& frustum,
                                                                      LightData&, osg::Camera* camera)
{
    if (!_shadowedScene) return false;
    const ShadowSettings& settings = core::settingsOf(*this);
    core::LightView view = core::LightView::of(*camera);
    if (!core::warpTowardsEye(
            view, visibleReceivers(*this, frustum), {frustum.modelViewMatrix, frustum.projectionMatrix},
            {settings.getMinimumShadowMapNearFarRatio(), settings.getPerspectiveShadowMapCutOffAngle()}))
        return false;
    view.applyTo(*camera);
    return true;
}

bool ViewDependentShadowMap::assignTexGenSettings(osgUtil::CullVisitor* visitor, osg::Camera* camera,
                                                  unsigned int textureUnit, osg::TexGen* texgen)
{
    core::placeTexGen(*visitor, textureUnit, *texgen, *camera);
    return true;
}

void ViewDependentShadowMap::cullShadowReceivingScene(osgUtil::CullVisitor* visitor) const
{
    core::cullChildren(*visitor, *this, nullptr, core::settingsOf(*this).getReceivesShadowTraversalMask());
}

void ViewDependentShadowMap::cullShadowCastingScene(osgUtil::CullVisitor* visitor, osg::Camera* camera) const
{
    core::cullCasters(*visitor, *this, *camera);
}
} // namespace osgShadow
