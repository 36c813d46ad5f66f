#include <osgParticle/ParticleSystemUpdater>

#include <mutex>

namespace osgParticle
{
ParticleSystemUpdater::ParticleSystemUpdater() { setCullingActive(false); }

ParticleSystemUpdater::ParticleSystemUpdater(const ParticleSystemUpdater& other, const osg::CopyOp& copyop)
    : osg::Node(other, copyop)
{
    for (const osg::ref_ptr<ParticleSystem>& system : other._systems)
        _systems.emplace_back(static_cast<ParticleSystem*>(copyop(system.get())));
}

bool ParticleSystemUpdater::addParticleSystem(ParticleSystem* system)
{
    if (system) _systems.emplace_back(system);
    return system != nullptr;
}

bool ParticleSystemUpdater::removeParticleSystem(ParticleSystem* system)
{
    return removeParticleSystem(getParticleSystemIndex(system), 1);
}

bool ParticleSystemUpdater::removeParticleSystem(unsigned int first, unsigned int count)
{
    if (first >= _systems.size() || count == 0) return false;
    const auto start = _systems.begin() + first;
    _systems.erase(start, start + std::min(count, getNumParticleSystems() - first));
    return true;
}

bool ParticleSystemUpdater::replaceParticleSystem(ParticleSystem* old, ParticleSystem* replacement)
{
    return old != replacement && setParticleSystem(getParticleSystemIndex(old), replacement);
}

bool ParticleSystemUpdater::setParticleSystem(unsigned int i, ParticleSystem* system)
{
    if (!system || i >= _systems.size()) return false;
    _systems[i] = system;
    return true;
}

unsigned int ParticleSystemUpdater::getParticleSystemIndex(const ParticleSystem* system) const
{
    return unsigned(std::find(_systems.begin(), _systems.end(), system) - _systems.begin());
}

void ParticleSystemUpdater::traverse(osg::NodeVisitor& nv)
{
    const osg::FrameStamp* stamp = nv.getFrameStamp();
    if (!nv.asCullVisitor() || !stamp) return;

    // Other cameras' threads wait here, so that none of them draws the particles of the frame before.
    const std::lock_guard lock(_mutex);
    if (std::exchange(_frameNumber, stamp->getFrameNumber()) == stamp->getFrameNumber()) return;
    const double now = stamp->getSimulationTime();
    const double dt = std::max(now - std::exchange(_lastTime, now), 0.0);
    if (!std::exchange(_hasStarted, true)) return;

    for (const osg::ref_ptr<ParticleSystem>& system : _systems)
    {
        const ParticleSystem::ScopedWriteLock writing(*system->getReadWriteMutex());
        if (!system->isPausedAt(_frameNumber)) system->update(dt, nv);
    }
}
} // namespace osgParticle
