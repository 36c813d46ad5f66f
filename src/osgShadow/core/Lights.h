#pragma once

#include <osg/Light>
#include <osgUtil/CullVisitor>

#include <optional>
#include <vector>

namespace osgShadow::core
{
/// A light that cull has met.
struct PlacedLight
{
    osg::ref_ptr<const osg::Light> light;
    osg::ref_ptr<osg::RefMatrix> toEye; ///< null for the identity
};

/// A light in the coordinates of the shadowed scene.
struct LightPose
{
    osg::Vec4d position;  ///< w is 0 or 1
    osg::Vec3d direction; ///< the way that it shines, of length 1
    double cutoff = 180;

    bool isDirectional() const { return position.w() == 0; }
};

/// The lights of the current stage, inherited ones too, in the order met. Of those with one number only the last is
/// listed, since only it shines.
std::vector<PlacedLight> listLights(osgUtil::CullVisitor& visitor);

/// The wanted light; with none, the last of that number; with a negative number, the last of all.
std::optional<PlacedLight> chooseLight(osgUtil::CullVisitor& visitor, const osg::Light* wanted, int number);

LightPose makePose(const osg::Vec4d& position, const osg::Vec3d& spotDirection, double cutoff);
LightPose poseOf(const osg::Light& light, const osg::Matrixd& toScene);
LightPose poseOf(const PlacedLight& placed, const osg::Matrixd& sceneToEye);

/// For this stage and frame. The application's Light is left as it is.
void removeAmbient(osgUtil::CullVisitor& visitor, const PlacedLight& placed);
} // namespace osgShadow::core
