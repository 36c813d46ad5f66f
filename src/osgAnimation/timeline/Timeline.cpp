#include <osgAnimation/Timeline>

#include <osgAnimation/TimelineAnimationManager>

#include <algorithm>
#include <climits>
#include <utility>

namespace osgAnimation
{
Timeline::Timeline()
{
    _name = "Timeline";
    setNumFrames(UINT_MAX);
}

Timeline::Timeline(const Timeline& other, const osg::CopyOp& copyop)
    : Action(other, copyop), _actions(other._actions), _speed(other._speed)
{}

bool Timeline::isCurrent(const FrameAction& entry) const
{
    return entry.first <= _currentFrame && _currentFrame - entry.first < entry.second->getNumFrames();
}

bool Timeline::hasActions() const
{
    return std::ranges::any_of(_actions, [](const auto& layer) { return !layer.second.empty(); });
}

bool Timeline::isActive(Action* action)
{
    const auto runs = [&](const FrameAction& entry) { return entry.second == action && isCurrent(entry); };
    return std::ranges::any_of(_actions, [&](const auto& layer) { return std::ranges::any_of(layer.second, runs); });
}

void Timeline::addActionAt(unsigned int frame, Action* action, int priority)
{
    if (!action || action == this) return;
    const FrameAction entry(frame, action);
    const auto isSame = [&](const Command& pending) { return pending._action == entry; };
    if (std::ranges::any_of(_addActionOperations, isSame)) return;
    if (isActive(action)) removeAction(action);
    if (_evaluating)
        _addActionOperations.emplace_back(priority, entry);
    else
        internalAddAction(priority, entry);
}

void Timeline::addActionAt(double time, Action* action, int priority)
{
    addActionAt(frameAt(std::max(time, 0.0)), action, priority);
}

void Timeline::removeAction(Action* action)
{
    if (_evaluating)
        _removeActionOperations.emplace_back(0, action);
    else
        internalRemoveAction(action);
}

void Timeline::internalAddAction(int priority, const FrameAction& action)
{
    ActionList& layer = _actions[priority];
    layer.insert(layer.begin(), action);
}

void Timeline::internalRemoveAction(Action* action)
{
    const bool onlyCurrent = isActive(action);
    const auto goes = [&](const FrameAction& entry) {
        return entry.second == action && (!onlyCurrent || isCurrent(entry));
    };
    for (auto& [priority, layer] : _actions)
    {
        const auto found = std::ranges::find_if(layer, goes);
        if (found == layer.end()) continue;
        layer.erase(found);
        return;
    }
}

void Timeline::clearActions()
{
    _actions.clear();
    _addActionOperations.clear();
    _removeActionOperations.clear();
}

void Timeline::processPendingOperation()
{
    for (const FrameAction& removed : std::exchange(_removeActionOperations, {}))
        internalRemoveAction(removed.second.get());
    for (const Command& added : std::exchange(_addActionOperations, {}))
        internalAddAction(added._priority, added._action);
}

void Timeline::traverse(ActionVisitor& visitor)
{
    // A copy, since a callback may clear the timeline.
    const ActionLayers layers = _actions;
    const int outerLayer = visitor.getCurrentLayer();
    visitor.pushTimelineOnStack(this);
    for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer)
        for (const FrameAction& entry : layer->second)
        {
            visitor.setCurrentLayer(layer->first);
            visitor.pushFrameActionOnStack(entry);
            entry.second->accept(visitor);
            visitor.popFrameAction();
        }
    visitor.popTimeline();
    visitor.setCurrentLayer(outerLayer);
}

StatsActionVisitor* Timeline::getStatsVisitor()
{
    if (!_statsVisitor) _statsVisitor = new StatsActionVisitor;
    return _statsVisitor.get();
}

void Timeline::evaluateCurrentFrame()
{
    if (_animationManager.valid()) _animationManager->clearTargets();
    UpdateActionVisitor updater;
    updater.setFrame(_currentFrame);
    accept(updater);

    if (_collectStats)
    {
        StatsActionVisitor& recorder = *getStatsVisitor();
        recorder.reset();
        recorder.setStats(_stats.get());
        recorder.setFrame(_currentFrame);
        accept(recorder);
    }
    processPendingOperation();
}

void Timeline::update(double simulationTime)
{
    if (!std::exchange(_initFirstFrame, true))
    {
        _lastUpdate = simulationTime;
        evaluateCurrentFrame();
    }
    // After the clock has been set back, the timeline goes on from where it is.
    _lastUpdate = std::min(_lastUpdate, simulationTime);
    const unsigned int due = frameAt((simulationTime - _lastUpdate) * _speed);
    if (due == 0) return;

    _lastUpdate += due / (_fps * _speed);
    for (unsigned int i = 0; i < due; ++i)
    {
        const bool isPlaying = _state == Play;
        _currentFrame += isPlaying;
        evaluateCurrentFrame();
        if (!isPlaying && _state != Play) break;
    }
}

TimelineAnimationManager::TimelineAnimationManager() : _timeline(new Timeline) {}

TimelineAnimationManager::TimelineAnimationManager(const AnimationManagerBase& other)
    : osg::Object(other), osg::Callback(other, osg::CopyOp()), AnimationManagerBase(other), _timeline(new Timeline)
{}

TimelineAnimationManager::TimelineAnimationManager(const TimelineAnimationManager& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), AnimationManagerBase(other, copyop),
      _timeline(new Timeline(*other._timeline, copyop))
{}

void TimelineAnimationManager::update(double time)
{
    _timeline->setAnimationManager(this);
    _timeline->update(time);
}
} // namespace osgAnimation
