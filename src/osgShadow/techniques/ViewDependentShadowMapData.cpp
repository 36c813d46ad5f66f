// What ViewDependentShadowMap keeps of a view, a light and a map.
#include <osgShadow/ViewDependentShadowMap>

#include "osgShadow/core/Bounds.h"
#include "osgShadow/core/Casters.h"
#include "osgShadow/core/Lights.h"
#include "osgShadow/core/ViewVolume.h"

#include <algorithm>

namespace osgShadow
{
namespace
{
using ViewFrustum = ViewDependentShadowMap::Frustum;

/// Two faces meet wherever they have two corners in common.
ViewFrustum::Edges edgesBetween(const ViewFrustum::Faces& faces)
{
    ViewFrustum::Edges edges;
    for (unsigned first = 0; first < faces.size(); ++first)
        for (unsigned second = first + 1; second < faces.size(); ++second)
        {
            ViewFrustum::Indices shared = faces[first];
            std::erase_if(shared, [&](unsigned corner) { return std::ranges::count(faces[second], corner) == 0; });
            if (shared.size() == 2) edges.push_back({shared[0], shared[1], first, second});
        }
    return edges;
}

osg::Vec3d middleOf(const ViewFrustum& frustum, const ViewFrustum::Indices& face)
{
    osg::Vec3d sum;
    for (const unsigned corner : face) sum += frustum.corners[corner];
    return sum / double(face.size());
}
} // namespace

ViewDependentShadowMap::Frustum::Frustum(osgUtil::CullVisitor* visitor, double minZNear, double maxZFar)
    : projectionMatrix(core::limitDepthRange(core::projectionSoFar(*visitor), {minZNear, maxZFar})),
      modelViewMatrix(*visitor->getModelViewMatrix()), faces{{0, 3, 7, 4}, {1, 5, 6, 2}, {0, 1, 2, 3},
                                                             {4, 7, 6, 5}, {0, 4, 5, 1}, {2, 6, 7, 3}},
      inheritsMovingModes(core::movesVertices(visitor->getCurrentStateGraph()))
{
    static const Edges sharedEdges = edgesBetween(faces);
    edges = sharedEdges;

    const osg::Matrixd eyeToScene = osg::Matrixd::inverse(modelViewMatrix);
    const osg::Matrixd clipToScene = osg::Matrixd::inverse(projectionMatrix) * eyeToScene;
    for (const double y : {-1, 1})
        for (const auto& [x, z] : {std::pair(-1, -1), {1, -1}, {1, 1}, {-1, 1}})
            corners.push_back(osg::Vec3d(x, y, z) * clipToScene);

    eye = eyeToScene.getTrans();
    centerNearPlane = middleOf(*this, faces[4]);
    centerFarPlane = middleOf(*this, faces[5]);
    center = (centerNearPlane + centerFarPlane) / 2;
    frustumCenterLine = centerFarPlane - centerNearPlane;
    frustumCenterLine.normalize();
}

ViewDependentShadowMap::LightData::LightData(ViewDependentData* view) : _viewDependentData(view) {}

void ViewDependentShadowMap::LightData::setLightData(osg::RefMatrix* matrix, const osg::Light* source,
                                                     const osg::Matrixd& modelView)
{
    lightMatrix = matrix;
    light = source;
    const core::LightPose pose = core::poseOf({light, lightMatrix}, modelView);
    directionalLight = pose.isDirectional();
    lightPos = pose.position;
    lightPos3 = directionalLight ? osg::Vec3d() : osg::Vec3d(lightPos.x(), lightPos.y(), lightPos.z());
    lightDir = pose.direction;
}

ViewDependentShadowMap::ShadowData::ShadowData(ViewDependentData* view)
    : _viewDependentData(view), _texgen(new osg::TexGen)
{
    const ShadowTechnique& technique = *view->getViewDependentShadowMap();
    _texture = core::makeDepthMap(core::settingsOf(technique).getTextureSize());
    _camera = core::makeCasterCamera(technique, *_texture);
}

void ViewDependentShadowMap::ShadowData::releaseGLObjects(osg::State* state) const
{
    core::releaseAll(state, _texture, _camera);
}

ViewDependentShadowMap::ViewDependentData::ViewDependentData(ViewDependentShadowMap* technique)
    : _viewDependentShadowMap(technique), _stateset(new osg::StateSet)
{}

ViewDependentShadowMap::ViewDependentData::~ViewDependentData() = default;

void ViewDependentShadowMap::ViewDependentData::releaseGLObjects(osg::State* state) const
{
    for (const osg::ref_ptr<ShadowData>& map : _shadowDataList) map->releaseGLObjects(state);
    for (const osg::ref_ptr<osg::Camera>& camera : _debugCameras) camera->releaseGLObjects(state);
    core::releaseAll(state, _stateset, _next);
}
} // namespace osgShadow
