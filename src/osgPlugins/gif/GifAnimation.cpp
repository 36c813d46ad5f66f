#include "GifAnimation.h"

#include <osg/NodeVisitor>

#include <algorithm>
#include <utility>

namespace osgPlugins
{
GifAnimation::GifAnimation(std::vector<Frame> frames) : _frames(std::move(frames))
{
    const osg::Image& first = *_frames.front().picture;
    Image::allocateImage(first.s(), first.t(), 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::copy_n(first.data(), first.getTotalSizeInBytes(), data());
    _status = PAUSED;
}

void GifAnimation::play()
{
    if (std::exchange(_status, PLAYING) != PLAYING) _lastUpdate.reset();
}

void GifAnimation::seek(double time)
{
    const double length = getLength();
    _time = _loopingMode == LOOPING ? time - std::floor(time / length) * length : std::clamp(time, 0.0, length);
    const auto frame = std::ranges::upper_bound(_frames.begin(), _frames.end() - 1, _time, {}, &Frame::endTime);
    const std::size_t index = frame - _frames.begin();
    if (std::exchange(_shown, index) == index) return;
    // The image may have been scaled since, as it is for a texture whose sides must be powers of two.
    const osg::Image& picture = *frame->picture;
    allocateImage(picture.s(), picture.t(), 1, GL_RGBA, GL_UNSIGNED_BYTE);
    std::copy_n(picture.data(), picture.getTotalSizeInBytes(), data());
    dirty();
}

void GifAnimation::update(osg::NodeVisitor* visitor)
{
    if (_status != PLAYING || !visitor || !visitor->getFrameStamp()) return;
    const double now = visitor->getFrameStamp()->getSimulationTime();
    seek(_time + (now - std::exchange(_lastUpdate, now).value_or(now)) * _speed);
}
} // namespace osgPlugins
