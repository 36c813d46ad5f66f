#include <osgAnimation/Action>

#include <osgAnimation/ActionCallback>
#include <osgAnimation/Timeline>

#include <climits>

namespace osgAnimation
{
Action::Callback::Callback(const Callback& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _nestedCallback(other._nestedCallback)
{}

void Action::Callback::addNestedCallback(Callback* callback)
{
    // Adding a member of the chain again would make a loop.
    if (!callback || callback == this) return;
    if (_nestedCallback) return _nestedCallback->addNestedCallback(callback);
    _nestedCallback = callback;
}

void Action::Callback::removeCallback(Callback* callback)
{
    if (!_nestedCallback) return;
    if (_nestedCallback != callback) return _nestedCallback->removeCallback(callback);
    _nestedCallback = osg::ref_ptr<Callback>(callback->_nestedCallback);
}

Action::Action() = default;

Action::Action(const Action& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _framesCallback(other._framesCallback), _speed(other._speed), _fps(other._fps),
      _numberFrame(other._numberFrame), _loop(other._loop)
{}

unsigned int Action::frameAt(double seconds) const
{
    const double frame = std::floor(seconds * _fps);
    if (!(std::abs(frame) <= UINT_MAX)) return UINT_MAX;
    return static_cast<unsigned int>(static_cast<long long>(frame));
}

void Action::setCallback(unsigned int frame, Callback* callback)
{
    if (!callback) return;
    const auto [entry, isFirst] = _framesCallback.emplace(frame, callback);
    if (!isFirst) entry->second->addNestedCallback(callback);
}

Action::Callback* Action::getFrameCallback(unsigned int frame)
{
    const auto entry = _framesCallback.find(frame);
    return entry == _framesCallback.end() ? nullptr : entry->second.get();
}

void Action::removeCallback(Callback* callback)
{
    if (!callback) return;
    const osg::ref_ptr<Callback> removed = callback;
    for (auto& [frame, first] : _framesCallback)
    {
        if (first == removed)
            first = removed->getNestedCallback();
        else
            first->removeCallback(callback);
    }
    std::erase_if(_framesCallback, [](const auto& entry) { return !entry.second; });
}

bool Action::evaluateFrame(unsigned int frame, unsigned int& frameInRun, unsigned int& run)
{
    // An action of no length still has its first frame, in which a single pose can be shown.
    const unsigned int length = std::max(_numberFrame, 1u);
    run = frame / length;
    const bool isRunning = _loop == 0 || run < _loop;
    frameInRun = isRunning ? frame % length : frame;
    return isRunning;
}

void RunAction::operator()(Action*, ActionVisitor* visitor)
{
    if (Timeline* timeline = visitor ? visitor->getCurrentTimeline() : nullptr)
        timeline->addActionAt(timeline->getCurrentFrame() + 1, _action.get(), _priority);
}
} // namespace osgAnimation
