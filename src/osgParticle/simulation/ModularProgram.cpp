#include <osgParticle/ModularProgram>

#include "osgParticle/Prefetch.h"

#include <osgParticle/AccelOperator>
#include <osgParticle/AngularAccelOperator>
#include <osgParticle/AngularDampingOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/DampingOperator>
#include <osgParticle/ExplosionOperator>
#include <osgParticle/FluidFrictionOperator>
#include <osgParticle/ForceOperator>
#include <osgParticle/OrbitOperator>
#include <osgParticle/SinkOperator>

#include <span>

namespace osgParticle
{
namespace
{
using Kernel = void (*)(Operator&, std::span<Particle>, double dt);

/// Names the class, so that the call can be inlined.
template<class Known> [[gnu::flatten]] void operateOnBlock(Operator& step, std::span<Particle> block, double dt)
{
    for (Particle& particle : block)
    {
        prefetchAhead<1>(particle);
        if (particle.isAlive()) static_cast<Known&>(step).Known::operate(&particle, dt);
    }
}

template<> void operateOnBlock<BounceOperator>(Operator& step, std::span<Particle> block, double dt)
{
    for (const Particle& particle : block) prefetchAhead<1>(particle);
    static_cast<BounceOperator&>(step).operateOnBlock(block.data(), block.size(), dt);
}

template<class... Known> Kernel kernelAmong(const std::type_info& type)
{
    Kernel found = nullptr;
    ((found = type == typeid(Known) ? operateOnBlock<Known> : found), ...);
    return found;
}

/// Null for an application's class, which may look at other particles or override more than operate.
Kernel kernelFor(const Operator& step)
{
    return kernelAmong<AccelOperator, AngularAccelOperator, AngularDampingOperator, BounceOperator, DampingOperator,
                       ExplosionOperator, FluidFrictionOperator, ForceOperator, OrbitOperator, SinkOperator>(
        typeid(step));
}

using Steps = std::span<const osg::ref_ptr<Operator>>;

/// Takes the particles through all the steps a block at a time, so that each is fetched from memory only once.
void runFused(Program& program, Steps steps, double dt)
{
    constexpr int blockSize = 32;
    thread_local std::vector<std::pair<Kernel, Operator*>> kernels;
    kernels.clear();
    for (const osg::ref_ptr<Operator>& step : steps)
    {
        step->beginOperate(&program);
        if (step->isEnabled()) kernels.emplace_back(kernelFor(*step), step.get());
    }

    ParticleSystem& system = *program.getParticleSystem();
    const std::span enabled(kernels);
    for (int first = 0, count = system.numParticles(); first < count && !enabled.empty(); first += blockSize)
    {
        const std::span block(system.getParticle(first), std::min(blockSize, count - first));

        for (const auto& [kernel, step] : enabled) kernel(*step, block, dt);
    }
    for (const osg::ref_ptr<Operator>& step : steps) step->endOperate();
}
} // namespace

ModularProgram::ModularProgram(const ModularProgram& other, const osg::CopyOp& copyop) : Program(other, copyop)
{
    for (const osg::ref_ptr<Operator>& step : other._operators) addOperator(static_cast<Operator*>(copyop(step.get())));
}

void ModularProgram::addOperator(Operator* added)
{
    if (added) _operators.emplace_back(added);
}

void ModularProgram::removeOperator(int i)
{
    if (i >= 0 && i < numOperators()) _operators.erase(std::next(_operators.begin(), i));
}

void ModularProgram::execute(double dt)
{
    for (std::size_t first = 0; _ps && first < _operators.size();)
    {
        std::size_t end = first;
        while (end < _operators.size() && kernelFor(*_operators[end])) ++end;
        if (end > first)
        {
            runFused(*this, Steps(_operators).subspan(first, end - first), dt);
            first = end;
            continue;
        }
        const osg::ref_ptr<Operator> step = _operators[first++];
        step->beginOperate(this);
        step->operateParticles(_ps.get(), dt);
        step->endOperate();
    }
}
} // namespace osgParticle
