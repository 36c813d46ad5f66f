#include <osgAnimation/AnimationUpdateCallback>

#include "osg/nodes/Describe.h"
#include "osg/util/WarnOnce.h"

namespace osgAnimation
{
int AnimationUpdateCallbackBase::linkChannelsByName(Animation& animation)
{
    int linked = 0;
    if (getName().empty()) return linked;
    for (const osg::ref_ptr<Channel>& channel : animation.getChannels())
        linked += channel->getTargetName() == getName() && link(channel.get());
    return linked;
}

bool AnimationUpdateCallbackBase::linkIfNamed(Channel& channel, const char* word, Target* target) const
{
    if (channel.getName().find(word) != std::string::npos) return linkTo(channel, target);
    return refuse(channel, (std::string("its name lacks the word \"") + word + '"').c_str());
}

bool AnimationUpdateCallbackBase::linkTo(Channel& channel, Target* target) const
{
    return (target && channel.setTarget(target)) || refuse(channel, "its values are of another type");
}

bool AnimationUpdateCallbackBase::refuse(const Channel& channel, const char* cause) const
{
    osg::warnOnce("The channel \"" + channel.getName() + "\" cannot drive " + osg::nodes::describe(*this) + ": " +
                  cause + '.');
    return false;
}
} // namespace osgAnimation
