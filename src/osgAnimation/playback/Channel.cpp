#include <osgAnimation/Channel>

#include "osg/culling/FastPaths.h"

namespace osgAnimation
{
Channel::Channel() = default;
Channel::Channel(const Channel& other) : osg::Object(other), _targetName(other._targetName) {}
Channel::~Channel() = default;

bool Channel::isSameKindAs(const osg::Object* other) const { return dynamic_cast<const Channel*>(other) != nullptr; }

void detail::prefetchKeys(const void* first, std::size_t count, std::size_t keySize, float progress)
{
    const auto guess = std::size_t(std::ptrdiff_t(progress * float(count - 1)));
    for (const std::size_t index : {std::size_t(0), count - 1, guess, std::min(guess + 2, count)})
        osg::prefetch(static_cast<const char*>(first) + index * keySize);
}

void detail::slerp(const osg::Quat& from, const osg::Quat& to, double fraction, osg::Quat& result)
{
    const double cosine = from.asVec4() * to.asVec4(), gap = std::abs(cosine) - 1;
    if (!(std::abs(gap) < 0.01)) return result.slerp(fraction, from, to);

    // sin(t * arc) / sin(arc) as a series in cos(arc) - 1: Eberly, "A Fast and Accurate Algorithm for Computing
    // SLERP". For neighbouring keys, these terms leave an error below 1e-9.
    const auto share = [gap](double t) {
        const double square = t * t;
        const double third = 1 + gap * (square - 9) * (1.0 / 21);
        const double second = 1 + gap * (square - 4) * (1.0 / 10) * third;
        return t * (1 + gap * (square - 1) * (1.0 / 3) * second);
    };
    result = from * share(1 - fraction) + to * (cosine < 0 ? -share(fraction) : share(fraction));
}

#define INSTANTIATE_CHANNEL(Name) template class TemplateChannel<Name##Sampler>;
OSGANIMATION_FOR_EACH_SAMPLER(INSTANTIATE_CHANNEL)
#undef INSTANTIATE_CHANNEL
} // namespace osgAnimation
