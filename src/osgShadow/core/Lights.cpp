#include "Lights.h"

namespace osgShadow::core
{
namespace
{
/// Takes an application's light's place in a stage.
struct LightWithoutAmbient : osg::Light
{
    explicit LightWithoutAmbient(const osg::Light& source) : osg::Light(source) { setAmbient({0, 0, 0, 1}); }
};

void addLights(std::vector<PlacedLight>& lights, osgUtil::PositionalStateContainer& container,
               const osg::Matrix* afterwards)
{
    for (const auto& [attribute, matrix] : container.getAttrMatrixList())
    {
        const auto* light = dynamic_cast<const osg::Light*>(attribute.get());
        if (!light || dynamic_cast<const LightWithoutAmbient*>(light)) continue;
        std::erase_if(lights, [&](const PlacedLight& old) { return old.light->getLightNum() == light->getLightNum(); });
        lights.push_back({light, matrix});
        if (afterwards) lights.back().toEye = new osg::RefMatrix(matrix ? *matrix * *afterwards : *afterwards);
    }
}
} // namespace

std::vector<PlacedLight> listLights(osgUtil::CullVisitor& visitor)
{
    std::vector<PlacedLight> lights;
    osgUtil::RenderStage& stage = *visitor.getCurrentRenderStage();
    if (osgUtil::PositionalStateContainer* inherited = stage.getInheritedPositionalStateContainer())
        addLights(lights, *inherited, &stage.getInheritedPositionalStateContainerMatrix());
    addLights(lights, *stage.getPositionalStateContainer(), nullptr);
    return lights;
}

std::optional<PlacedLight> chooseLight(osgUtil::CullVisitor& visitor, const osg::Light* wanted, int number)
{
    std::optional<PlacedLight> chosen;
    for (const PlacedLight& placed : listLights(visitor))
        if (wanted ? placed.light == wanted : number < 0 || placed.light->getLightNum() == number) chosen = placed;
    return chosen;
}

LightPose makePose(const osg::Vec4d& position, const osg::Vec3d& spotDirection, double cutoff)
{
    LightPose pose{position, -osg::Vec3d(position.x(), position.y(), position.z())};
    if (!pose.isDirectional()) pose = {position / position.w(), spotDirection, cutoff};
    if (pose.direction.normalize() == 0) pose.direction.set(0, 0, -1);
    return pose;
}

LightPose poseOf(const osg::Light& light, const osg::Matrixd& toScene)
{
    osg::Vec4d position = osg::Vec4d(light.getPosition()) * toScene;
    // An inverted matrix need not have exact zeros in its last column.
    if (light.getPosition().w() == 0) position.w() = 0;
    return makePose(position, osg::Matrixd::transform3x3(osg::Vec3d(light.getDirection()), toScene),
                    light.getSpotCutoff());
}

LightPose poseOf(const PlacedLight& placed, const osg::Matrixd& sceneToEye)
{
    const osg::Matrixd eyeToScene = osg::Matrixd::inverse(sceneToEye);
    return poseOf(*placed.light, placed.toEye ? *placed.toEye * eyeToScene : eyeToScene);
}

void removeAmbient(osgUtil::CullVisitor& visitor, const PlacedLight& placed)
{
    const osg::Vec4& ambient = placed.light->getAmbient();
    if (ambient.r() == 0 && ambient.g() == 0 && ambient.b() == 0) return;
    visitor.addPositionedAttribute(placed.toEye.get(), new LightWithoutAmbient(*placed.light));
}
} // namespace osgShadow::core
