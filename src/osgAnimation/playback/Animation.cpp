#include <osgAnimation/Animation>

#include <algorithm>

namespace osgAnimation
{
namespace
{
double timeInKeys(Animation::PlayMode mode, double elapsed, double length)
{
    if (!(elapsed > length)) return elapsed;
    if (mode == Animation::ONCE || mode == Animation::STAY || length <= 0) return length;
    if (mode == Animation::LOOP) return std::fmod(elapsed, length);
    return length - std::abs(std::fmod(elapsed, 2 * length) - length);
}

void addLinesOfChannels(const ChannelList& channels, detail::CacheLines& lines)
{
    lines.addPointers(channels);
    for (const osg::ref_ptr<Channel>& channel : channels)
    {
        // The sizes are the same for all the ready-made kinds.
        const Sampler* sampler = channel->getSampler();
        lines.add(channel.get(), sizeof(FloatLinearChannel));
        lines.add(sampler, sizeof(FloatLinearSampler));
        if (sampler)
            lines.add(dynamic_cast<const void*>(sampler->getKeyframeContainer()),
                      sizeof(FloatKeyframeContainer::VectorType));
    }
}
} // namespace

Animation::Animation() = default;

Animation::Animation(const Animation& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _duration(other._duration), _originalDuration(other._originalDuration),
      _weight(other._weight), _startTime(other._startTime), _playmode(other._playmode)
{
    for (const osg::ref_ptr<Channel>& channel : other._channels) _channels.emplace_back(channel->clone());
}

Animation::~Animation() = default;

void Animation::addChannel(Channel* channel)
{
    if (!channel) return;
    _channels.emplace_back(channel);
    if (_duration == _originalDuration)
        computeDuration();
    else
        setDuration(_duration);
}

void Animation::removeChannel(Channel* channel)
{
    const auto found = std::ranges::find(_channels, channel, &osg::ref_ptr<Channel>::get);
    if (found != _channels.end()) _channels.erase(found);
    computeDuration();
}

double Animation::computeDurationFromChannels() const
{
    // In single precision as in OpenSceneGraph, since it decides how many of a timeline's frames an animation takes.
    float earliest = FLT_MAX, latest = -FLT_MAX;
    for (const osg::ref_ptr<Channel>& channel : _channels)
    {
        earliest = std::min(earliest, float(channel->getStartTime()));
        latest = std::max(latest, float(channel->getEndTime()));
    }
    return std::max(double(latest) - earliest, 0.0);
}

void Animation::computeDuration() { _duration = _originalDuration = computeDurationFromChannels(); }

void Animation::setDuration(double duration)
{
    _originalDuration = computeDurationFromChannels();
    _duration = duration;
}

bool Animation::update(double time, int priority)
{
    // Applications often fill a channel after they have added it.
    if (_originalDuration == 0) _originalDuration = computeDurationFromChannels();
    if (_duration == 0) _duration = _originalDuration;

    const double elapsed = (time - _startTime) * (_duration != 0 ? _originalDuration / _duration : 1);
    const double keyTime = timeInKeys(_playmode, elapsed, _originalDuration);
    if (_weight > 0)
    {
        _cacheLines.fetch([this](detail::CacheLines& lines) { addLinesOfChannels(_channels, lines); });
        const float progress = keyTime > 0 && keyTime < _originalDuration ? float(keyTime / _originalDuration) : 0;
        for (const osg::ref_ptr<Channel>& channel : _channels) channel->prefetch(progress);
    }
    for (const osg::ref_ptr<Channel>& channel : _channels) channel->update(keyTime, _weight, priority);
    return _playmode != ONCE || elapsed <= _originalDuration;
}

void Animation::resetTargets()
{
    for (const osg::ref_ptr<Channel>& channel : _channels) channel->reset();
}
} // namespace osgAnimation
