#include <osgAnimation/Target>

#include <algorithm>

namespace osgAnimation
{
Target::~Target() = default;

float Target::admit(float weight, int priority)
{
    if (priority != _lastPriority)
    {
        // Weights that add up to more than 1 leave nothing, rather than a negative share.
        _weight += std::min(_priorityWeight, 1.0f) * (1 - _weight);
        _priorityWeight = 0;
        _lastPriority = priority;
    }
    _priorityWeight += weight;
    return _priorityWeight > 0 ? (1 - _weight) * weight / _priorityWeight : 0;
}

template<> void TemplateTarget<osg::Quat>::lerp(float fraction, const osg::Quat& from, const osg::Quat& to)
{
    const double toward = from.asVec4() * to.asVec4() < 0 ? -fraction : fraction;
    const osg::Quat sum = to * toward + from * (1.0 - fraction);
    _target = sum.length2() > 0 ? sum / sum.length() : sum;
}
} // namespace osgAnimation
