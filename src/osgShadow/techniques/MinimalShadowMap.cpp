#include <osgShadow/MinimalShadowMap>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/LightView.h"
#include "osgShadow/core/ViewVolume.h"

namespace osgShadow
{
MinimalShadowMap::MinimalShadowMap() = default;

MinimalShadowMap::MinimalShadowMap(const MinimalShadowMap& other, const osg::CopyOp& copyop)
    : BaseClass(other, copyop), _modellingSpaceToWorld(other._modellingSpaceToWorld), _maxFarPlane(other._maxFarPlane),
      _minLightMargin(other._minLightMargin),
      _shadowReceivingCoarseBoundAccuracy(other._shadowReceivingCoarseBoundAccuracy)
{}

MinimalShadowMap::~MinimalShadowMap() = default;

void MinimalShadowMap::ViewData::init(ThisClass* technique, osgUtil::CullVisitor* visitor)
{
    BaseClass::ViewData::init(technique, visitor);
    _modellingSpaceToWorldPtr = &technique->_modellingSpaceToWorld;
    _maxFarPlanePtr = &technique->_maxFarPlane;
    _minLightMarginPtr = &technique->_minLightMargin;
    _frameShadowCastingCameraPasses = 1;
    _culledView = new osg::Camera;
}

osg::BoundingBox MinimalShadowMap::ViewData::computeShadowReceivingCoarseBounds()
{
    const auto& technique = static_cast<const ThisClass&>(*_st);
    const ShadowedScene& scene = *technique.getShadowedScene();
    const osg::Matrix toModelling = osg::Matrix::inverse(*_modellingSpaceToWorldPtr);
    osg::BoundingBox box;
    switch (technique.getShadowReceivingCoarseBoundAccuracy())
    {
    case BOUNDING_BOX:
        return core::measureChildren(scene, {.mask = scene.getReceivesShadowTraversalMask(),
                                             .inheritsMovingModes = core::movesVertices(_cv->getCurrentStateGraph()),
                                             .sceneToResult = toModelling});
    case BOUNDING_SPHERE: box.expandBy(scene.getBound()); break;
    case EMPTY_BOX: break;
    }
    return core::transformBox(box, toModelling);
}

void MinimalShadowMap::ViewData::cullShadowReceivingScene()
{
    BaseClass::ViewData::cullShadowReceivingScene();

    const osg::Matrixd& toEye = *_cv->getModelViewMatrix();
    double furthest = core::depthBeyond(*_st->getShadowedScene(), toEye);
    if (*_maxFarPlanePtr > 0) furthest = std::min<double>(furthest, *_maxFarPlanePtr);
    _clampedProjection = core::limitDepthRange(core::projectionSoFar(*_cv), {.furthest = furthest});
    const core::LightView view{toEye, _clampedProjection};
    view.applyTo(*_culledView);

    _sceneReceivingShadowPolytope = ConvexPolyhedron(osg::Matrixd::inverse(view.toClip()), view.toClip());
    cutScenePolytope(*_modellingSpaceToWorldPtr, osg::Matrix::inverse(*_modellingSpaceToWorldPtr),
                     computeShadowReceivingCoarseBounds());
}

void MinimalShadowMap::ViewData::aimShadowCastingCamera(const osg::Light* light, const osg::Vec4& position,
                                                        const osg::Vec3& direction, const osg::Vec3&)
{
    // With the view's direction upwards in the map, a rectangle fits what is in view best.
    BaseClass::ViewData::aimShadowCastingCamera(light, position, direction,
                                                core::lookDirection(_culledView->getViewMatrix()));
}

void MinimalShadowMap::ViewData::aimShadowCastingCamera(const osg::BoundingSphere& bounds, const osg::Light* light,
                                                        const osg::Vec4& position, const osg::Vec3& direction,
                                                        const osg::Vec3& up)
{
    const osg::BoundingSphere withMargin(bounds.center(), bounds.radius() + std::max(*_minLightMarginPtr, 0.0f));
    BaseClass::ViewData::aimShadowCastingCamera(withMargin, light, position, direction, up);
    frameShadowCastingCamera(_culledView.get(), _camera.get(), 0);
}

void MinimalShadowMap::ViewData::frameShadowCastingCamera(const osg::Camera*, osg::Camera* shadowCamera, int)
{
    core::LightView view = core::LightView::of(*shadowCamera);
    if (core::narrowTo(view, _sceneReceivingShadowPolytope)) view.applyTo(*shadowCamera);
}

void MinimalShadowMap::ViewData::cutScenePolytope(const osg::Matrix& matrix, const osg::Matrix& inverse,
                                                  const osg::BoundingBox& box)
{
    if (box.valid()) _sceneReceivingShadowPolytope.cut(ConvexPolyhedron(matrix, inverse, box));
    _sceneReceivingShadowPolytopePoints.clear();
    _sceneReceivingShadowPolytope.getPoints(_sceneReceivingShadowPolytopePoints);
    setDebugPolytope("receivers", _sceneReceivingShadowPolytope, {0, 1, 0, 1}, {0, 1, 0, 0.1f});
}

osg::BoundingBox MinimalShadowMap::ViewData::computeScenePolytopeBounds()
{
    return _sceneReceivingShadowPolytope.computeBoundingBox();
}

osg::BoundingBox MinimalShadowMap::ViewData::computeScenePolytopeBounds(const osg::Matrix& matrix)
{
    return _sceneReceivingShadowPolytope.computeBoundingBox(matrix);
}

void MinimalShadowMap::ViewData::trimProjection(osg::Matrixd& projection, osg::BoundingBox part, unsigned int sides)
{
    osg::BoundingBoxd kept(-1, -1, -1, 1, 1, 1);
    for (int axis = 0; axis < 3; ++axis)
    {
        if (sides >> 2 * axis & 1) kept._min[axis] = part._min[axis];
        if (sides >> 2 * axis & 2) kept._max[axis] = part._max[axis];
        if (!(kept._min[axis] < kept._max[axis])) return;
    }
    projection.postMult(core::stretchOverCube(kept));
}

void MinimalShadowMap::ViewData::clampProjection(osg::Matrixd& projection, float nearest, float furthest)
{
    projection = core::limitDepthRange(projection, {nearest, furthest});
}

void MinimalShadowMap::ViewData::extendProjection(osg::Matrixd& projection, osg::Viewport* viewport,
                                                  const osg::Vec2& margin)
{
    if (!viewport || !viewport->valid()) return;
    projection.postMultScale(osg::Vec3d(viewport->width() / (viewport->width() + 2 * margin.x()),
                                        viewport->height() / (viewport->height() + 2 * margin.y()), 1));
}
} // namespace osgShadow
