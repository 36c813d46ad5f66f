// Files from 3.2 give a rig a bound callback that has no box, and a viewer looks for one before the first update.
#include "AnimationTables.h"

#include <osg/Geode>
#include <osgAnimation/Bone>
#include <osgAnimation/RigGeometry>

namespace wrappers
{
namespace
{
/// Adds the places to which each bone below the parent takes the corners of a box.
void addPosedCorners(const osg::Group& parent, const osg::Matrix& toSkeleton, const osg::BoundingBox& rest,
                     osg::BoundingBox& posed)
{
    for (unsigned int i = 0; i < parent.getNumChildren(); ++i)
    {
        const auto* bone = dynamic_cast<const osgAnimation::Bone*>(parent.getChild(i));
        if (!bone) continue;
        const osg::Matrix pose = bone->getMatrix() * toSkeleton;
        for (unsigned int corner = 0; corner < 8; ++corner)
            posed.expandBy(rest.corner(corner) * bone->getInvBindMatrixInSkeletonSpace() * pose);
        addPosedCorners(*bone, pose, rest, posed);
    }
}

void boundIfOld(osg::Node* node, const osg::Group& skeleton)
{
    auto* rig = dynamic_cast<osgAnimation::RigGeometry*>(node);
    const auto* callback = rig && rig->getSourceGeometry() ? rig->getComputeBoundingBoxCallback() : nullptr;
    if (!callback || typeid(*callback) != typeid(osg::Drawable::ComputeBoundingBoxCallback)) return;

    osg::BoundingBox posed;
    if (const osg::BoundingBox& rest = rig->getSourceGeometry()->getBoundingBox(); rest.valid())
        addPosedCorners(skeleton, osg::Matrix(), rest, posed);
    rig->setPosedBound(posed);
}
} // namespace

void boundOldRigs(osgDB::InputStream&, osg::Object& object)
{
    auto& skeleton = as<osg::Group>(object);
    for (unsigned int i = 0; i < skeleton.getNumChildren(); ++i)
    {
        osg::Geode* geode = skeleton.getChild(i)->asGeode();
        for (unsigned int j = 0; geode && j < geode->getNumChildren(); ++j) boundIfOld(geode->getChild(j), skeleton);
    }
}
} // namespace wrappers
