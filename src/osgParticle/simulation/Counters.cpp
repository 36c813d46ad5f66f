#include <osgParticle/ConstantRateCounter>
#include <osgParticle/RandomRateCounter>

#include "Counting.h"

namespace osgParticle
{
namespace
{
/// Gives the whole particles that are due, and leaves the fraction owed.
template<class Real> int payOut(Real& owed, double earned)
{
    if (!(earned > 0)) return 0;
    const double due = owed + earned;
    owed = std::isfinite(due) ? Real(due - std::floor(due)) : 0;
    return wholeCount(due);
}
} // namespace

ConstantRateCounter::ConstantRateCounter(const ConstantRateCounter& other, const osg::CopyOp& copyop)
    : Counter(other, copyop), _minimumNumberOfParticlesToCreate(other._minimumNumberOfParticlesToCreate),
      _numberOfParticlesPerSecondToCreate(other._numberOfParticlesPerSecondToCreate), _carryOver(other._carryOver)
{}

int ConstantRateCounter::numParticlesToCreate(double dt) const
{
    return std::max(payOut(_carryOver, _numberOfParticlesPerSecondToCreate * dt), _minimumNumberOfParticlesToCreate);
}

int ConstantRateCounter::getEstimatedMaxNumOfParticles(double lifeTime) const
{
    constexpr double usualFrameRate = 60;
    const double leastRate = usualFrameRate * _minimumNumberOfParticlesToCreate;
    return wholeCount(lifeTime * std::max(leastRate, _numberOfParticlesPerSecondToCreate));
}

VariableRateCounter::VariableRateCounter(const VariableRateCounter& other, const osg::CopyOp& copyop)
    : Counter(other, copyop), _rateRange(other._rateRange)
{}

int VariableRateCounter::getEstimatedMaxNumOfParticles(double lifeTime) const
{
    return wholeCount(lifeTime * _rateRange.maximum);
}

RandomRateCounter::RandomRateCounter(const RandomRateCounter& other, const osg::CopyOp& copyop)
    : VariableRateCounter(other, copyop), _np(other._np)
{}

int RandomRateCounter::numParticlesToCreate(double dt) const
{
    const rangef& rates = getRateRange();
    return payOut(_np, std::min<double>(rates.get_random() * dt, rates.maximum));
}
} // namespace osgParticle
