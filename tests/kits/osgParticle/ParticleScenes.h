#pragma once

#include "support/CapturedMessages.h"
#include "support/Near.h"

#include <osg/MatrixTransform>
#include <osgParticle/ParticleSystemUpdater>

namespace particle_test
{
using namespace osgParticle;
using osg::ref_ptr;
using osg::Vec3;
using osg::Vec4;

/// One that keeps its look for a long life.
inline Particle steadyParticle(const Vec4& color = {1, 1, 1, 1}, float size = 1, const Vec3& position = {})
{
    Particle particle;
    particle.setLifeTime(1000);
    particle.setSizeRange({size, size});
    particle.setAlphaRange({1, 1});
    particle.setColorRange({color, color});
    particle.setPosition(position);
    return particle;
}

/// Culls a graph with no context, frame after frame.
class Clock
{
public:
    void tick(osg::Node& root, double dt = 0.25)
    {
        _stamp->setFrameNumber(_stamp->getFrameNumber() + 1);
        _stamp->setSimulationTime(_stamp->getSimulationTime() + dt);
        cullAgain(root);
    }

    void cullAgain(osg::Node& root)
    {
        const ref_ptr<osgUtil::CullVisitor> cull = new osgUtil::CullVisitor;
        const ref_ptr<osgUtil::StateGraph> graph = new osgUtil::StateGraph;
        const ref_ptr<osgUtil::RenderStage> stage = new osgUtil::RenderStage;
        cull->setStateGraph(graph.get());
        cull->setRenderStage(stage.get());
        cull->setFrameStamp(_stamp.get());
        cull->pushViewport(new osg::Viewport(0, 0, 64, 64));
        cull->pushProjectionMatrix(new osg::RefMatrix(osg::Matrix::ortho(-4, 4, -4, 4, 1, 100)));
        cull->pushModelViewMatrix(new osg::RefMatrix(osg::Matrix::translate(0, 0, -10)), osg::Transform::ABSOLUTE_RF);
        root.accept(*cull);
    }

private:
    ref_ptr<osg::FrameStamp> _stamp = new osg::FrameStamp;
};

/// A system and its updater, after a transform for processors.
struct Rig
{
    explicit Rig(ParticleSystem* made = new ParticleSystem) : system(made)
    {
        updater->addParticleSystem(made);
        root->addChild(mount);
        root->addChild(updater);
        root->addChild(system);
    }

    template<class Processor> Processor* attach(Processor* processor)
    {
        processor->setParticleSystem(system.get());
        mount->addChild(processor);
        return processor;
    }

    Particle& add(const Particle& model) const { return *system->createParticle(&model); }
    Particle& operator[](int i) const { return *system->getParticle(i); }
    int living() const { return system->numParticles() - system->numDeadParticles(); }

    void run(int frames, double dt = 0.25)
    {
        while (frames-- > 0) clock.tick(*root, dt);
    }

    ref_ptr<ParticleSystem> system;
    ref_ptr<ParticleSystemUpdater> updater = new ParticleSystemUpdater;
    ref_ptr<osg::MatrixTransform> root = new osg::MatrixTransform, mount = new osg::MatrixTransform;
    Clock clock;
};
} // namespace particle_test
