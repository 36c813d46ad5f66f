#include "Axes.h"

#include "osgPlugins/assimp/Conventions.h"

namespace osgPlugins::models
{
namespace
{
/// Assimp's root turns the file's up axis to Y, which tells which it was.
osg::Matrix colladaAxes(const aiMatrix4x4& root)
{
    // This puts X down, not up, as OpenSceneGraph does.
    if (root.b1 != 0) return {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1};
    return root.b3 != 0 ? osg::Matrix() : yUpToZUp;
}

osg::Vec3d fbxAxis(const aiMetadata& settings, const std::string& name)
{
    std::int32_t axis = -1, sign = 1;
    settings.Get(name, axis);
    settings.Get(name + "Sign", sign);
    osg::Vec3d direction;
    if (axis >= 0 && axis < 3) direction[axis] = sign < 0 ? -1 : 1;
    return direction;
}

osg::Matrix fbxAxes(const aiMetadata* settings)
{
    if (!settings) return yUpToZUp;
    const osg::Vec3d z = fbxAxis(*settings, "UpAxis"), y = -fbxAxis(*settings, "FrontAxis"), x = y ^ z;
    if (x.length2() == 0) return yUpToZUp;
    return {x[0], y[0], z[0], 0, x[1], y[1], z[1], 0, x[2], y[2], z[2], 0, 0, 0, 0, 1};
}
} // namespace

osg::Matrix axesOf(const Import& import)
{
    if (import.job.has("noRotation")) return {};
    switch (import.job.format)
    {
    case Format::Gltf:
    case Format::Obj: return yUpToZUp;
    case Format::Collada: return colladaAxes(import.scene().mRootNode->mTransformation);
    case Format::Fbx: return fbxAxes(import.scene().mMetaData);
    default: return {};
    }
}

osg::Matrix matrixInFile(const aiNode& node, Format format)
{
    // Only in glTF can the root be one of the file's own nodes.
    return node.mParent || format == Format::Gltf ? toOsg(node.mTransformation) : osg::Matrix();
}
} // namespace osgPlugins::models
