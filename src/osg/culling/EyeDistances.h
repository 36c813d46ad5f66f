#pragma once

#include <osg/CullStack>

namespace osg
{

/// How far a local point is in front of the eye.
inline double eyeDepth(const Vec3& point, const Matrix& modelView)
{
    return -(point.x() * modelView(0, 2) + point.y() * modelView(1, 2) + point.z() * modelView(2, 2) + modelView(3, 2));
}

inline float scaleDistance(float distance, const CullSettings& settings, bool withLODScale)
{
    return withLODScale ? distance * settings.getLODScale() : distance;
}

} // namespace osg
