#include "Cactus.h"

#include "Surfaces.h"

#include <osg/Geode>
#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgAnimation/StackedRotateAxisElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>

#include <algorithm>
#include <cmath>

namespace dancers
{
namespace
{
constexpr double danceSeconds = 2.4;
constexpr int bonesPerLimb = 4;

/// A straight, rounded tube with a chain of bones inside it.
struct Limb
{
    std::string name;
    osg::Vec3d start, end;
    double radius;
    double restBend, swing; ///< of each joint, in radians

    std::string boneName(int index) const { return name + std::to_string(index); }
    osg::Vec3d joint(int index) const { return start + (end - start) * index / bonesPerLimb; }
};

demo::Surface skinOf(const Limb& limb)
{
    return [limb](double u, double v) {
        const double length = (limb.end - limb.start).length(), cap = limb.radius / length;
        // Rows crowd towards the tip, which is a hemisphere.
        const double along = std::sin(v * osg::PI_2), intoCap = std::max(along - 1 + cap, 0.0) / cap;
        const double ribs = 1 + 0.06 * std::cos(20 * osg::PI * u);
        const double radius = limb.radius * ribs * std::sqrt(std::max(1 - intoCap * intoCap, 0.0));
        const osg::Vec3d upright(radius * std::cos(2 * osg::PI * u), radius * std::sin(2 * osg::PI * u),
                                 along * length);
        osg::Quat turn;
        turn.makeRotate(osg::Vec3d(0, 0, 1), limb.end - limb.start);
        return limb.start + turn * upright;
    };
}

/// Each vertex is shared between the two bones whose middles are nearest.
osg::ref_ptr<osgAnimation::VertexInfluenceMap> weigh(const Limb& limb, const osg::Vec3Array& points)
{
    osg::ref_ptr<osgAnimation::VertexInfluenceMap> weights = new osgAnimation::VertexInfluenceMap;
    const osg::Vec3d axis = limb.end - limb.start;
    for (int bone = 0; bone < bonesPerLimb; ++bone)
    {
        osgAnimation::VertexInfluence& influence = (*weights)[limb.boneName(bone)];
        influence.setName(limb.boneName(bone));
        for (unsigned int i = 0; i < points.size(); ++i)
        {
            const double along = (osg::Vec3d(points[i]) - limb.start) * axis / axis.length2();
            const double weight = 1 - std::abs(std::clamp(along * bonesPerLimb - 0.5, 0.0, bonesPerLimb - 1.0) - bone);
            if (weight > 0) influence.emplace_back(i, weight);
        }
    }
    return weights;
}

osg::ref_ptr<osgAnimation::RigGeometry> makeSkin(const Limb& limb, const osg::Vec4& color)
{
    const osg::ref_ptr<osg::Geometry> mesh = demo::painted(demo::makeMesh(skinOf(limb), 60, 40), color);
    osg::ref_ptr<osgAnimation::RigGeometry> skin = new osgAnimation::RigGeometry;
    skin->setSourceGeometry(mesh.get());
    skin->setInfluenceMap(weigh(limb, static_cast<osg::Vec3Array&>(*mesh->getVertexArray())).get());
    skin->setRigTransformImplementation(new osgAnimation::RigTransformHardware);
    return skin;
}

osg::ref_ptr<osgAnimation::Channel> makeSway(const Limb& limb, int bone, double beat)
{
    const osg::ref_ptr<osgAnimation::FloatLinearChannel> sway = new osgAnimation::FloatLinearChannel;
    sway->setTargetName(limb.boneName(bone));
    sway->setName("bend");
    auto& keys = *sway->getOrCreateSampler()->getOrCreateKeyframeContainer();
    constexpr int steps = 32;
    for (int step = 0; step <= steps; ++step)
    {
        // Each joint lags behind the one before, so that a wave runs along the limb.
        const double share = double(step) / steps, wave = std::sin(2 * osg::PI * (share + beat) - 1.3 * bone);
        keys.push_back(osgAnimation::FloatKeyframe(share * danceSeconds, float(limb.restBend + limb.swing * wave)));
    }
    return sway;
}

/// Hangs a limb's bones from a parent that is at the given place in the skeleton, and returns them.
std::vector<osgAnimation::Bone*> addBones(const Limb& limb, osg::Group* parent, osg::Vec3d parentPlace)
{
    std::vector<osgAnimation::Bone*> bones;
    for (int index = 0; index < bonesPerLimb; ++index)
    {
        auto* update = new osgAnimation::UpdateBone(limb.boneName(index));
        auto& parts = update->getStackedTransforms();
        parts.push_back(new osgAnimation::StackedTranslateElement("place", limb.joint(index) - parentPlace));
        parts.push_back(new osgAnimation::StackedRotateAxisElement("bend", osg::Y_AXIS, 0));

        auto* bone = new osgAnimation::Bone(limb.boneName(index));
        bone->setInvBindMatrixInSkeletonSpace(osg::Matrix::translate(-limb.joint(index)));
        bone->setUpdateCallback(update);
        parent->addChild(bone);
        bones.push_back(bone);
        parent = bone;
        parentPlace = limb.joint(index);
    }
    return bones;
}
} // namespace

osg::ref_ptr<osg::Node> makeCactus(double beat, const osg::Vec4& color)
{
    const Limb trunk{"trunk", {0, 0, -0.2}, {0, 0, 5}, 0.55, 0, 0.2};
    const Limb left{"left", {0, 0, 2.6}, {-2.8, 0, 2.6}, 0.32, 0.3, 0.22};
    const Limb right{"right", {0, 0, 2.9}, {2.6, 0, 2.9}, 0.32, -0.3, 0.22};

    const osg::ref_ptr<osgAnimation::Skeleton> skeleton = new osgAnimation::Skeleton;
    skeleton->setDefaultUpdateCallback();
    osgAnimation::Bone* chest = addBones(trunk, skeleton.get(), {})[2];
    addBones(left, chest, trunk.joint(2));
    addBones(right, chest, trunk.joint(2));

    auto* skins = new osg::Geode;
    skeleton->addChild(skins);
    auto* dance = new osgAnimation::Animation;
    for (const Limb& limb : {trunk, left, right})
    {
        skins->addDrawable(makeSkin(limb, color));
        for (int bone = 0; bone < bonesPerLimb; ++bone) dance->addChannel(makeSway(limb, bone, beat).get());
    }

    auto* manager = new osgAnimation::BasicAnimationManager;
    manager->registerAnimation(dance);
    manager->playAnimation(dance);
    const osg::ref_ptr<osg::Group> cactus = new osg::Group;
    cactus->setUpdateCallback(manager);
    cactus->addChild(skeleton);
    return cactus;
}

void setDancing(osg::Node& cactus, bool dancing)
{
    auto& manager = dynamic_cast<osgAnimation::BasicAnimationManager&>(*cactus.getUpdateCallback());
    osgAnimation::Animation* dance = manager.getAnimationList().front().get();
    if (dancing) return manager.playAnimation(dance);

    manager.stopAll();
    for (const auto& channel : dance->getChannels())
        static_cast<osgAnimation::FloatTarget*>(channel->getTarget())->setValue(0);
}

} // namespace dancers
