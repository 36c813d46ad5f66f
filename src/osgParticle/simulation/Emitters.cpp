#include <osgParticle/ModularEmitter>

#include "Counting.h"
#include "osg/util/WarnOnce.h"

#include <osgParticle/ConnectedParticleSystem>

namespace osgParticle
{
namespace
{
/// A gigabyte's worth. Only a damaged rate or a leap of the clock asks for more.
constexpr int mostLivingParticles = 4'000'000;

int limitToRoom(int wanted, const ParticleSystem& system)
{
    const int room = mostLivingParticles - (system.numParticles() - system.numDeadParticles());
    if (wanted <= room) return wanted;
    osg::warnOnce("The ParticleSystem \"" + system.getName() + "\" is full: emitters stop at " +
                  std::to_string(mostLivingParticles) + " living particles. Check the counter's rate.");
    return room;
}

osg::Matrix worldToSystem(const ParticleSystem& system)
{
    const osg::MatrixList places = system.getWorldMatrices();
    return places.empty() ? osg::Matrix() : osg::Matrix::inverse(places.front());
}
} // namespace

Emitter::Emitter() = default;

Emitter::Emitter(const Emitter& other, const osg::CopyOp& copyop)
    : ParticleProcessor(other, copyop), _usedeftemp(other._usedeftemp), _ptemp(other._ptemp)
{}

void Emitter::setParticleTemplate(const Particle& model)
{
    setUseDefaultTemplate(false);
    _ptemp = model;
}

void Emitter::setParticleSystem(ParticleSystem* system)
{
    const int estimate = _estimatedMaxNumOfParticles;
    setEstimatedMaxNumOfParticles(0);
    ParticleProcessor::setParticleSystem(system);
    setEstimatedMaxNumOfParticles(estimate);
}

void Emitter::setEstimatedMaxNumOfParticles(int count)
{
    const int before = std::exchange(_estimatedMaxNumOfParticles, count);
    if (_ps) _ps->adjustEstimatedMaxNumOfParticles(count - before);
}

ModularEmitter::ModularEmitter()
    : _counter(new RandomRateCounter), _placer(new PointPlacer), _shooter(new RadialShooter)
{}

ModularEmitter::ModularEmitter(const ModularEmitter& other, const osg::CopyOp& copyop)
    : Emitter(other, copyop), _counter(static_cast<Counter*>(copyop(other._counter.get()))),
      _placer(static_cast<Placer*>(copyop(other._placer.get()))),
      _shooter(static_cast<Shooter*>(copyop(other._shooter.get()))), _compensation(other._compensation)
{}

int ModularEmitter::countForMovement(const osg::Matrix& now, const osg::Matrix& before, float size) const
{
    const osg::Vec3 control = _placer->getControlPosition();
    const float distance = (control * now - control * before).length();
    // Rounded at random, so that the average is right at any speed.
    const float wanted = size > 0 ? _compensation * distance / size : 0;
    const int whole = wholeCount(wanted);
    return whole + (rangef(0, 1).get_random() < wanted - float(whole) ? 1 : 0);
}

void ModularEmitter::emitParticles(double dt)
{
    if (!_ps || !_counter || !_placer || !_shooter) return;
    const Particle& model = _usedeftemp ? _ps->getDefaultParticleTemplate() : _ptemp;
    const bool isRelative = _rf == RELATIVE_RF;
    const osg::Matrix toSystem = worldToSystem(*_ps);
    const osg::Matrix now = isRelative ? getLocalToWorldMatrix() * toSystem : toSystem;
    const osg::Matrix before = isRelative ? getPreviousLocalToWorldMatrix() * toSystem : toSystem;

    int count = _counter->numParticlesToCreate(dt);
    if (isRelative && _compensation > 0)
        count = std::max(count, countForMovement(now, before, model.getSizeRange().minimum));
    count = limitToRoom(count, *_ps);

    // A particle is seen once more after its life time has passed.
    const int estimate = _counter->getEstimatedMaxNumOfParticles(model.getLifeTime());
    setEstimatedMaxNumOfParticles(wholeCount(1.1 * estimate) + std::max(count, 0));

    const bool isMoved = !now.isIdentity() || !before.isIdentity();
    const bool isConnected = dynamic_cast<ConnectedParticleSystem*>(_ps.get()) != nullptr;
    for (int i = 0; i < count; ++i)
    {
        Particle* born = _ps->createParticle(_usedeftemp ? nullptr : &_ptemp);
        if (!born) continue;
        _placer->place(born);
        _shooter->shoot(born);
        // Spread along the way that the emitter has come. A ribbon's must be in order, or it would double back.
        const float way = isRelative && !isConnected ? rangef(0, 1).get_random() : float(i + 1) / float(count);
        if (isMoved) born->transformPositionVelocity(now, before, way);
        if (isConnected) born->setUpTexCoordsAsPartOfConnectedParticleSystem(_ps.get());
    }
}
} // namespace osgParticle
