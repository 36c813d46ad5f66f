#include "Clips.h"

#include "Morphs.h"

#include <osgAnimation/BasicAnimationManager>

#include <limits>

namespace osgPlugins::models
{
namespace
{
/// Assimp's animations that play together.
using Clip = std::vector<const aiAnimation*>;

double secondsOf(double ticks, const aiAnimation& animation)
{
    constexpr double usualRate = 25;
    const double seconds = ticks / (animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usualRate);
    if (!std::isfinite(seconds))
        throw ModelError("the animation \"" + std::string(animation.mName.C_Str()) +
                         "\" has a time that is not finite");
    return seconds;
}

struct WeightKey
{
    double mTime;
    float weight;
};

float valueOf(const WeightKey& key) { return key.weight; }
osg::Vec3 valueOf(const aiVectorKey& key) { return toOsg(key.mValue); }
osg::Quat valueOf(const aiQuatKey& key) { return toOsg(key.mValue); }

double startOf(const Clip& clip)
{
    double start = std::numeric_limits<double>::max();
    for (const aiAnimation* part : clip)
    {
        const auto consider = [&](const auto* keys, unsigned count) {
            if (keys && count > 0) start = std::min(start, secondsOf(keys->mTime, *part));
        };
        for (const aiNodeAnim* track : all(part->mChannels, part->mNumChannels))
        {
            consider(track->mPositionKeys, track->mNumPositionKeys);
            consider(track->mRotationKeys, track->mNumRotationKeys);
            consider(track->mScalingKeys, track->mNumScalingKeys);
        }
        for (const aiMeshMorphAnim* track : all(part->mMorphMeshChannels, part->mNumMorphMeshChannels))
            consider(track->mKeys, track->mNumKeys);
    }
    return start;
}

/// Makes one Animation. In glTF it starts at time 0, and in the other formats at its earliest key.
class ClipMaker
{
public:
    ClipMaker(const Clip& clip, const Import& import)
        : _import(import), _start(import.job.format == Format::Gltf ? 0 : startOf(clip))
    {
        for (const aiAnimation* part : clip) addTracks(*part);
    }

    const osg::ref_ptr<osgAnimation::Animation> animation = new osgAnimation::Animation;

private:
    void addTracks(const aiAnimation& part)
    {
        for (const aiNodeAnim* track : all(part.mChannels, part.mNumChannels))
        {
            if (!_import.nodeNamed(track->mNodeName.C_Str())) continue;
            const std::string target = track->mNodeName.C_Str();
            using osgAnimation::QuatSphericalLinearChannel, osgAnimation::Vec3LinearChannel;
            add<Vec3LinearChannel>(target, "translate", all(track->mPositionKeys, track->mNumPositionKeys), part);
            add<QuatSphericalLinearChannel>(target, "quaternion", all(track->mRotationKeys, track->mNumRotationKeys),
                                            part);
            add<Vec3LinearChannel>(target, "scale", all(track->mScalingKeys, track->mNumScalingKeys), part);
        }
        for (const aiMeshMorphAnim* track : all(part.mMorphMeshChannels, part.mNumMorphMeshChannels))
            addWeights(*track, part);
    }

    void addWeights(const aiMeshMorphAnim& track, const aiAnimation& part)
    {
        // For FBX, Assimp adds a star and the number of the mesh.
        const std::string name = track.mName.C_Str();
        const aiNode* node = _import.nodeNamed(name);
        if (!node) node = _import.nodeNamed(name.substr(0, name.rfind('*')));
        if (!node) return;

        std::map<unsigned, std::vector<WeightKey>> keysOfTargets;
        for (const aiMeshMorphKey& key : all(track.mKeys, track.mNumKeys))
            for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
                keysOfTargets[key.mValues[i]].push_back({key.mTime, float(key.mWeights[i])});
        for (const auto& [index, keys] : keysOfTargets)
            add<osgAnimation::FloatLinearChannel>(weightsTargetOf(*node), std::to_string(index), keys, part);
    }

    template<class Channel, class Keys>
    void add(const std::string& target, const std::string& name, const Keys& keys, const aiAnimation& part)
    {
        if (keys.empty()) return;
        const osg::ref_ptr<Channel> channel = new Channel;
        channel->setTargetName(target);
        channel->setName(name);
        auto& frames = *channel->getOrCreateSampler()->getOrCreateKeyframeContainer();
        for (const auto& key : keys) frames.push_back({secondsOf(key.mTime, part) - _start, valueOf(key)});
        // An Animation lasts from its earliest key, so the wait before that needs one too.
        if (frames.front().getTime() > 0) frames.insert(frames.begin(), {0.0, frames.front().getValue()});
        animation->addChannel(channel.get());
    }

    const Import& _import;
    const double _start;
};

/// A COLLADA file without clips often has an animation for each node, and these are meant to play together.
std::vector<Clip> clipsOf(const Import& import)
{
    const auto animations = all(import.scene().mAnimations, import.scene().mNumAnimations);
    std::set<std::string> moved;
    bool areParts = import.job.format == Format::Collada;
    std::vector<Clip> clips;
    for (const aiAnimation* animation : animations)
    {
        for (const aiNodeAnim* track : all(animation->mChannels, animation->mNumChannels))
            areParts &= moved.insert(track->mNodeName.C_Str()).second;
        clips.push_back({animation});
    }
    if (areParts && !clips.empty()) return {Clip(animations.begin(), animations.end())};
    return clips;
}

void playWhatIsAsked(osgAnimation::BasicAnimationManager& manager, const Job& job)
{
    const osgAnimation::AnimationList& animations = manager.getAnimationList();
    std::optional<int> index = job.number<int>("playAnimation", int(animations.size()) - 1);
    if (job.has("playAnimation")) index = 0;
    if (index) manager.playAnimation(animations[*index].get());
}
} // namespace

void addAnimations(osg::Node& root, const Import& import)
{
    const osg::ref_ptr<osgAnimation::BasicAnimationManager> manager = new osgAnimation::BasicAnimationManager;
    for (const Clip& clip : clipsOf(import))
    {
        const osg::ref_ptr<osgAnimation::Animation> animation = ClipMaker(clip, import).animation;
        const std::string name = clip.size() == 1 ? clip[0]->mName.C_Str() : "";
        animation->setName(name.empty() ? "animation" + std::to_string(manager->getAnimationList().size()) : name);
        if (!animation->getChannels().empty()) manager->registerAnimation(animation.get());
    }
    if (manager->getAnimationList().empty()) return;
    playWhatIsAsked(*manager, import.job);
    root.addUpdateCallback(manager.get());
}
} // namespace osgPlugins::models
