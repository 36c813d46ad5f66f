#include <osgAnimation/Skeleton>

#include "SkeletonMemory.h"
#include "Updating.h"
#include "osg/nodes/Describe.h"
#include "osg/util/WarnOnce.h"

#include <osgAnimation/BoneMapVisitor>

namespace osgAnimation
{
namespace
{
void warnOfLateBones(osg::Group& parent)
{
    bool followsOtherNode = false;
    for (unsigned i = 0; i < parent.getNumChildren(); ++i)
    {
        Bone* bone = castQuickly<Bone>(parent.getChild(i));
        followsOtherNode |= !bone && parent.getChild(i)->getNumChildrenRequiringUpdateTraversal() > 0;
        if (!bone) continue;
        if (followsOtherNode)
            osg::warnOnce(osg::nodes::describe(*bone) + " comes after a child of " + osg::nodes::describe(parent) +
                          " that is not a bone. A rig there follows it one frame late.");
        warnOfLateBones(*bone);
    }
}
} // namespace

Skeleton::Skeleton() = default;
Skeleton::Skeleton(const Skeleton& other, const osg::CopyOp& copyop) : osg::MatrixTransform(other, copyop) {}

void Skeleton::setDefaultUpdateCallback() { setUpdateCallback(new UpdateSkeleton); }

void Skeleton::traverse(osg::NodeVisitor& visitor)
{
    if (isUpdating(&visitor)) _cacheLines.fetch([this](detail::CacheLines& lines) { addLinesBelow(*this, lines); });
    osg::MatrixTransform::traverse(visitor);
}

Skeleton::UpdateSkeleton::UpdateSkeleton() = default;

Skeleton::UpdateSkeleton::UpdateSkeleton(const UpdateSkeleton& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), osg::NodeCallback(other, copyop)
{}

void Skeleton::UpdateSkeleton::operator()(osg::Node* node, osg::NodeVisitor* visitor)
{
    if (Skeleton* skeleton = _needValidate && isUpdating(visitor) ? castQuickly<Skeleton>(node) : nullptr)
    {
        warnOfLateBones(*skeleton);
        _needValidate = false;
    }
    traverse(node, visitor);
}

BoneMapVisitor::BoneMapVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

void BoneMapVisitor::apply(osg::Transform& node)
{
    Bone* bone = castQuickly<Bone>(&node);
    if (bone) _map[bone->getName()] = bone;
    if (bone || castQuickly<Skeleton>(&node)) traverse(node);
}
} // namespace osgAnimation
