#include <osgAnimation/AnimationManagerBase>

#include "osgAnimation/transforms/Updating.h"

namespace osgAnimation
{
AnimationManagerBase::AnimationManagerBase() = default;

AnimationManagerBase::AnimationManagerBase(const AnimationManagerBase& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), osg::NodeCallback(other, copyop), _needToLink(true),
      _automaticLink(other._automaticLink)
{
    for (const osg::ref_ptr<Animation>& animation : other._animations)
        _animations.emplace_back(osg::clone(animation.get(), copyop));
    AnimationManagerBase::buildTargetReference();
}

AnimationManagerBase::~AnimationManagerBase() = default;

void AnimationManagerBase::buildTargetReference()
{
    _targets.clear();
    _targetsInRow.clear();
    for (const osg::ref_ptr<Animation>& animation : _animations) collectTargets(*animation);
}

void AnimationManagerBase::collectTargets(Animation& animation)
{
    for (const osg::ref_ptr<Channel>& channel : animation.getChannels())
        if (Target* target = channel->getTarget(); target && _targets.emplace(target).second)
            _targetsInRow.emplace_back(target);
}

void AnimationManagerBase::clearTargets()
{
    // A subclass may have collected the targets in its own way.
    if (_targetsInRow.size() != _targets.size()) _targetsInRow.assign(_targets.begin(), _targets.end());
    for (const osg::ref_ptr<Target>& target : _targetsInRow) target->reset();
}

void AnimationManagerBase::registerAnimation(Animation* animation) { addRegisteredAnimation(animation); }

void AnimationManagerBase::unregisterAnimation(Animation* animation) { removeRegisteredAnimation(animation); }

void AnimationManagerBase::addRegisteredAnimation(Animation* animation)
{
    if (!animation) return;
    _animations.emplace_back(animation);
    collectTargets(*animation);
    dirty();
}

void AnimationManagerBase::removeRegisteredAnimation(Animation* animation)
{
    std::erase(_animations, osg::ref_ptr<Animation>(animation));
    buildTargetReference();
    dirty();
}

LinkVisitor* AnimationManagerBase::getOrCreateLinkVisitor()
{
    if (!_linker) setLinkVisitor(new LinkVisitor);
    return _linker.get();
}

void AnimationManagerBase::link(osg::Node* subgraph)
{
    if (!subgraph) return;
    LinkVisitor& linker = *getOrCreateLinkVisitor();
    linker.reset();
    linker.getAnimationList() = _animations;
    subgraph->accept(linker);
    buildTargetReference();
    _needToLink = false;
}

void AnimationManagerBase::operator()(osg::Node* node, osg::NodeVisitor* visitor)
{
    if (isUpdating(visitor))
    {
        if (needToLink()) link(node);
        if (const osg::FrameStamp* stamp = visitor->getFrameStamp()) update(stamp->getSimulationTime());
    }
    traverse(node, visitor);
}
} // namespace osgAnimation
