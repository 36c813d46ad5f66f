// Small animated scenes for the tests of osgAnimation.
#pragma once

#include "support/CapturedMessages.h"
#include "support/Near.h"

#include <osg/Geode>
#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/MorphGeometry>
#include <osgAnimation/MorphTransformHardware>
#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformHardware>
#include <osgAnimation/RigTransformSoftware>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>
#include <osgUtil/LineSegmentIntersector>
#include <osgUtil/UpdateVisitor>

namespace animationTests
{
using namespace osgAnimation;
using osg::ref_ptr;
using osg::Vec3;

/// A channel with keys at the times 0, 1, 2 and so on.
template<class Kind>
Kind* channelOf(const std::string& target, const std::string& name,
                std::initializer_list<typename Kind::KeyframeContainerType::KeyType::value_type> values)
{
    auto* channel = new Kind;
    channel->setTargetName(target);
    channel->setName(name);
    auto& keys = *channel->getOrCreateSampler()->getOrCreateKeyframeContainer();
    for (const auto& value : values) keys.push_back({double(keys.size()), value});
    return channel;
}

inline ref_ptr<Animation> animationOf(std::initializer_list<Channel*> channels)
{
    ref_ptr<Animation> animation = new Animation;
    for (Channel* channel : channels) animation->addChannel(channel);
    return animation;
}

inline BasicAnimationManager* playOn(osg::Node& node, const ref_ptr<Animation>& animation)
{
    auto* manager = new BasicAnimationManager;
    manager->registerAnimation(animation.get());
    manager->playAnimation(animation.get());
    node.setUpdateCallback(manager);
    return manager;
}

inline void updateAt(osg::Node& node, double time = 0)
{
    osgUtil::UpdateVisitor visitor;
    visitor.setFrameStamp(new osg::FrameStamp);
    const_cast<osg::FrameStamp*>(visitor.getFrameStamp())->setSimulationTime(time);
    node.accept(visitor);
}

inline osg::Vec3Array& verticesOf(const osg::Geometry& mesh)
{
    return *static_cast<osg::Vec3Array*>(const_cast<osg::Array*>(mesh.getVertexArray()));
}

inline osg::Vec3Array& normalsOf(const osg::Geometry& mesh)
{
    return *static_cast<osg::Vec3Array*>(const_cast<osg::Array*>(mesh.getNormalArray()));
}

/// Whether a ray down the z axis meets the scene.
inline bool isPickedAt(osg::Node& scene, float x, float y)
{
    const ref_ptr<osgUtil::LineSegmentIntersector> ray = new osgUtil::LineSegmentIntersector({x, y, 9}, {x, y, -9});
    osgUtil::IntersectionVisitor visitor(ray.get());
    scene.accept(visitor);
    return ray->containsIntersections();
}

/// A band of quads from x = -3 to 3 and y = -0.5 to 0.5, moved by an offset. Vertex 2i is at x = i - 3.
inline ref_ptr<osg::Geometry> makeBand(const Vec3& offset = {}, const Vec3& normal = osg::Z_AXIS)
{
    ref_ptr<osg::Geometry> band = new osg::Geometry;
    band->setVertexArray(new osg::Vec3Array);
    band->setNormalArray(new osg::Vec3Array, osg::Array::BIND_PER_VERTEX);
    for (int i = 0; i < 14; ++i)
    {
        const int column = i / 2;
        verticesOf(*band).push_back(offset + Vec3(float(column - 3), i % 2 ? -0.5f : 0.5f, 0));
        normalsOf(*band).push_back(normal);
    }
    band->addPrimitiveSet(new osg::DrawArrays(GL_QUAD_STRIP, 0, 14));
    return band;
}

/// A band with two targets: 2 higher with tilted normals, and 1 to the right.
inline ref_ptr<MorphGeometry> makeMorph(bool inShaders = false)
{
    ref_ptr<MorphGeometry> morph = new MorphGeometry(*makeBand());
    morph->addMorphTarget(makeBand({0, 2, 0}, osg::X_AXIS).get(), 0);
    morph->addMorphTarget(makeBand({1, 0, 0}).get(), 0);
    if (inShaders) morph->setMorphTransformImplementation(new MorphTransformHardware);
    return morph;
}

/// A band whose left half follows the bone "upper", and its right half "lower". The elbow is at the origin.
struct Arm
{
    explicit Arm(bool inShaders = false, const ref_ptr<osg::Geometry>& source = makeBand())
    {
        upper->setDefaultUpdateCallback();
        auto* callback = new UpdateBone("lower");
        callback->getStackedTransforms().push_back(elbow);
        lower->setUpdateCallback(callback);
        upper->addChild(lower);

        rig->setSourceGeometry(source.get());
        rig->setInfluenceMap(new VertexInfluenceMap);
        for (unsigned vertex = 0; vertex < 14; ++vertex)
        {
            if (vertex < 8) influence("upper").emplace_back(vertex, 1);
            if (vertex >= 6) influence("lower").emplace_back(vertex, 1);
        }
        if (inShaders) rig->setRigTransformImplementation(new RigTransformHardware);
        geode->addDrawable(rig);
        skeleton->addChild(upper);
        skeleton->addChild(geode);
        skeleton->setDefaultUpdateCallback();
        root->addChild(skeleton);
    }

    VertexInfluence& influence(const std::string& bone) const { return (*rig->getInfluenceMap())[bone]; }
    /// A quarter turn about z points the right half up.
    void bend(double angle = osg::PI_2, const Vec3& axis = osg::Z_AXIS) const { elbow->setQuaternion({angle, axis}); }

    ref_ptr<osg::Group> root = new osg::Group;
    ref_ptr<Skeleton> skeleton = new Skeleton;
    ref_ptr<Bone> upper = new Bone("upper"), lower = new Bone("lower");
    ref_ptr<StackedQuaternionElement> elbow = new StackedQuaternionElement("quaternion");
    ref_ptr<osg::Geode> geode = new osg::Geode;
    ref_ptr<RigGeometry> rig = new RigGeometry;
};
} // namespace animationTests
