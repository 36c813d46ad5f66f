#include <osgParticle/ParticleSystem>

#include "ParticleStep.h"
#include "osg/context/ParallelWork.h"
#include "osgParticle/Prefetch.h"

#include <osgUtil/CullVisitor>

#include <climits>
#include <limits>
#include <numeric>

namespace osgParticle
{
ParticleSystem::ParticleSystem()
{
    _libraryType = &typeid(ParticleSystem);
    setSupportsDisplayList(false);
}

ParticleSystem::ParticleSystem(const ParticleSystem& other, const osg::CopyOp& copyop)
    : osg::Drawable(other, copyop), _def_ptemp(other._def_ptemp), _alignment(other._alignment),
      _align_X_axis(other._align_X_axis), _align_Y_axis(other._align_Y_axis),
      _particleScaleReferenceFrame(other._particleScaleReferenceFrame), _useVertexArray(other._useVertexArray),
      _useShaders(other._useShaders), _dirty_uniforms(true), _doublepass(other._doublepass), _detail(other._detail),
      _sortMode(other._sortMode), _visibilityDistance(other._visibilityDistance), _def_bbox(other._def_bbox),
      _frozen(other._frozen), _freeze_on_cull(other._freeze_on_cull)
{
    _libraryType = &typeid(ParticleSystem);
}

ParticleSystem::~ParticleSystem() = default;

Particle* ParticleSystem::createParticle(const Particle* model)
{
    if (!model) model = &_def_ptemp;
    // The list grows only while none is dead, so the pointers to the dead stay valid.
    if (_deadparts.empty()) return &_particles.emplace_back(*model);
    Particle* reused = _deadparts.top();
    _deadparts.pop();
    *reused = *model;
    return reused;
}

void ParticleSystem::destroyParticle(int i) { getParticle(i)->kill(); }

void ParticleSystem::reuseParticle(int i)
{
    Particle* dead = getParticle(i);
    dead->_alive = -1;
    _deadparts.push(dead);
}

void ParticleSystem::adjustEstimatedMaxNumOfParticles(int change)
{
    const long long sum = static_cast<long long>(_estimatedMaxNumOfParticles) + change;
    _estimatedMaxNumOfParticles = int(std::clamp<long long>(sum, INT_MIN, INT_MAX));
}

bool ParticleSystem::isPausedAt(unsigned int frameNumber) const
{
    // A draw thread may be a frame behind the cull that asks.
    constexpr unsigned framesOfGrace = 2;
    return _frozen || (_freeze_on_cull && frameNumber > _last_frame + framesOfGrace);
}

double& ParticleSystem::getDeltaTime(double currentTime)
{
    if (std::exchange(_dirty_dt, false)) _dt = std::max(currentTime - std::exchange(_t0, currentTime), 0.0);
    return _dt;
}

void ParticleSystem::update(double dt, osg::NodeVisitor& nv)
{
    if (_useShaders && _stateset && std::exchange(_dirty_uniforms, false))
        if (osg::Uniform* distance = _stateset->getUniform("visibilityDistance"))
            distance->set(float(_visibilityDistance));

    advanceParticles(dt);
    if (osgUtil::CullVisitor* cull = nv.asCullVisitor(); cull && _sortMode != NO_SORT)
        sortParticles(*cull->getModelViewMatrix());
    osg::StaleBounds::dirty(*this);
}

void ParticleSystem::advanceParticles(double dt)
{
    // All the axes at once.
    using Lanes [[gnu::vector_size(16)]] = float;
    Lanes low = Lanes{} + FLT_MAX, high = -low;
    const bool onlyTimeStamp = _useShaders;
    // An application's reuseParticle may create particles.
    for (std::size_t i = 0; i < _particles.size(); ++i)
    {
        Particle& particle = _particles[i];
        prefetchAhead<sizeof(Particle)>(particle);
        if (!particle.isAlive()) continue;
        if (!particle.advance(dt, onlyTimeStamp))
        {
            reuseParticle(int(i));
            continue;
        }
        const Lanes at{particle._position.x(), particle._position.y(), particle._position.z(), 0};
        const Lanes from = at - particle._current_size, to = at + particle._current_size;
        low = from < low ? from : low;
        high = to > high ? to : high;
    }

    _reset_bounds_flag = true;
    if (low[0] == FLT_MAX) return;
    for (const Lanes& corner : {low, high}) update_bounds({corner[0], corner[1], corner[2]}, 0);
}

void ParticleSystem::update_bounds(const osg::Vec3& position, float size)
{
    osg::BoundingBox box = std::exchange(_reset_bounds_flag, false) || !_bounds_computed
                               ? osg::BoundingBox()
                               : osg::BoundingBox(_bmin, _bmax);
    box.expandBy(osg::BoundingSphere(position, size));
    _bmin = box._min;
    _bmax = box._max;
    _bounds_computed = true;
}

osg::BoundingBox ParticleSystem::computeBoundingBox() const
{
    return _bounds_computed ? osg::BoundingBox(_bmin, _bmax) : _def_bbox;
}

void ParticleSystem::sortParticles(const osg::Matrix& modelView)
{
    constexpr double last = std::numeric_limits<double>::max();
    const double sign = _sortMode == SORT_FRONT_TO_BACK ? 1 : -1;

    // Keys are sorted in place of the large particles, each of which then moves once.
    std::vector<std::pair<double, int>> order;
    order.reserve(_particles.size());
    for (Particle& particle : _particles)
    {
        const osg::Vec3& at = particle._position;
        const double z = at[0] * modelView(0, 2) + at[1] * modelView(1, 2) + at[2] * modelView(2, 2) + modelView(3, 2);
        particle._depth = particle.isAlive() && std::isfinite(z) ? sign * z : last;
        order.emplace_back(particle._depth, int(order.size()));
    }
    std::sort(order.begin(), order.end());

    std::vector<int> newIndices(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) newIndices[order[i].second] = int(i);
    for (int start = 0; start < numParticles(); ++start)
    {
        if (order[start].second == start) continue;
        Particle displaced = std::move(_particles[start]);
        int gap = start;
        for (int from = 0; (from = std::exchange(order[gap].second, gap)) != start; gap = from)
            _particles[gap] = std::move(_particles[from]);
        _particles[gap] = std::move(displaced);
    }

    _deadparts = {};
    for (Particle& particle : _particles)
        if (!particle.isAlive()) _deadparts.push(&particle);
    renumber(newIndices);
}
} // namespace osgParticle
