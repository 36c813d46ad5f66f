// The actions that play and fade an animation.
#include <osgAnimation/ActionStripAnimation>

#include <climits>

namespace osgAnimation
{
namespace
{
std::string nameFor(const Animation* animation, const char* suffix)
{
    return (animation ? animation->getName() : std::string()) + suffix;
}

/// How much of a fade is done at the end of a frame.
double progressOf(const Action& fade, unsigned int frame)
{
    return std::min((frame + 1.0) / std::max(fade.getNumFrames(), 1u), 1.0);
}
} // namespace

ActionAnimation::ActionAnimation() = default;

ActionAnimation::ActionAnimation(Animation* animation) : _animation(animation)
{
    _name = nameFor(animation, "");
    if (animation) setDuration(animation->getDuration());
}

ActionAnimation::ActionAnimation(const ActionAnimation& other, const osg::CopyOp& copyop)
    : Action(other, copyop), _animation(other._animation)
{}

void ActionAnimation::updateAnimation(unsigned int frame, int priority)
{
    if (_animation) _animation->update(double(frame) / _fps, priority);
}

ActionBlendIn::ActionBlendIn() = default;

ActionBlendIn::ActionBlendIn(Animation* animation, double duration, double weight)
    : _weight(weight), _animation(animation)
{
    _name = nameFor(animation, "_BlendIn");
    setNumFrames(frameAt(std::max(duration, 0.0)) + 1);
}

ActionBlendIn::ActionBlendIn(const ActionBlendIn& other, const osg::CopyOp& copyop)
    : Action(other, copyop), _weight(other._weight), _animation(other._animation)
{}

void ActionBlendIn::computeWeight(unsigned int frame)
{
    if (_animation) _animation->setWeight(float(_weight * progressOf(*this, frame)));
}

ActionBlendOut::ActionBlendOut() = default;

ActionBlendOut::ActionBlendOut(Animation* animation, double duration) : _weight(1), _animation(animation)
{
    _name = nameFor(animation, "_BlendOut");
    setNumFrames(frameAt(std::max(duration, 0.0)) + 1);
}

ActionBlendOut::ActionBlendOut(const ActionBlendOut& other, const osg::CopyOp& copyop)
    : Action(other, copyop), _weight(other._weight), _animation(other._animation)
{}

void ActionBlendOut::computeWeight(unsigned int frame)
{
    if (_animation) _animation->setWeight(float(_weight * (1 - progressOf(*this, frame))));
}

ActionStripAnimation::ActionStripAnimation()
    : _blendIn(new ActionBlendIn), _blendOut(0, new ActionBlendOut), _animation(new ActionAnimation)
{}

ActionStripAnimation::ActionStripAnimation(Animation* animation, double blendInDuration, double blendOutDuration,
                                           double blendInWeightTarget)
    : _blendIn(new ActionBlendIn(animation, blendInDuration, blendInWeightTarget)),
      _blendOut(0, new ActionBlendOut(animation, blendOutDuration)), _animation(new ActionAnimation(animation))
{
    _name = nameFor(animation, "_Strip");
    setNumFrames(_animation->getNumFrames());
    if (animation) _blendOut.first = frameAt(std::max(animation->getDuration() - blendOutDuration, 0.0));
}

ActionStripAnimation::ActionStripAnimation(const ActionStripAnimation& other, const osg::CopyOp& copyop)
    : Action(other, copyop), _blendIn(osg::clone(other.getBlendIn(), copyop)),
      _blendOut(other._blendOut.first, osg::clone(other.getBlendOut(), copyop)),
      _animation(osg::clone(other.getAnimation(), copyop))
{}

void ActionStripAnimation::setLoop(unsigned int count)
{
    _animation->setLoop(count);
    const unsigned int forever = frameAt(-1);
    const auto frames = static_cast<unsigned long long>(count) * _animation->getNumFrames();
    setNumFrames(count == 0 || frames > forever ? forever : static_cast<unsigned int>(frames));
    _blendOut.first = getNumFrames() - std::min(getBlendOut()->getNumFrames(), getNumFrames());
}

void ActionStripAnimation::traverse(ActionVisitor& visitor)
{
    const std::vector<FrameAction>& stack = visitor.getStackedFrameAction();
    const unsigned int start = stack.empty() ? 0 : stack.back().first;
    const unsigned int fadeStart = start + std::min(_blendOut.first, UINT_MAX - start);
    // The fades come first, so that the animation plays at this frame's weight.
    for (const FrameAction& part :
         {FrameAction(start, getBlendIn()), FrameAction(fadeStart, getBlendOut()), FrameAction(start, getAnimation())})
    {
        visitor.pushFrameActionOnStack(part);
        part.second->accept(visitor);
        visitor.popFrameAction();
    }
}
} // namespace osgAnimation
