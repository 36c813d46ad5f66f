// Animations with their channels, and the managers, in the legacy .osg format.
#include "osgAnimation/playback/ChannelKinds.h"
#include "osgDB/dotosg/Record.h"

#include <osgAnimation/BasicAnimationManager>
#include <osgAnimation/TimelineAnimationManager>

#include <algorithm>
#include <utility>

/// The symbol that USE_DOTOSGWRAPPER_LIBRARY(osgAnimation) refers to.
extern "C" void dotosgwrapper_library_osgAnimation() {}

namespace osgDB::dotosg
{
namespace
{
using osgAnimation::Animation;
using osgAnimation::Channel;

const Names playModes = NAMES(Animation::PlayMode, ONCE, STAY, LOOP, PPONG);

template<class T> bool keyLine(Fields& io, double& time, T& value) { return io.field("key", {time, value}); }

bool keyLine(Fields& io, double& time, osg::Matrixf& value) { return io.field("key", {time, {value.ptr(), 16}}); }

template<class T> bool keyLine(Fields& io, double& time, osgAnimation::TemplateCubicBezier<T>& point)
{
    return io.field("key", {time, point.getPosition(), point.getControlPointIn(), point.getControlPointOut()});
}

/// The inside of a block of keys that has been opened, and its end.
template<class Key> void keyLines(Fields& io, std::vector<Key>& keys)
{
    for (std::size_t i = 0; io.writing() ? i < keys.size() : io.more(); ++i)
    {
        double time = io.writing() ? keys[i].getTime() : 0;
        auto value = io.writing() ? keys[i].getValue() : typename Key::value_type();
        if (keyLine(io, time, value))
            keys.emplace_back(time, value);
        else if (io.reading())
            throw Failure("key " + std::to_string(i) + " of a channel does not have the values that its type needs");
    }
    if (io.writing()) io.close();
}

void keysOf(Fields& io, Channel& channel, bool isOpen)
{
    osgAnimation::visitTyped(channel, [&](auto& typed) {
        if (io.writing() && !(typed.getSampler() && typed.getSampler()->getKeyframeContainer())) return;
        if (io.reading() && !isOpen && !io.open("Keyframes")) return;
        auto& keys = typed.getOrCreateSampler()->getOrCreateKeyframeContainer()->asVector();
        if (auto count = unsigned(keys.size()); io.writing()) io.open("Keyframes", {count});
        keyLines(io, keys);
    });
}

void channelNames(Fields& io, Channel& self)
{
    FIELD("name", Name);
    FIELD("target", TargetName);
    float unusedWeight = 0;
    io.old("weight", {unusedWeight});
}

bool channelBlock(Fields& io, std::string_view kind, Channel& channel)
{
    return io.block(kind, {}, [&] {
        channelNames(io, channel);
        keysOf(io, channel, false);
    });
}

/// Old files have one keyword for all channels, and give the type with the keys.
osg::ref_ptr<Channel> readOldChannel(Fields& io)
{
    osg::ref_ptr<Channel> channel = new osgAnimation::Vec3LinearChannel;
    const bool wasThere = io.block("Channel", {}, [&] {
        channelNames(io, *channel);
        std::string type;
        if (!io.open("Keyframes", {type})) return;
        if (type != "Quat" && type != "Vec3") throw Failure("a channel has keys of the unknown type " + inQuotes(type));
        if (type == "Quat")
        {
            const osg::ref_ptr<Channel> named = std::exchange(channel, new osgAnimation::QuatSphericalLinearChannel);
            channel->setName(named->getName());
            channel->setTargetName(named->getTargetName());
        }
        keysOf(io, *channel, true);
    });
    return wasThere ? channel : nullptr;
}

void readChannel(Fields& io, Animation& self)
{
    const std::string kind = io.in()[0].getText();
    osg::ref_ptr<Channel> channel = kind == "Channel" ? readOldChannel(io) : osgAnimation::makeChannel(kind);
    if (!channel || (kind != "Channel" && !channelBlock(io, kind, *channel))) return;
    self.getChannels().push_back(channel);
    io.later("Channels", [&self](Fields&) { osgAnimation::settleDuration(self); });
}

void writeChannels(Fields& io, Animation& self)
{
    osgAnimation::ChannelList channels = self.getChannels();
    const auto unknown = std::erase_if(channels, [](const auto& channel) { return kindOf(*channel).empty(); });
    LOST(unknown > 0, "channels of other kinds than the ready-made ones");
    // OpenSceneGraph has no record for the rest, and would read no further channel after one of them.
    const auto rest = std::stable_partition(channels.begin(), channels.end(), [](const auto& channel) {
        return kindOf(*channel).find("Step") == std::string_view::npos && !kindOf(*channel).starts_with("Matrix");
    });
    io.hint("num_channels", unsigned(rest - channels.begin()));
    for (const osg::ref_ptr<Channel>& channel : channels) channelBlock(io, kindOf(*channel), *channel);
}

RECORD(osgAnimation, Animation, "Object osgAnimation::Animation")
{
    CHOICE("playmode", PlayMode, playModes);
    FIELD("weight", Weight);
    FIELD("duration", Duration);
    FIELD("starttime", StartTime);
    if (io.writing()) return writeChannels(io, self);
    io.hint("num_channels", 0);
    readChannel(io, self);
}

void managerFields(Fields& io, osgAnimation::AnimationManagerBase& self)
{
    io.hint("num_animations", self.getNumRegisteredAnimations());
    io.objects<Animation>(
        self.getNumRegisteredAnimations(), [&](unsigned int i) { return self.getRegisteredAnimation(i); },
        [&](Animation* animation) { self.registerAnimation(animation); });
    if (io.reading() || !self.getAutomaticLink()) FIELD("automaticLink", AutomaticLink);
}

RECORD(osgAnimation, BasicAnimationManager, "Object NodeCallback osgAnimation::BasicAnimationManager")
{
    managerFields(io, self);
}

RECORD(osgAnimation, TimelineAnimationManager, "Object NodeCallback osgAnimation::TimelineAnimationManager")
{
    managerFields(io, self);
    LOST(self.getTimeline()->hasActions(), "the actions of a timeline");
}
} // namespace
} // namespace osgDB::dotosg
