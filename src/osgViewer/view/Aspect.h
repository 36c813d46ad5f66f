#pragma once

#include <osg/Camera>

#include <cmath>

namespace osgViewer
{

/// Rescales the projection's x so that pixels are square in a picture of this size.
inline void fitAspect(osg::Camera& camera, double width, double height)
{
    osg::Matrixd& projection = camera.getProjectionMatrix();
    if (projection(0, 0) == 0 || projection(1, 1) == 0) return;
    const double aspect = std::abs(projection(1, 1) / projection(0, 0));
    projection.postMultScale(osg::Vec3d(aspect * height / width, 1, 1));
}

} // namespace osgViewer
