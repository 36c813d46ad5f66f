#include <osg/Sequence>

#include "ChildLists.h"

namespace osg
{

Sequence::Sequence() { setNumChildrenRequiringUpdateTraversal(1); }

Sequence::Sequence(const Sequence& other, const CopyOp& copyop)
    : Group(other, copyop), _value(other._value), _now(other._now), _start(other._start), _frameTime(other._frameTime),
      _loopMode(other._loopMode), _begin(other._begin), _end(other._end), _speed(other._speed), _nreps(other._nreps),
      _nrepsRemain(other._nrepsRemain), _step(other._step), _defaultTime(other._defaultTime),
      _lastFrameTime(other._lastFrameTime), _mode(other._mode), _sync(other._sync), _clearOnStop(other._clearOnStop)
{
    setNumChildrenRequiringUpdateTraversal(getNumChildrenRequiringUpdateTraversal() + 1);
}

Sequence::~Sequence() = default;

// Children and their times

bool Sequence::addChild(Node* child)
{
    // A time that was set ahead of its child stands.
    if (!Group::addChild(child)) return false;
    nodes::grownTo(_frameTime, _children.size() - 1, _defaultTime);
    return true;
}

bool Sequence::addChild(Node* child, double seconds)
{
    if (!Sequence::addChild(child)) return false;
    setTime(static_cast<unsigned int>(_children.size() - 1), seconds);
    return true;
}

bool Sequence::insertChild(unsigned int index, Node* child) { return insertChild(index, child, _defaultTime); }

bool Sequence::insertChild(unsigned int index, Node* child, double seconds)
{
    const std::size_t pos = std::min<std::size_t>(index, _children.size());
    if (!Group::insertChild(index, child)) return false;
    if (_frameTime.size() < pos) _frameTime.resize(pos, _defaultTime);
    _frameTime.insert(_frameTime.begin() + pos, std::max(seconds, 0.0));
    return true;
}

bool Sequence::removeChildren(unsigned int pos, unsigned int count)
{
    if (!Group::removeChildren(pos, count)) return false;
    nodes::eraseAvailable(_frameTime, pos, count);
    return true;
}

void Sequence::setTime(unsigned int frame, double seconds)
{
    seconds = std::max(seconds, 0.0);
    nodes::grownTo(_frameTime, frame, seconds) = seconds;
}

double Sequence::getTime(unsigned int frame) const { return frame < _frameTime.size() ? _frameTime[frame] : -1.0; }

// Settings

void Sequence::setInterval(LoopMode mode, int begin, int end)
{
    _loopMode = mode;
    _begin = begin;
    _end = end;
    _value = -1;
}

void Sequence::getInterval(LoopMode& mode, int& begin, int& end) const
{
    begin = getBegin();
    end = getEnd();
    mode = getLoopMode();
}

void Sequence::setNumRepeats(int numRepeats) { _nrepsRemain = _nreps = std::max(numRepeats, -1); }

void Sequence::setDuration(float speed, int numRepeats)
{
    setSpeed(speed);
    setNumRepeats(numRepeats);
}

void Sequence::getDuration(float& speed, int& numRepeats) const
{
    numRepeats = getNumRepeats();
    speed = getSpeed();
}

void Sequence::setMode(SequenceMode mode)
{
    if (mode == START)
    {
        _value = -1;
        _nrepsRemain = _nreps;
    }
    if ((mode == PAUSE && _mode != START) || (mode == RESUME && _mode != PAUSE)) return;
    _mode = mode == RESUME ? START : mode;
}

// Playing

int Sequence::childIndexFor(int limit) const
{
    const int last = static_cast<int>(_children.size()) - 1;
    return limit < 0 ? last : std::min(limit, last);
}

/// A pass is one way through the interval, and counts as one repeat in both loop modes.
bool Sequence::isAtEndOfPass() const
{
    const int begin = childIndexFor(_begin), end = childIndexFor(_end);
    return _step > 0 ? _value >= std::max(begin, end) : _value <= std::min(begin, end);
}

double Sequence::currentFrameDuration() const
{
    const bool isFinal = _lastFrameTime > 0 && _nrepsRemain == 1 && isAtEndOfPass();
    const double seconds = isFinal ? _lastFrameTime : getTime(_value);
    return (seconds < 0 ? _defaultTime : seconds) * std::abs(_speed);
}

void Sequence::rewind()
{
    _value = childIndexFor(_begin);
    _step = 0;
    _start = _now;
}

/// Returns false, and stops, if that was the last frame.
bool Sequence::stepFrame()
{
    if (!isAtEndOfPass())
    {
        _value += _step;
        return true;
    }
    if (_nrepsRemain > 0 && --_nrepsRemain == 0)
    {
        _mode = STOP;
        return false;
    }

    const int begin = childIndexFor(_begin), end = childIndexFor(_end);
    const auto [low, high] = std::minmax(begin, end);
    if (_loopMode == SWING) _step = -_step;
    _value = _loopMode == SWING ? std::clamp(_value + _step, low, high) : _step > 0 ? low : high;
    return true;
}

/// Steps through the frames that have gone by. Whole cycles are divided out, so that a long gap costs no time.
void Sequence::catchUp()
{
    const int firstValue = _value, firstStep = _step;
    const double firstStart = _start;
    const std::size_t stepsInTwoCycles = 4 * _children.size();
    bool skippedCycles = false;
    for (std::size_t steps = 0; _now - _start > currentFrameDuration(); ++steps)
    {
        _start += currentFrameDuration();
        if (!stepFrame() || (_start == firstStart && steps > stepsInTwoCycles)) return;
        if (_nrepsRemain < 0 && !skippedCycles && _value == firstValue && _step == firstStep && _start > firstStart)
        {
            _start = _now - std::fmod(_now - _start, _start - firstStart);
            skippedCycles = true;
        }
    }
}

void Sequence::advance()
{
    const int begin = childIndexFor(_begin), end = childIndexFor(_end);
    if (_value < std::min(begin, end) || _value > std::max(begin, end)) rewind();
    if (_start < 0 || _start > _now) _start = _now;
    if (_step == 0 || _loopMode == LOOP) _step = (begin <= end) == (_speed >= 0) ? 1 : -1;
    if (_nrepsRemain == 0) _mode = STOP;

    const double elapsed = _now - _start, duration = currentFrameDuration();
    if (_mode != START || elapsed <= duration) return;
    if (_sync && _speed != 0) return catchUp();

    _start = duration > 0 ? _now - std::fmod(elapsed, duration) : _now;
    stepFrame();
}

void Sequence::traverse(NodeVisitor& visitor)
{
    const FrameStamp* frameStamp = visitor.getFrameStamp();
    if (frameStamp && visitor.getVisitorType() == NodeVisitor::UPDATE_VISITOR)
    {
        const double now = frameStamp->getSimulationTime();
        if (_mode == PAUSE && _start >= 0) _start += now - _now;
        _now = now;
        if (_mode == START && !_children.empty()) advance();
    }

    if (visitor.getTraversalMode() != NodeVisitor::TRAVERSE_ACTIVE_CHILDREN) return Group::traverse(visitor);
    const bool cleared = _clearOnStop && _mode == STOP;
    if (!cleared && static_cast<std::size_t>(_value) < _children.size()) _children[_value]->accept(visitor);
}

} // namespace osg
