// The ready-made channels under the names that files have for them, and what their readers share.
#pragma once

#include <osgAnimation/Animation>

#include <string_view>

namespace osgAnimation
{
/// Calls visit(name, a null pointer to the class) for each kind until it returns true, and tells whether it did.
template<class Visit> bool findChannelKind(Visit visit)
{
#define VISIT_KIND(Name) visit(std::string_view(#Name "Channel"), static_cast<Name##Channel*>(nullptr)) ||
    return OSGANIMATION_FOR_EACH_SAMPLER(VISIT_KIND) false;
#undef VISIT_KIND
}

/// Empty for a channel of an application's own kind.
inline std::string_view kindOf(const Channel& channel)
{
    std::string_view found;
    findChannelKind([&]<class Kind>(std::string_view name, Kind*) {
        if (dynamic_cast<const Kind*>(&channel)) found = name;
        return !found.empty();
    });
    return found;
}

/// Null for an unknown name.
inline osg::ref_ptr<Channel> makeChannel(std::string_view kind)
{
    osg::ref_ptr<Channel> channel;
    findChannelKind([&]<class Kind>(std::string_view name, Kind*) {
        if (name == kind) channel = new Kind;
        return channel.valid();
    });
    return channel;
}

/// Calls visit with the channel as its own class, if that is a ready-made one.
template<class Visit> void visitTyped(Channel& channel, Visit visit)
{
    findChannelKind([&]<class Kind>(std::string_view, Kind*) {
        auto* typed = dynamic_cast<Kind*>(&channel);
        if (typed) visit(*typed);
        return typed != nullptr;
    });
}

/// For an animation whose channels have been read straight into its list. A duration from the file stays.
inline void settleDuration(Animation& animation)
{
    if (animation.getDuration() == 0)
        animation.computeDuration();
    else
        animation.setDuration(animation.getDuration());
}
} // namespace osgAnimation
