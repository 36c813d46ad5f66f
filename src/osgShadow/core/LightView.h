// How a light looks at a scene: plain geometry, in the coordinates of the shadowed scene.
#pragma once

#include "Lights.h"

#include <osg/Camera>
#include <osgShadow/ConvexPolyhedron>

namespace osgShadow::core
{
struct LightView
{
    osg::Matrixd view, projection;

    static LightView of(const osg::Camera& camera) { return {camera.getViewMatrix(), camera.getProjectionMatrix()}; }
    void applyTo(osg::Camera& camera) const;
    osg::Matrixd toClip() const { return view * projection; }
};

/// Sees all of the sphere. From a point too near for that, it sees what it can in the light's direction. `up` is a
/// wish.
LightView aimAt(const LightPose& light, const osg::BoundingSphere& sphere, const osg::Vec3d& up = {0, 1, 0});
LightView aimAt(const LightPose& light, const osg::BoundingBox& box, const osg::Vec3d& up = {0, 1, 0});

/// The light's own direction, unless it is a lamp that shines all round. Then the one that shows most of the box.
osg::Vec3d bestDirection(const LightPose& light, const osg::BoundingBox& box);

/// Stretches a part of clip space over the unit cube.
osg::Matrixd stretchOverCube(const osg::BoundingBoxd& part);

/// Moves the sides in to the body, and the far plane to its back. The near plane stays, because casters lie between the
/// light and the body. False, with no change, if none of the body is in view.
bool narrowTo(LightView& light, ConvexPolyhedron body);

struct WarpLimits
{
    double leastNearFarRatio = 0.01;
    double leastDegreesFromLight = 2;
};

/// Gives the part of the body that is near the eye more of the map, by the light-space perspective of Wimmer, Scherzer
/// and Purgathofer. False, with no change, where that would not help.
bool warpTowardsEye(LightView& light, ConvexPolyhedron body, const LightView& eye, const WarpLimits& limits);

/// Of length 1.
osg::Vec3d orthogonalTo(const osg::Vec3d& direction);
/// The way that a view matrix looks, of length 1.
osg::Vec3d lookDirection(const osg::Matrixd& view);
} // namespace osgShadow::core
