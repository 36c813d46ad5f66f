#include <osgAnimation/LinkVisitor>

#include <osg/Geode>
#include <osgAnimation/AnimationUpdateCallback>

namespace osgAnimation
{
LinkVisitor::LinkVisitor() : osg::NodeVisitor(TRAVERSE_ALL_CHILDREN)
{
    // What is hidden now may be shown later, when nothing would link it.
    setNodeMaskOverride(~0u);
}

void LinkVisitor::apply(osg::Node& node)
{
    handle_stateset(node.getStateSet());
    linkChain(node.getUpdateCallback());
    traverse(node);
}

void LinkVisitor::apply(osg::Geode& node) { apply(static_cast<osg::Node&>(node)); }

void LinkVisitor::handle_stateset(osg::StateSet* stateset)
{
    if (!stateset) return;
    for (const auto& entry : stateset->getAttributeList()) linkChain(entry.second.first->getUpdateCallback());
    for (const auto& entry : stateset->getUniformList()) linkChain(entry.second.first->getUpdateCallback());
}

void LinkVisitor::linkChain(osg::Callback* callback)
{
    for (; callback; callback = callback->getNestedCallback())
        if (auto* animated = dynamic_cast<AnimationUpdateCallbackBase*>(callback)) link(animated);
}

void LinkVisitor::link(AnimationUpdateCallbackBase* callback)
{
    for (const osg::ref_ptr<Animation>& animation : _animations) _nbLinkedTarget += callback->link(animation.get());
}
} // namespace osgAnimation
