#include <osgAnimation/EaseMotion>

#include <algorithm>
#include <numbers>

namespace osgAnimation
{
namespace
{
constexpr double fullTurn = 2 * std::numbers::pi;

// Each shape is given as it eases in. The other two kinds are its reflections.
using Shape = double (*)(double);

template<int exponent> double power(double t) { return std::pow(t, exponent); }
double sine(double t) { return 1 - std::cos(t * fullTurn / 4); }
double circle(double t) { return 1 - std::sqrt(std::max(1 - t * t, 0.0)); }
double doubling(double t) { return t > 0 ? std::exp2(10 * (t - 1)) : 0; }

/// The period is in thousandths of the duration.
template<int period> double spring(double t)
{
    return std::exp2(10 * (t - 1)) * std::cos((t - 1) * fullTurn * 1000 / period);
}

/// At a strength of 1000 it first backs away by a tenth.
template<int strength> double windUp(double t) { return t * t * (t + (t - 1) * 1.70158 * strength / 1000); }

/// Hops of which each is twice as long as the one before, and four times as high. The last ends at its top.
double hops(double t)
{
    const double beforeEnd = (1 - t) * 2.75;
    double halfLength = 1, top = 0;
    for (int hop = 0; hop < 3 && beforeEnd > top + halfLength; ++hop)
    {
        top += 1.5 * halfLength;
        halfLength /= 2;
    }
    return halfLength * halfLength - (beforeEnd - top) * (beforeEnd - top);
}

double easeOut(Shape shape, double t) { return 1 - shape(1 - t); }
double easeBoth(Shape shape, double t) { return t < 0.5 ? shape(2 * t) / 2 : 1 - shape(2 - 2 * t) / 2; }
} // namespace

#define DEFINE_EASINGS(Name, in, out, both)                                                                            \
    void In##Name##Function::getValueAt(float t, float& result) { result = float(in(t)); }                             \
    void Out##Name##Function::getValueAt(float t, float& result) { result = float(easeOut(out, t)); }                  \
    void InOut##Name##Function::getValueAt(float t, float& result) { result = float(easeBoth(both, t)); }

DEFINE_EASINGS(Quad, power<2>, power<2>, power<2>)
DEFINE_EASINGS(Cubic, power<3>, power<3>, power<3>)
// Applications were tuned to OpenSceneGraph's InQuart, which is of the fifth degree.
DEFINE_EASINGS(Quart, power<5>, power<4>, power<4>)
DEFINE_EASINGS(Bounce, hops, hops, hops)
DEFINE_EASINGS(Elastic, spring<300>, spring<300>, spring<450>)
DEFINE_EASINGS(Sine, sine, sine, sine)
DEFINE_EASINGS(Back, windUp<1000>, windUp<1000>, windUp<1525>)
DEFINE_EASINGS(Circ, circle, circle, circle)
DEFINE_EASINGS(Expo, doubling, doubling, doubling)
#undef DEFINE_EASINGS

void LinearFunction::getValueAt(float t, float& result) { result = t; }

Motion::Motion(float startValue, float duration, float changeValue, TimeBehaviour behaviour)
    : _startValue(startValue), _changeValue(changeValue), _duration(duration), _behaviour(behaviour)
{}

Motion::~Motion() = default;

float Motion::evaluateTime(float time) const
{
    if (!(time > 0 && _duration > 0)) return 0;
    return _behaviour == LOOP ? std::fmod(time, _duration) : std::min(time, _duration);
}

Motion::value_type Motion::getValueAt(float time) const
{
    value_type shape = 0;
    getValueInNormalizedRange(_duration > 0 ? evaluateTime(time) / _duration : 1, shape);
    return _startValue + _changeValue * shape;
}

void CompositeMotion::getValueInNormalizedRange(float t, value_type& result) const
{
    result = 0;
    float remaining = t * _duration;
    for (const osg::ref_ptr<Motion>& motion : _motions)
    {
        const bool isRunning = remaining < motion->getDuration();
        result = motion->getValueAt(isRunning ? remaining : motion->getDuration());
        if (isRunning) return;
        remaining -= motion->getDuration();
    }
}
} // namespace osgAnimation
