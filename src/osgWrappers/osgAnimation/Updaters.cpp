// Bones, and the callbacks that channels drive.
#include "AnimationTables.h"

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

namespace wrappers
{
namespace
{
void describeElements(Library& library)
{
    const char* const base = "osgAnimation::StackedTransformElement";
    library.add(base, "", nullptr);
    ANIMATION_CLASS(StackedMatrixElement, base) { VALUE(osg::Matrixd, Matrix); }
    ANIMATION_CLASS(StackedQuaternionElement, base) { VALUE(osg::Quat, Quaternion); }
    ANIMATION_CLASS(StackedScaleElement, base) { VALUE(osg::Vec3f, Scale); }
    ANIMATION_CLASS(StackedTranslateElement, base) { VALUE(osg::Vec3f, Translate); }
    ANIMATION_CLASS(StackedRotateAxisElement, base)
    {
        VALUE(osg::Vec3f, Axis);
        VALUE(double, Angle);
    }
}

void transferElements(Transfer& io, osgAnimation::StackedTransform& elements)
{
    for (const unsigned int i : io.block(elements.size()))
    {
        const osg::ref_ptr<osg::Object> read = io.object(io.at(elements, i).get());
        if (auto* element = dynamic_cast<osgAnimation::StackedTransformElement*>(read.get()))
            elements.push_back(element);
    }
}

void transferTargetNames(Transfer& io, osgAnimation::UpdateMorph::TargetNames& names, unsigned int count)
{
    for (unsigned int i = 0; i < count && !io.failed(); ++i)
    {
        // The format has bare words here. Quotes keep a name whole that would not be one.
        const std::string name = io.at(names, i);
        const bool isWord = !name.empty() && name.find_first_of(" \t\r\n\"{}\\") == std::string::npos;
        const std::string read = isWord ? io.value(name) : io.text(name);
        io.endLine();
        if (io.apply()) names.push_back(read);
    }
}

void describeCallbacks(Library& library)
{
    ANIMATION_CLASS(UpdateMatrixTransform, "Callback NodeCallback")
    {
        table.custom(
            "StackedTransforms", [](const C& callback) { return !callback.getStackedTransforms().empty(); },
            [](Transfer& io, C& callback) { transferElements(io, callback.getStackedTransforms()); });
    }
    PLAIN_ANIMATION_CLASS(UpdateBone, "Callback NodeCallback osgAnimation::UpdateMatrixTransform");
    ANIMATION_CLASS(UpdateMorph, "Callback NodeCallback")
    {
        table.list(
            "TargetNames", [](const C& callback) { return callback.getNumTarget(); },
            [](Transfer& io, C& callback, unsigned int count) {
                transferTargetNames(io, callback.getTargetNames(), count);
            });
    }
    library.add("osgAnimation::UpdateSkeleton", "Callback NodeCallback",
                create<osgAnimation::Skeleton::UpdateSkeleton>);
    PLAIN_ANIMATION_CLASS(UpdateMaterial, "Callback");
    PLAIN_ANIMATION_CLASS(UpdateFloatUniform, "Callback UniformCallback");
    PLAIN_ANIMATION_CLASS(UpdateVec2fUniform, "Callback UniformCallback");
    PLAIN_ANIMATION_CLASS(UpdateVec3fUniform, "Callback UniformCallback");
    PLAIN_ANIMATION_CLASS(UpdateVec4fUniform, "Callback UniformCallback");
    PLAIN_ANIMATION_CLASS(UpdateMatrixfUniform, "Callback UniformCallback");
}
} // namespace

void describeUpdaters(Library& library)
{
    ANIMATION_CLASS(Skeleton, "Node Group Transform MatrixTransform") { table.whenRead(boundOldRigs); }
    ANIMATION_CLASS(Bone, "Node Group Transform MatrixTransform")
    {
        VALUE(osg::Matrixd, InvBindMatrixInSkeletonSpace);
        VALUE(osg::Matrixd, MatrixInSkeletonSpace);
    }
    describeElements(library);
    describeCallbacks(library);
}
} // namespace wrappers
