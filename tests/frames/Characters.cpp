#include "Characters.h"

#include <osg/Geode>
#include <osg/Material>
#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedScaleElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>

namespace frames
{
namespace
{
using namespace osgAnimation;

// The figure is a star of limbs, each a tube along a chain of bones.
constexpr int limbCount = 5, bonesPerLimb = 5, ringsPerLimb = 25, verticesPerRing = 12, keyCount = 31;
constexpr float boneLength = 0.18f, limbRadius = 0.08f;

std::string boneName(int limb, int joint) { return "bone" + std::to_string(limb) + '.' + std::to_string(joint); }

osg::Quat headingOf(int limb) { return {2 * osg::PI * limb / limbCount, osg::Z_AXIS}; }

template<class Kind, class ValueAt>
void addChannel(Animation& animation, const std::string& bone, const char* name, ValueAt valueAt)
{
    const osg::ref_ptr<Kind> channel = new Kind;
    channel->setName(name);
    channel->setTargetName(bone);
    for (int key = 0; key < keyCount; ++key)
    {
        const double time = double(key) / (keyCount - 1);
        channel->getOrCreateSampler()->getOrCreateKeyframeContainer()->push_back({time, valueAt(2 * osg::PI * time)});
    }
    animation.addChannel(channel.get());
}

Bone* makeBone(int limb, int joint, double phase, Animation& animation)
{
    const std::string name = boneName(limb, joint);
    const osg::Vec3 offset(joint > 0 ? boneLength : 0, 0, 0);
    const osg::Quat heading = joint > 0 ? osg::Quat() : headingOf(limb);
    addChannel<Vec3LinearChannel>(animation, name, "translate", [&](double) { return offset; });
    addChannel<Vec3LinearChannel>(animation, name, "scale", [](double) { return osg::Vec3(1, 1, 1); });
    addChannel<QuatSphericalLinearChannel>(animation, name, "quaternion", [&](double angle) {
        return osg::Quat(0.4 * std::sin(angle + phase + limb + joint), osg::Vec3(0, 0.6f, 0.8f)) * heading;
    });

    auto* callback = new UpdateBone(name);
    callback->getStackedTransforms().push_back(new StackedTranslateElement("translate", offset));
    callback->getStackedTransforms().push_back(new StackedQuaternionElement("quaternion", heading));
    callback->getStackedTransforms().push_back(new StackedScaleElement("scale"));
    auto* bone = new Bone(name);
    bone->setUpdateCallback(callback);
    bone->setInvBindMatrixInSkeletonSpace(osg::Matrix::inverse(osg::Matrix::translate(float(joint) * boneLength, 0, 0) *
                                                               osg::Matrix::rotate(headingOf(limb))));
    return bone;
}

/// The vertices of a ring have the same weights, which is the case that OpenSceneGraph is quickest at.
void addWeights(VertexInfluenceMap& influences, int limb, float along, unsigned vertex)
{
    for (int joint = 0; joint < bonesPerLimb; ++joint)
    {
        const float weight = 1.5f - std::abs(along / boneLength - (float(joint) + 0.5f));
        VertexInfluence& influence = influences[boneName(limb, joint)];
        influence.setName(boneName(limb, joint));
        if (weight > 0) influence.emplace_back(vertex, weight);
    }
}

RigGeometry* makeBody()
{
    auto* positions = new osg::Vec3Array;
    auto* normals = new osg::Vec3Array;
    auto* triangles = new osg::DrawElementsUShort(GL_TRIANGLES);
    auto* influences = new VertexInfluenceMap;
    for (int vertex = 0; vertex < limbCount * ringsPerLimb * verticesPerRing; ++vertex)
    {
        const int side = vertex % verticesPerRing, ring = vertex / verticesPerRing % ringsPerLimb;
        const int limb = vertex / (verticesPerRing * ringsPerLimb);
        const float along = bonesPerLimb * boneLength * float(ring) / (ringsPerLimb - 1);
        const osg::Vec3 outward = osg::Quat(2 * osg::PI * side / verticesPerRing, osg::X_AXIS) * osg::Y_AXIS;
        positions->push_back(headingOf(limb) * (osg::X_AXIS * along + outward * limbRadius));
        normals->push_back(headingOf(limb) * outward);
        addWeights(*influences, limb, along, vertex);

        const int next = vertex - side + (side + 1) % verticesPerRing;
        if (ring == 0) continue;
        for (const int corner :
             {vertex, vertex - verticesPerRing, next, next, vertex - verticesPerRing, next - verticesPerRing})
            triangles->push_back(GLushort(corner));
    }

    auto* source = new osg::Geometry;
    source->setVertexArray(positions);
    source->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    source->addPrimitiveSet(triangles);
    source->getOrCreateStateSet()->setAttribute(new osg::Material);
    auto* rig = new RigGeometry;
    rig->setSourceGeometry(source);
    rig->setInfluenceMap(influences);
    return rig;
}
} // namespace

osg::ref_ptr<osg::Node> makeCharacter(double phase)
{
    const osg::ref_ptr<Animation> animation = new Animation;
    const osg::ref_ptr<Skeleton> skeleton = new Skeleton;
    for (int limb = 0; limb < limbCount; ++limb)
    {
        osg::Group* parent = skeleton.get();
        for (int joint = 0; joint < bonesPerLimb; ++joint)
        {
            Bone* bone = makeBone(limb, joint, phase, *animation);
            parent->addChild(bone);
            parent = bone;
        }
    }
    auto* body = new osg::Geode;
    body->addDrawable(makeBody());
    skeleton->addChild(body);
    skeleton->setDefaultUpdateCallback();

    auto* manager = new BasicAnimationManager;
    manager->registerAnimation(animation.get());
    manager->playAnimation(animation.get());
    osg::ref_ptr<osg::Group> character = new osg::Group;
    character->setUpdateCallback(manager);
    character->addChild(skeleton.get());
    return character;
}
} // namespace frames
