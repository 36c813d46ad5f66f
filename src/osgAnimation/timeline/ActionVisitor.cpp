#include <osgAnimation/ActionVisitor>

#include <osgAnimation/ActionStripAnimation>
#include <osgAnimation/Timeline>

#include <algorithm>

namespace osgAnimation
{
ActionVisitor::ActionVisitor() = default;
ActionVisitor::~ActionVisitor() = default;

void ActionVisitor::traverse(Action& action) { action.traverse(*this); }

void ActionVisitor::pushFrameActionOnStack(const FrameAction& action) { _stackFrameAction.push_back(action); }

void ActionVisitor::popFrameAction()
{
    if (!_stackFrameAction.empty()) _stackFrameAction.pop_back();
}

void ActionVisitor::popTimeline()
{
    if (!_stackTimeline.empty()) _stackTimeline.pop_back();
}

void ActionVisitor::apply(Action& action) { traverse(action); }
void ActionVisitor::apply(Timeline& timeline) { traverse(timeline); }
void ActionVisitor::apply(ActionBlendIn& action) { apply(static_cast<Action&>(action)); }
void ActionVisitor::apply(ActionBlendOut& action) { apply(static_cast<Action&>(action)); }
void ActionVisitor::apply(ActionAnimation& action) { apply(static_cast<Action&>(action)); }
void ActionVisitor::apply(ActionStripAnimation& action) { apply(static_cast<Action&>(action)); }

unsigned int UpdateActionVisitor::getLocalFrame() const
{
    return _frame - (_stackFrameAction.empty() ? 0 : _stackFrameAction.back().first);
}

bool UpdateActionVisitor::isActive(Action& action) const
{
    if (!_stackFrameAction.empty() && _frame < _stackFrameAction.back().first) return false;
    unsigned int frameInRun = 0, run = 0;
    return action.evaluateFrame(getLocalFrame(), frameInRun, run);
}

void UpdateActionVisitor::apply(Timeline& timeline)
{
    _currentAnimationPriority = 0;
    const bool wasEvaluating = timeline.getEvaluating();
    timeline.setEvaluating(true);
    traverse(timeline);
    timeline.setEvaluating(wasEvaluating);
    timeline.setLastFrameEvaluated(_frame);
}

void UpdateActionVisitor::apply(Action& action)
{
    if (!isActive(action)) return;
    unsigned int frameInRun = 0, run = 0;
    action.evaluateFrame(getLocalFrame(), frameInRun, run);
    // Each is held while it runs, since it may remove itself.
    for (osg::ref_ptr<Action::Callback> callback = action.getFrameCallback(frameInRun); callback;
         callback = callback->getNestedCallback())
        (*callback)(&action, this);
}

void UpdateActionVisitor::apply(ActionBlendIn& action)
{
    apply(static_cast<Action&>(action));
    if (isActive(action)) action.computeWeight(getLocalFrame());
}

void UpdateActionVisitor::apply(ActionBlendOut& action)
{
    apply(static_cast<Action&>(action));
    if (isActive(action)) action.computeWeight(getLocalFrame());
}

void UpdateActionVisitor::apply(ActionAnimation& action)
{
    apply(static_cast<Action&>(action));
    if (isActive(action)) action.updateAnimation(getLocalFrame(), getCurrentLayer());
}

void UpdateActionVisitor::apply(ActionStripAnimation& action)
{
    apply(static_cast<Action&>(action));
    if (isActive(action)) traverse(action);
}

ClearActionVisitor::ClearActionVisitor(ClearType type) : _clearType(type) {}
ClearActionVisitor::~ClearActionVisitor() = default;

bool ClearActionVisitor::removes(const FrameAction& entry) const
{
    if (_clearType == BEFORE_FRAME) return entry.first < _frame;
    return entry.first > _frame || _frame - entry.first > entry.second->getNumFrames();
}

void ClearActionVisitor::apply(Action& action)
{
    if (!_stackFrameAction.empty() && removes(_stackFrameAction.back())) _remove.emplace_back(&action);
}

void ClearActionVisitor::apply(Timeline& timeline)
{
    _remove.clear();
    traverse(timeline);
    // An action that was added many times keeps its other entries.
    const auto goes = [this](const FrameAction& entry) {
        return removes(entry) && std::ranges::count(_remove, entry.second) > 0;
    };
    for (auto& layer : timeline._actions) std::erase_if(layer.second, goes);
}
} // namespace osgAnimation
