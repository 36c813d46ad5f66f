#include <osgAnimation/MorphGeometry>

#include "osgAnimation/transforms/Updating.h"

#include <osgAnimation/RigGeometry>

#include <charconv>
#include <limits>

namespace osgAnimation
{
namespace
{
/// The value of a weight that no channel has driven yet, and that is left as the geometry has it.
constexpr float undriven = std::numeric_limits<float>::quiet_NaN();

MorphGeometry* morphOf(osg::Node* node)
{
    auto* rig = dynamic_cast<RigGeometry*>(node);
    return castQuickly<MorphGeometry>(rig ? rig->getSourceGeometry() : node);
}

void setWeights(MorphGeometry& morph, const UpdateMorph::WeightTargets& targets)
{
    for (const auto& [index, target] : targets)
    {
        const float weight = target->getValue();
        const bool exists = std::size_t(index) < morph.getMorphTargetList().size();
        if (exists && !std::isnan(weight) && weight != morph.getMorphTarget(index).getWeight())
            morph.setWeight(index, weight);
    }
}
} // namespace

UpdateMorph::UpdateMorph(const std::string& name) : AnimationUpdateCallback(name) {}

UpdateMorph::UpdateMorph(const UpdateMorph& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), osg::Callback(other, copyop), AnimationUpdateCallback(other, copyop),
      _targetNames(other._targetNames)
{}

void UpdateMorph::removeTarget(const std::string& name)
{
    const auto found = std::ranges::find(_targetNames, name);
    if (found != _targetNames.end()) _targetNames.erase(found);
}

void UpdateMorph::operator()(osg::Node* node, osg::NodeVisitor* visitor)
{
    osg::Group* parent = node && isUpdating(visitor) ? node->asGroup() : nullptr;
    for (unsigned i = 0; parent && i < parent->getNumChildren(); ++i)
        if (MorphGeometry* morph = morphOf(parent->getChild(i))) setWeights(*morph, _weightTargets);
    traverse(node, visitor);
}

bool UpdateMorph::link(Channel* channel)
{
    if (!channel) return false;
    const std::string& name = channel->getName();
    int index = -1;
    std::from_chars(name.data(), name.data() + name.size(), index);
    if (index < 0) return refuse(*channel, "its name is not the index of a morph target");

    osg::ref_ptr<FloatTarget>& target = _weightTargets[index];
    if (!target) target = new FloatTarget(undriven);
    return linkTo(*channel, target.get());
}

int UpdateMorph::link(Animation* animation)
{
    if (!animation) return 0;
    int linked = linkChannelsByName(*animation);
    for (const osg::ref_ptr<Channel>& channel : animation->getChannels())
    {
        const std::string& name = channel->getTargetName();
        linked += name != getName() && std::ranges::count(_targetNames, name) > 0 && link(channel.get());
    }
    return linked;
}
} // namespace osgAnimation
