#include <osgAnimation/Bone>

#include "Updating.h"
#include "osg/nodes/Describe.h"
#include "osg/util/WarnOnce.h"

#include <osgAnimation/Skeleton>
#include <osgAnimation/UpdateBone>
#include <osgUtil/CullVisitor>

#include <algorithm>

namespace osgAnimation
{
Bone::Bone(const std::string& name) { _name = name; }

Bone::Bone(const Bone& other, const osg::CopyOp& copyop)
    : osg::MatrixTransform(other, copyop), _invBindInSkeletonSpace(other._invBindInSkeletonSpace),
      _boneInSkeletonSpace(other._boneInSkeletonSpace)
{}

void Bone::setDefaultUpdateCallback(const std::string& name)
{
    setUpdateCallback(new UpdateBone(name.empty() ? getName() : name));
}

Bone* Bone::getBoneParent()
{
    for (osg::Group* parent : _parents)
        if (Bone* bone = &typeid(*parent) == &typeid(Skeleton) ? nullptr : castQuickly<Bone>(parent)) return bone;
    return nullptr;
}

const Bone* Bone::getBoneParent() const { return const_cast<Bone*>(this)->getBoneParent(); }

bool Bone::hasNothingToCull(unsigned int frame) const
{
    const auto isBare = [frame](const osg::ref_ptr<osg::Node>& child) {
        const osg::Node& node = *child;
        return &typeid(node) == &typeid(Bone) && static_cast<const Bone&>(node).hasNothingToCull(frame);
    };
    return !getCullCallback() && (_bareInFrame == frame || std::ranges::all_of(_children, isBare));
}

void Bone::accept(osg::NodeVisitor& visitor)
{
    // Bones have no bound by which they could be culled, so cull would multiply all their matrices for nothing.
    const unsigned int frame = visitor.getTraversalNumber();
    const bool isPlainCull = &typeid(visitor) == &typeid(osgUtil::CullVisitor) && &typeid(*this) == &typeid(Bone);
    if (isPlainCull && hasNothingToCull(frame) && !getBound().valid()) return;

    visitor.applyIfUnmasked(*this);
    if (!isUpdating(&visitor)) return;
    _bareInFrame = -1;
    if (hasNothingToCull(frame)) _bareInFrame = frame;
}

void Bone::pose(const osg::Matrix& local)
{
    if (isBoundComputed() && !_boundingSphere.valid())
    {
        // No matrix makes an empty bound any larger, so the ancestors' bounds hold too.
        _matrix = local;
        _inverseDirty = true;
    }
    else
        setMatrix(local);

    if (const Bone* parent = getBoneParent())
        _boneInSkeletonSpace.mult(local, parent->_boneInSkeletonSpace);
    else
        _boneInSkeletonSpace = local;
}

UpdateBone::UpdateBone(const std::string& name) : UpdateMatrixTransform(name) {}

UpdateBone::UpdateBone(const UpdateBone& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), UpdateMatrixTransform(other, copyop)
{}

void UpdateBone::operator()(osg::Node* node, osg::NodeVisitor* visitor)
{
    if (Bone* bone = castQuickly<Bone>(node); bone && isUpdating(visitor))
    {
        _transforms.update();
        bone->pose(_transforms.getMatrix());
    }
    else if (node && !bone)
        osg::warnOnce(osg::nodes::describe(*this) + " has no effect: " + osg::nodes::describe(*node) +
                      " is not a Bone.");
    traverse(node, visitor);
}
} // namespace osgAnimation
