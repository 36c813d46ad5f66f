#include <osgAnimation/MorphGeometry>

#include "MeshArrays.h"
#include "osgAnimation/transforms/Updating.h"

namespace osgAnimation
{
MorphGeometry::MorphGeometry() { setUpForMorphing(); }

MorphGeometry::MorphGeometry(const osg::Geometry& rest) : DeformedGeometry(rest, osg::CopyOp::DEEP_COPY_ARRAYS)
{
    setUpForMorphing();
}

MorphGeometry::MorphGeometry(const MorphGeometry& other, const osg::CopyOp& copyop)
    : DeformedGeometry(other, copyop), _dirty(true), _method(other._method), _morphTargets(other._morphTargets),
      _positionSource(other._positionSource), _normalSource(other._normalSource), _morphNormals(other._morphNormals)
{
    _libraryType = &typeid(MorphGeometry);
    if (other._morphTransformImplementation)
        _morphTransformImplementation = osg::clone(other.getMorphTransformImplementation(), copyop);
    ownPosedArrays(*this);
}

void MorphGeometry::setUpForMorphing()
{
    _libraryType = &typeid(MorphGeometry);
    _morphTransformImplementation = new MorphTransformSoftware;
    setUseDisplayList(false);
    setUseVertexBufferObjects(true);
    setUpdateCallback(new UpdateMorphGeometry);
}

void MorphGeometry::setMorphTransformImplementation(MorphTransform* transform)
{
    _morphTransformImplementation = transform;
    forgetPose();
    dirty();
}

void MorphGeometry::setMethod(Method method)
{
    _method = method;
    dirty();
}

void MorphGeometry::setMorphNormals(bool morphNormals)
{
    _morphNormals = morphNormals;
    dirty();
}

void MorphGeometry::setVertexSource(osg::Vec3Array* vertices)
{
    _positionSource = vertices;
    dirty();
}

void MorphGeometry::setNormalSource(osg::Vec3Array* normals)
{
    _normalSource = normals;
    dirty();
}

void MorphGeometry::addMorphTarget(osg::Geometry* target, float weight)
{
    _morphTargets.emplace_back(target, weight);
    dirty();
}

void MorphGeometry::removeMorphTarget(osg::Geometry* target)
{
    const auto found = std::ranges::find(_morphTargets, target, [](MorphTarget& entry) { return entry.getGeometry(); });
    if (found != _morphTargets.end()) _morphTargets.erase(found);
    dirty();
}

void MorphGeometry::removeMorphTarget(const std::string& name)
{
    for (MorphTarget& entry : _morphTargets)
        if (entry.getGeometry() && entry.getGeometry()->getName() == name)
            return removeMorphTarget(entry.getGeometry());
}

void MorphGeometry::setWeight(unsigned int index, float weight)
{
    if (index >= _morphTargets.size()) return;
    _morphTargets[index].setWeight(weight);
    dirty();
}

void MorphGeometry::transformSoftwareMethod()
{
    if (!_morphTransformImplementation) setMorphTransformImplementation(new MorphTransformSoftware);
    (*_morphTransformImplementation)(*this);
}

UpdateMorphGeometry::UpdateMorphGeometry() = default;

UpdateMorphGeometry::UpdateMorphGeometry(const UpdateMorphGeometry& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), osg::DrawableUpdateCallback(other, copyop)
{}

void UpdateMorphGeometry::update(osg::NodeVisitor*, osg::Drawable* drawable)
{
    if (MorphGeometry* morph = castQuickly<MorphGeometry>(drawable)) morph->transformSoftwareMethod();
}
} // namespace osgAnimation
