#include <osgSim/BlinkSequence>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

namespace osgSim
{
// The C generator, so that an application's srand() repeats a run.
SequenceGroup::SequenceGroup() : _baseTime(1000.0 / RAND_MAX * std::rand()) {}

SequenceGroup::SequenceGroup(const SequenceGroup& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _baseTime(other._baseTime)
{}

BlinkSequence::BlinkSequence(const BlinkSequence& other, const osg::CopyOp& copyop)
    : osg::Object(other, copyop), _pulsePeriod(other._pulsePeriod), _phaseShift(other._phaseShift),
      _pulseData(other._pulseData), _sequenceGroup(other._sequenceGroup)
{}

namespace
{
/// Also turns NaN into 0.
double duration(double length) { return length > 0 ? length : 0; }
} // namespace

void BlinkSequence::addPulse(double length, const osg::Vec4& color)
{
    _pulsePeriod += duration(length);
    _pulseData.emplace_back(length, color);
}

void BlinkSequence::setPulse(unsigned int i, double length, const osg::Vec4& color)
{
    if (i < _pulseData.size()) _pulseData[i] = {length, color};
    _pulsePeriod = 0;
    for (const IntervalColor& pulse : _pulseData) _pulsePeriod += duration(pulse.first);
}

void BlinkSequence::getPulse(unsigned int i, double& length, osg::Vec4& color) const
{
    if (i < _pulseData.size()) std::tie(length, color) = _pulseData[i];
}

double BlinkSequence::localTime(double time) const
{
    if (_pulsePeriod <= 0) return 0;
    const double start = _phaseShift + (_sequenceGroup ? _sequenceGroup->getBaseTime() : 0);
    const double phase = std::fmod(time - start, _pulsePeriod);
    return phase < 0 ? phase + _pulsePeriod : phase;
}

osg::Vec4 BlinkSequence::colorAt(double phase) const
{
    for (const auto& [length, color] : _pulseData)
        if (phase -= duration(length); phase < 0) return color;
    return _pulseData.back().second;
}

osg::Vec4d BlinkSequence::integralUpTo(double phase) const
{
    const double wholePeriods = std::floor(phase / _pulsePeriod);
    double rest = phase - wholePeriods * _pulsePeriod;
    osg::Vec4d sum;
    for (const auto& [length, color] : _pulseData)
    {
        sum += osg::Vec4d(color) * (wholePeriods * duration(length) + std::clamp(rest, 0.0, duration(length)));
        rest -= duration(length);
    }
    return sum;
}

osg::Vec4 BlinkSequence::color(double time, double length) const
{
    if (_pulseData.empty()) return {1, 1, 1, 1};
    const double phase = localTime(time);
    // The difference of two integrals has no digits left for a span that is tiny beside the period.
    if (_pulsePeriod <= 0 || !(length > 1e-7 * _pulsePeriod)) return colorAt(phase);
    return (integralUpTo(phase + length) - integralUpTo(phase)) / length;
}
} // namespace osgSim
