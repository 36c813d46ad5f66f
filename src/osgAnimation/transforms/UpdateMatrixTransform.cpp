#include <osgAnimation/UpdateMatrixTransform>

#include "Updating.h"

#include <osg/MatrixTransform>

namespace osgAnimation
{
StackedTransform::StackedTransform() = default;

StackedTransform::StackedTransform(const StackedTransform& other, const osg::CopyOp& copyop)
    : MixinVector(other), _matrix(other._matrix)
{
    for (osg::ref_ptr<StackedTransformElement>& element : *this)
        if (element) element = osg::clone(element.get(), copyop);
}

void StackedTransform::update(float time)
{
    _matrix = osg::Matrix();
    for (const osg::ref_ptr<StackedTransformElement>& element : *this)
    {
        if (!element) continue;
        element->update(time);
        if (!element->isIdentity()) element->applyToMatrix(_matrix);
    }
}

UpdateMatrixTransform::UpdateMatrixTransform(const std::string& name) : AnimationUpdateCallback(name) {}

UpdateMatrixTransform::UpdateMatrixTransform(const UpdateMatrixTransform& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), AnimationUpdateCallback(other, copyop),
      _transforms(other._transforms, copyop)
{}

void UpdateMatrixTransform::operator()(osg::Node* node, osg::NodeVisitor* visitor)
{
    osg::Transform* transform = node && isUpdating(visitor) ? node->asTransform() : nullptr;
    if (osg::MatrixTransform* moved = transform ? transform->asMatrixTransform() : nullptr)
    {
        _transforms.update();
        moved->setMatrix(_transforms.getMatrix());
    }
    traverse(node, visitor);
}

bool UpdateMatrixTransform::link(Channel* channel)
{
    if (!channel) return false;
    for (const osg::ref_ptr<StackedTransformElement>& element : _transforms)
        if (element && !element->getName().empty() && element->getName() == channel->getName())
            return linkTo(*channel, element->getOrCreateTarget());
    return refuse(*channel, "no stacked element has its name");
}
} // namespace osgAnimation
