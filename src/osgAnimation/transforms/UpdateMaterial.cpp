#include <osgAnimation/UpdateMaterial>

#include "Updating.h"

namespace osgAnimation
{
UpdateMaterial::UpdateMaterial(const std::string& name)
    : AnimationUpdateCallback(name), _diffuse(new Vec4Target(osg::Vec4(1, 0, 1, 1)))
{}

UpdateMaterial::UpdateMaterial(const UpdateMaterial& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), AnimationUpdateCallback(other, copyop),
      _diffuse(new Vec4Target(*other._diffuse))
{}

void UpdateMaterial::operator()(osg::StateAttribute* attribute, osg::NodeVisitor* visitor)
{
    if (auto* material = isUpdating(visitor) ? castQuickly<osg::Material>(attribute) : nullptr) update(*material);
    traverse(attribute, visitor);
}

void UpdateMaterial::update(osg::Material& material)
{
    material.setDiffuse(osg::Material::FRONT_AND_BACK, _diffuse->getValue());
}

bool UpdateMaterial::link(Channel* channel) { return channel && linkIfNamed(*channel, "diffuse", _diffuse.get()); }
} // namespace osgAnimation
