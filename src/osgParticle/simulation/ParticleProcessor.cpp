#include <osgParticle/ParticleProcessor>

namespace osgParticle
{
ParticleProcessor::ParticleProcessor() { setCullingActive(false); }

ParticleProcessor::ParticleProcessor(const ParticleProcessor& other, const osg::CopyOp& copyop)
    : osg::Node(other, copyop), _ps(static_cast<ParticleSystem*>(copyop(other._ps.get()))), _rf(other._rf),
      _enabled(other._enabled), _endless(other._endless), _lifeTime(other._lifeTime), _startTime(other._startTime),
      _currentTime(other._currentTime), _resetTime(other._resetTime)
{}

void ParticleProcessor::accept(osg::NodeVisitor& nv)
{
    if (!nv.validNodeMask(*this)) return;
    nv.pushOntoNodePath(this);
    nv.apply(*this);
    nv.popFromNodePath();
}

void ParticleProcessor::setParticleSystem(ParticleSystem* system) { _ps = system; }

void ParticleProcessor::setEnabled(bool enabled)
{
    if (enabled) setCurrentTime(0);
    _enabled = enabled;
}

void ParticleProcessor::traverse(osg::NodeVisitor& nv)
{
    const osg::FrameStamp* stamp = nv.getFrameStamp();
    if (!nv.asCullVisitor() || !stamp || !_ps) return;
    const ParticleSystem::ScopedWriteLock writing(*_ps->getReadWriteMutex());
    if (std::exchange(_frameNumber, stamp->getFrameNumber()) != stamp->getFrameNumber()) step(nv);
}

void ParticleProcessor::step(osg::NodeVisitor& nv)
{
    const double now = nv.getFrameStamp()->getSimulationTime();
    const double before = std::exchange(_t0, now);
    if (_resetTime > 0 && _currentTime >= _resetTime) return setCurrentTime(0);
    if (before == -1) return;

    const bool isDue = _currentTime >= _startTime && (_endless || isAlive());
    const double dt = std::max(now - before, 0.0);
    _currentTime += dt;
    if (!isDue || !_enabled || _ps->isPausedAt(_frameNumber)) return;

    _current_nodevisitor = &nv;
    _need_ltw_matrix = true;
    process(dt);
    _need_ltw_matrix = false;
    _current_nodevisitor = nullptr;
}

void ParticleProcessor::updateMatrices()
{
    if (!std::exchange(_need_ltw_matrix, false)) return;
    const osg::NodePath& path = _current_nodevisitor->getNodePath();
    _previous_ltw_matrix = std::exchange(_ltw_matrix, osg::computeLocalToWorld(path));
    _previous_wtl_matrix = std::exchange(_wtl_matrix, osg::computeWorldToLocal(path));
    if (!std::exchange(_first_ltw_compute, false)) return;
    _previous_ltw_matrix = _ltw_matrix;
    _previous_wtl_matrix = _wtl_matrix;
}

const osg::Matrix& ParticleProcessor::getLocalToWorldMatrix()
{
    updateMatrices();
    return _ltw_matrix;
}

const osg::Matrix& ParticleProcessor::getWorldToLocalMatrix()
{
    updateMatrices();
    return _wtl_matrix;
}

const osg::Matrix& ParticleProcessor::getPreviousLocalToWorldMatrix()
{
    updateMatrices();
    return _previous_ltw_matrix;
}

const osg::Matrix& ParticleProcessor::getPreviousWorldToLocalMatrix()
{
    updateMatrices();
    return _previous_wtl_matrix;
}

} // namespace osgParticle
