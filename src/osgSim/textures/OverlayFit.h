#pragma once

#include <osg/BoundingSphere>
#include <osg/Matrix>

#include <optional>

namespace osgSim
{
/// How an overlay is photographed from above.
struct OverlayFit
{
    osg::Matrix view, projection;
    /// To texture coordinates. The third is negative on the far side of a globe.
    osg::Matrix toTexture;
};

struct OverlayGround
{
    osg::BoundingSphere overlay;
    /// Of the surfaces that the overlay falls on.
    osg::BoundingSphere terrain;
    /// Nothing is lower: a z, or on a globe a distance from the origin.
    double base = 0;
    bool isGlobe = false;
};

OverlayFit fitWholeOverlay(const OverlayGround& ground);

/// Covers only the ground that a view can see, and is empty if that has no overlay. With `favorNear`, texels are
/// smaller near the eye.
std::optional<OverlayFit> fitOverlayToView(const OverlayGround& ground, const osg::Matrix& modelView,
                                           const osg::Matrix& projection, bool favorNear);
} // namespace osgSim
