#include "SkeletonMemory.h"

#include "osg/nodes/ChildPrefetch.h"

#include <osgAnimation/RigGeometry>
#include <osgAnimation/RigTransformSoftware>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/UpdateBone>

namespace osgAnimation
{
namespace
{
void addLinesOfBone(const Bone& bone, detail::CacheLines& lines)
{
    lines.add(&bone);
    lines.addPointers(bone.getParents());
    lines.add(bone.getObserverSet());
    const auto* callback = dynamic_cast<const UpdateBone*>(bone.getUpdateCallback());
    if (!callback) return;
    lines.add(callback);
    lines.addPointers(callback->getStackedTransforms().asVector());
    for (const osg::ref_ptr<StackedTransformElement>& element : callback->getStackedTransforms())
        lines.add(element.get(), sizeof(StackedQuaternionElement));
}

void addLinesOfArrays(const osg::Geometry& mesh, detail::CacheLines& lines)
{
    for (const osg::Array* array : {mesh.getVertexArray(), mesh.getNormalArray()})
    {
        lines.add(array, sizeof(osg::Vec3Array));
        if (array) lines.add(array->getBufferObject());
    }
}

void addLinesOfRig(const RigGeometry& rig, detail::CacheLines& lines)
{
    lines.add(&rig);
    lines.addPointers(rig.getParents());
    lines.add(rig.getUpdateCallback());
    lines.add(rig.getStateSet());
    lines.add(rig.getRigTransformImplementation(), sizeof(RigTransformSoftware));
    lines.add(rig.getSourceGeometry());
    addLinesOfArrays(rig, lines);
    if (rig.getSourceGeometry()) addLinesOfArrays(*rig.getSourceGeometry(), lines);
}
} // namespace

void addLinesBelow(const osg::Group& parent, detail::CacheLines& lines)
{
    const osg::NodeList& children = osg::nodes::childrenOf(parent);
    lines.addPointers(children);
    for (const osg::ref_ptr<osg::Node>& child : children)
    {
        if (const auto* bone = dynamic_cast<const Bone*>(child.get()))
            addLinesOfBone(*bone, lines);
        else if (const auto* rig = dynamic_cast<const RigGeometry*>(child.get()))
            addLinesOfRig(*rig, lines);
        else
            lines.add(child.get(), sizeof(osg::Group));

        // Another skeleton sees to its own.
        const osg::Group* group = child->asGroup();
        if (group && group->getNumChildrenRequiringUpdateTraversal() > 0 && !dynamic_cast<const Skeleton*>(group))
            addLinesBelow(*group, lines);
    }
}
} // namespace osgAnimation
