#include <osgShadow/LightSpacePerspectiveShadowMap>

#include "osgShadow/core/LightView.h"

namespace osgShadow
{
void LightSpacePerspectiveShadowMapAlgorithm::operator()(const ConvexPolyhedron* hull, const osg::Camera* viewCamera,
                                                         osg::Camera* shadowCamera) const
{
    if (!hull || !viewCamera || !shadowCamera) return;
    core::LightView light = core::LightView::of(*shadowCamera);
    if (core::warpTowardsEye(light, *hull, core::LightView::of(*viewCamera), {})) light.applyTo(*shadowCamera);
}

LightSpacePerspectiveShadowMapVB::LightSpacePerspectiveShadowMapVB() = default;

LightSpacePerspectiveShadowMapVB::LightSpacePerspectiveShadowMapVB(const LightSpacePerspectiveShadowMapVB& other,
                                                                   const osg::CopyOp& copyop)
    : BaseClass(other, copyop)
{}

LightSpacePerspectiveShadowMapCB::LightSpacePerspectiveShadowMapCB() = default;

LightSpacePerspectiveShadowMapCB::LightSpacePerspectiveShadowMapCB(const LightSpacePerspectiveShadowMapCB& other,
                                                                   const osg::CopyOp& copyop)
    : BaseClass(other, copyop)
{}

LightSpacePerspectiveShadowMapDB::LightSpacePerspectiveShadowMapDB() = default;

LightSpacePerspectiveShadowMapDB::LightSpacePerspectiveShadowMapDB(const LightSpacePerspectiveShadowMapDB& other,
                                                                   const osg::CopyOp& copyop)
    : BaseClass(other, copyop)
{}
} // namespace osgShadow
