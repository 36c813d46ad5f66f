#include <osgAnimation/BasicAnimationManager>

#include "osg/nodes/Describe.h"

#include <algorithm>
#include <utility>

namespace osgAnimation
{
namespace
{
bool holds(const AnimationList& list, const Animation* animation)
{
    return std::ranges::count(list, animation, &osg::ref_ptr<Animation>::get) > 0;
}
} // namespace

BasicAnimationManager::BasicAnimationManager() = default;

BasicAnimationManager::BasicAnimationManager(const BasicAnimationManager& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), AnimationManagerBase(other, copyop)
{}

BasicAnimationManager::BasicAnimationManager(const AnimationManagerBase& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), AnimationManagerBase(other, copyop)
{}

BasicAnimationManager::~BasicAnimationManager() = default;

void BasicAnimationManager::update(double time)
{
    _lastUpdate = time;
    clearTargets();
    for (auto layer = _animationsPlaying.rbegin(); layer != _animationsPlaying.rend(); ++layer)
    {
        AnimationList& playing = layer->second;
        for (auto animation = playing.begin(); animation != playing.end();)
            animation = (*animation)->update(time, layer->first) ? animation + 1 : playing.erase(animation);
    }
}

void BasicAnimationManager::playAnimation(Animation* animation, int priority, float weight)
{
    if (!animation) return;
    if (!findAnimation(animation))
    {
        OSG_WARN << osg::nodes::describe(*animation) << " is not played, because it is not registered with "
                 << osg::nodes::describe(*this) << '.' << std::endl;
        return;
    }
    stopAnimation(animation);
    animation->setWeight(weight);
    animation->setStartTime(_lastUpdate);
    _animationsPlaying[priority].emplace_back(animation);
}

bool BasicAnimationManager::stopAnimation(Animation* animation)
{
    if (!isPlaying(animation)) return false;
    animation->resetTargets();
    const osg::ref_ptr<Animation> stopped = animation;
    for (auto& layer : _animationsPlaying) std::erase(layer.second, stopped);
    return true;
}

void BasicAnimationManager::stopAll()
{
    for (const auto& layer : std::exchange(_animationsPlaying, {}))
        for (const osg::ref_ptr<Animation>& animation : layer.second) animation->resetTargets();
}

bool BasicAnimationManager::findAnimation(Animation* animation) { return holds(_animations, animation); }

bool BasicAnimationManager::isPlaying(Animation* animation)
{
    return std::ranges::any_of(_animationsPlaying, [&](const auto& layer) { return holds(layer.second, animation); });
}

bool BasicAnimationManager::isPlaying(const std::string& name)
{
    const auto hasName = [&](const osg::ref_ptr<Animation>& animation) { return animation->getName() == name; };
    return std::ranges::any_of(_animationsPlaying,
                               [&](const auto& layer) { return std::ranges::any_of(layer.second, hasName); });
}
} // namespace osgAnimation
