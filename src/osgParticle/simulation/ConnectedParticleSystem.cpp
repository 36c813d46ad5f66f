#include <osgParticle/ConnectedParticleSystem>

namespace osgParticle
{
ConnectedParticleSystem::ConnectedParticleSystem() { _libraryType = &typeid(ConnectedParticleSystem); }

ConnectedParticleSystem::ConnectedParticleSystem(const ConnectedParticleSystem& other, const osg::CopyOp& copyop)
    : ParticleSystem(other, copyop), _maxNumberOfParticlesToSkip(other._maxNumberOfParticlesToSkip)
{
    _libraryType = &typeid(ConnectedParticleSystem);
}

ConnectedParticleSystem::~ConnectedParticleSystem() = default;

Particle* ConnectedParticleSystem::createParticle(const Particle* model)
{
    Particle* born = ParticleSystem::createParticle(model);
    const int index = int(born - _particles.data());
    born->setPreviousParticle(_lastParticleCreated);
    born->setNextParticle(Particle::INVALID_INDEX);
    if (_lastParticleCreated < 0)
        _startParticle = index;
    else
        getParticle(_lastParticleCreated)->setNextParticle(index);
    _lastParticleCreated = index;
    return born;
}

void ConnectedParticleSystem::reuseParticle(int i)
{
    Particle& dead = *getParticle(i);
    const int before = dead.getPreviousParticle(), after = dead.getNextParticle();
    if (before >= 0) getParticle(before)->setNextParticle(after);
    if (after >= 0) getParticle(after)->setPreviousParticle(before);
    if (_startParticle == i) _startParticle = after;
    if (_lastParticleCreated == i) _lastParticleCreated = before;
    dead.setPreviousParticle(Particle::INVALID_INDEX);
    dead.setNextParticle(Particle::INVALID_INDEX);
    ParticleSystem::reuseParticle(i);
}

void ConnectedParticleSystem::renumber(const std::vector<int>& newIndices)
{
    const auto moved = [&](int index) { return index < 0 ? index : newIndices[index]; };
    for (Particle& particle : _particles)
    {
        particle.setPreviousParticle(moved(particle.getPreviousParticle()));
        particle.setNextParticle(moved(particle.getNextParticle()));
    }
    _startParticle = moved(_startParticle);
    _lastParticleCreated = moved(_lastParticleCreated);
}
} // namespace osgParticle
