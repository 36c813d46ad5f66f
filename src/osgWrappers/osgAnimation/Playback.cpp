// Animations with their channels, the managers, and the actions.
#include "AnimationTables.h"

#include "osgAnimation/playback/ChannelKinds.h"

#include <osgAnimation/ActionStripAnimation>
#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/TimelineAnimationManager>

#include <algorithm>

namespace wrappers
{
namespace
{
using osgAnimation::Animation;
using osgAnimation::AnimationManagerBase;

template<class T> T transferKeyValue(Transfer& io, const T& value) { return io.value(value); }

osg::Matrixf transferKeyValue(Transfer& io, const osg::Matrixf& value) { return io.value(osg::Matrixd(value)); }

template<class T> auto transferKeyValue(Transfer& io, const osgAnimation::TemplateCubicBezier<T>& point)
{
    // The braces fix the order of evaluation.
    return osgAnimation::TemplateCubicBezier<T>{io.value(point.getPosition()), io.value(point.getControlPointIn()),
                                                io.value(point.getControlPointOut())};
}

template<class Kind> void transferKeys(Transfer& io, Kind& channel)
{
    const bool hasKeys = channel.getSamplerTyped() && channel.getSamplerTyped()->getKeyframeContainer();
    if (!io.keyword("KeyFrameContainer").value(hasKeys)) return io.endLine();

    auto& keys = channel.getOrCreateSampler()->getOrCreateKeyframeContainer()->asVector();
    for (const unsigned int i : io.block(keys.size()))
    {
        const auto key = io.at(keys, i);
        const double time = io.value(key.getTime());
        const auto value = transferKeyValue(io, key.getValue());
        io.endLine();
        if (io.apply()) keys.emplace_back(time, value);
    }
}

void transferChannel(Transfer& io, osgAnimation::Channel& channel)
{
    const std::string name = io.keyword("Name").text(channel.getName());
    io.endLine();
    const std::string targetName = io.keyword("TargetName").text(channel.getTargetName());
    io.endLine();
    if (io.apply())
    {
        channel.setName(name);
        channel.setTargetName(targetName);
    }
    osgAnimation::visitTyped(channel, [&](auto& typed) { transferKeys(io, typed); });
}

void writeChannel(Transfer& io, osgAnimation::Channel& channel)
{
    const std::string kind(osgAnimation::kindOf(channel));
    io.keyword("Type").value(kind.empty() ? std::string("UnknownChannel") : kind);
    io.open();
    if (!kind.empty()) transferChannel(io, channel);
    io.close();
}

void readChannel(Transfer& io, Animation& animation)
{
    const std::string kind = io.keyword("Type").value(std::string());
    io.open();
    if (io.failed()) return;
    const osg::ref_ptr<osgAnimation::Channel> channel = osgAnimation::makeChannel(kind);
    if (!channel)
    {
        OSG_WARN << "The animation \"" << animation.getName() << "\" has a channel of the unknown type \"" << kind
                 << "\", which is passed over." << std::endl;
        return io.in().advanceToCurrentEndBracket();
    }
    transferChannel(io, *channel);
    io.close();
    animation.getChannels().push_back(channel);
}

void transferChannels(Transfer& io, Animation& animation)
{
    for (const unsigned int i : io.block(animation.getChannels().size()))
        io.reading() ? readChannel(io, animation) : writeChannel(io, *animation.getChannels()[i]);
    if (io.apply()) osgAnimation::settleDuration(animation);
}

bool hasOwnKindOfChannel(const Animation& animation)
{
    return std::ranges::any_of(animation.getChannels(),
                               [](const auto& channel) { return osgAnimation::kindOf(*channel).empty(); });
}

void transferAnimations(Transfer& io, AnimationManagerBase& manager)
{
    for (const unsigned int i : io.block(manager.getNumRegisteredAnimations()))
        if (const osg::ref_ptr<osg::Object> read = io.object(io.at(manager.getAnimationList(), i).get()))
            manager.registerAnimation(dynamic_cast<Animation*>(read.get()));
}

/// The format leaves osg::Callback out of a manager's chain.
void transferNestedCallback(Transfer& io, AnimationManagerBase& manager)
{
    const osg::ref_ptr<osg::Object> read = io.part(manager.getNestedCallback());
    if (read) manager.setNestedCallback(read->asCallback());
}

void describeManagers(Library& library)
{
    OSG_TABLE(AnimationManagerBase, "osgAnimation::AnimationManagerBase", "NodeCallback", nullptr)
    {
        table.custom(
            "Animations", [](const C& manager) { return manager.getNumRegisteredAnimations() > 0; },
            [](Transfer& io, C& manager) { transferAnimations(io, manager); });
        VALUE(bool, AutomaticLink);
        table.extension<transferNestedCallback>("ManagerNestedCallback", 1, "its nested callback",
                                                [](const C& manager) { return manager.getNestedCallback(); });
    }
    PLAIN_ANIMATION_CLASS(BasicAnimationManager, "NodeCallback osgAnimation::AnimationManagerBase");
    ANIMATION_CLASS(TimelineAnimationManager, "NodeCallback osgAnimation::AnimationManagerBase")
    {
        table.cannotHold("the actions of its timeline",
                         [](const C& manager) { return manager.getTimeline()->hasActions(); });
    }
}

void describeActions(Library& library)
{
    ANIMATION_CLASS(Action, "")
    {
        VALUE(unsigned, NumFrames);
        VALUE(unsigned, Loop);
    }
    PLAIN_ANIMATION_CLASS(ActionAnimation, "osgAnimation::Action");
    PLAIN_ANIMATION_CLASS(ActionBlendIn, "osgAnimation::Action");
    PLAIN_ANIMATION_CLASS(ActionBlendOut, "osgAnimation::Action");
    PLAIN_ANIMATION_CLASS(ActionStripAnimation, "osgAnimation::Action");
    ANIMATION_CLASS(Timeline, "osgAnimation::Action")
    {
        table.cannotHold("its actions", [](const C& timeline) { return timeline.hasActions(); });
    }
}
} // namespace

void describePlayback(Library& library)
{
    ANIMATION_CLASS(Animation, "")
    {
        VALUE(double, Duration);
        VALUE(float, Weight);
        VALUE(double, StartTime);
        ENUM(PlayMode, "ONCE STAY LOOP PPONG");
        table.custom(
            "Channels", [](const C& animation) { return !animation.getChannels().empty(); },
            [](Transfer& io, C& animation) { transferChannels(io, animation); });
        table.cannotHold("its channels of other kinds than the ready-made ones",
                         [](const C& animation) { return hasOwnKindOfChannel(animation); });
    }
    describeManagers(library);
    describeActions(library);
}
} // namespace wrappers
