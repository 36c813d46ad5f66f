#include <osgAnimation/StatsVisitor>

#include <osgAnimation/ActionStripAnimation>
#include <osgAnimation/Timeline>

namespace osgAnimation
{
namespace
{
double weightOf(ActionAnimation& action) { return action.getAnimation() ? action.getAnimation()->getWeight() : 0; }
} // namespace

void StatsActionVisitor::record(Action& action, double weight)
{
    if (!isActive(action)) return;
    _channels.push_back(action.getName());
    if (_stats) _stats->setAttribute(_frame, action.getName(), weight);
}

void StatsActionVisitor::apply(Timeline& timeline)
{
    if (_stats) _stats->setAttribute(_frame, "Timeline", timeline.getCurrentTime());
    traverse(timeline);
}

void StatsActionVisitor::apply(Action& action) { record(action, 1); }
void StatsActionVisitor::apply(ActionBlendIn& action) { record(action, action.getWeight()); }
void StatsActionVisitor::apply(ActionBlendOut& action) { record(action, action.getWeight()); }
void StatsActionVisitor::apply(ActionAnimation& action) { record(action, weightOf(action)); }
void StatsActionVisitor::apply(ActionStripAnimation& action) { record(action, weightOf(*action.getAnimation())); }
} // namespace osgAnimation
