// Bones, and the callbacks that channels drive, in the legacy .osg format.
#include "osgDB/dotosg/Record.h"

#include <osgAnimation/Bone>
#include <osgAnimation/MorphGeometry>
#include <osgAnimation/Skeleton>
#include <osgAnimation/StackedMatrixElement>
#include <osgAnimation/StackedQuaternionElement>
#include <osgAnimation/StackedRotateAxisElement>
#include <osgAnimation/StackedScaleElement>
#include <osgAnimation/StackedTranslateElement>
#include <osgAnimation/UpdateBone>
#include <osgAnimation/UpdateMaterial>
#include <osgAnimation/UpdateUniform>

/// A record of the Object's fields and the class's own.
#define SIMPLE_RECORD(Class) RECORD(osgAnimation, Class, "Object osgAnimation::" #Class)

namespace osgDB::dotosg
{
namespace
{
RECORD(osgAnimation, Skeleton, "Object Node MatrixTransform osgAnimation::Skeleton Group")
{
    LOST(self.getReferenceFrame() != self.RELATIVE_RF, "the reference frame of a skeleton");
}

RECORD(osgAnimation, Bone, "Object Node MatrixTransform osgAnimation::Bone Group")
{
    MATRIX("InvBindMatrixInSkeletonSpace", InvBindMatrixInSkeletonSpace);
    MATRIX("MatrixInSkeletonSpace", MatrixInSkeletonSpace);
    LOST(self.getReferenceFrame() != self.RELATIVE_RF, "the reference frame of a bone");
}

SIMPLE_RECORD(StackedMatrixElement) { MATRIX("Matrix", Matrix); }
SIMPLE_RECORD(StackedQuaternionElement) { FIELD("quaternion", Quaternion); }
SIMPLE_RECORD(StackedScaleElement) { FIELD("scale", Scale); }
SIMPLE_RECORD(StackedTranslateElement) { FIELD("translate", Translate); }

SIMPLE_RECORD(StackedRotateAxisElement)
{
    FIELD("axis", Axis);
    FIELD("angle", Angle);
}

RECORD(osgAnimation, UpdateMatrixTransform, "Object NodeCallback osgAnimation::UpdateMatrixTransform")
{
    osgAnimation::StackedTransform& elements = self.getStackedTransforms();
    io.objects<osgAnimation::StackedTransformElement>(
        unsigned(elements.size()), [&](unsigned int i) { return elements[i].get(); },
        [&](osgAnimation::StackedTransformElement* element) { elements.push_back(element); });
}

RECORD(osgAnimation, UpdateBone, "Object NodeCallback osgAnimation::UpdateMatrixTransform osgAnimation::UpdateBone") {}

RECORD(osgAnimation, UpdateMorph, "Object NodeCallback osgAnimation::UpdateMorph")
{
    if (io.reading() || self.getNumTarget() > 0) io.list("TargetNames", io.Uncounted, self.getTargetNames());
}

DOTOSG_DESCRIBE(osgAnimation, Skeleton::UpdateSkeleton, new osgAnimation::Skeleton::UpdateSkeleton, UpdateSkeleton,
                "Object NodeCallback osgAnimation::UpdateSkeleton")
{}

SIMPLE_RECORD(UpdateMaterial) {}
SIMPLE_RECORD(UpdateFloatUniform) {}
SIMPLE_RECORD(UpdateVec2fUniform) {}
SIMPLE_RECORD(UpdateVec3fUniform) {}
SIMPLE_RECORD(UpdateVec4fUniform) {}
SIMPLE_RECORD(UpdateMatrixfUniform) {}
} // namespace
} // namespace osgDB::dotosg

#undef SIMPLE_RECORD
