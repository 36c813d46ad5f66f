#include "Particles.h"

#include "Scenes.h"

#include <osg/Geode>
#include <osgParticle/AccelOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/BoxPlacer>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/FluidFrictionOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ParticleSystemUpdater>

namespace frames
{
namespace
{
/// Keeps the number of living particles the same, whatever the frame rate.
class RefillCounter : public osgParticle::ConstantRateCounter
{
public:
    RefillCounter(const osgParticle::ParticleSystem* system, int wanted) : _system(system), _wanted(wanted) {}

    int numParticlesToCreate(double) const override
    {
        return _wanted - (_system->numParticles() - _system->numDeadParticles());
    }

private:
    const osgParticle::ParticleSystem* _system;
    int _wanted;
};

/// Particles that are born together must not all die together.
class StaggeringShooter : public osgParticle::RadialShooter
{
public:
    void shoot(osgParticle::Particle* particle) const override
    {
        RadialShooter::shoot(particle);
        particle->setLifeTime(osgParticle::rangef(0.1f, 4).get_random());
    }
};

osg::ref_ptr<osg::Node> makeFountainEmitter(osgParticle::ParticleSystem* system, int particles, float fieldSize)
{
    const osg::ref_ptr<osgParticle::BoxPlacer> placer = new osgParticle::BoxPlacer;
    placer->setXRange(0.1f * fieldSize, 0.9f * fieldSize);
    placer->setYRange(0.1f * fieldSize, 0.9f * fieldSize);
    placer->setZRange(0, 5);
    const osg::ref_ptr<StaggeringShooter> shooter = new StaggeringShooter;
    shooter->setInitialSpeedRange(5, 15);

    const osg::ref_ptr<osgParticle::ModularEmitter> emitter = new osgParticle::ModularEmitter;
    emitter->setParticleSystem(system);
    emitter->setCounter(new RefillCounter(system, particles));
    emitter->setPlacer(placer.get());
    emitter->setShooter(shooter.get());
    return emitter;
}

osg::ref_ptr<osg::Node> makeFountainProgram(osgParticle::ParticleSystem* system)
{
    const osg::ref_ptr<osgParticle::AccelOperator> gravity = new osgParticle::AccelOperator;
    gravity->setToGravity();
    const osg::ref_ptr<osgParticle::DampingOperator> damping = new osgParticle::DampingOperator;
    damping->setDamping(0.9f);
    const osg::ref_ptr<osgParticle::BounceOperator> floor = new osgParticle::BounceOperator;
    floor->setFriction(0.1f);
    floor->setResilience(0.5f);
    floor->addPlaneDomain(osg::Plane(osg::Z_AXIS, 0));

    const osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;
    program->setParticleSystem(system);
    program->addOperator(gravity.get());
    program->addOperator(new osgParticle::FluidFrictionOperator);
    program->addOperator(damping.get());
    program->addOperator(floor.get());
    return program;
}
} // namespace

osg::ref_ptr<osg::Node> makeParticles(int particles)
{
    const osg::ref_ptr<osgParticle::ParticleSystem> system = new osgParticle::ParticleSystem;
    system->setDefaultAttributes("", false, false);
    osgParticle::Particle& model = system->getDefaultParticleTemplate();
    model.setSizeRange(osgParticle::rangef(0.4f, 0.8f));
    model.setColorRange(osgParticle::rangev4(osg::Vec4(1, 1, 0.5f, 1), osg::Vec4(1, 0.2f, 0, 1)));
    model.setRadius(0.05f);

    const osg::ref_ptr<osgParticle::ParticleSystemUpdater> updater = new osgParticle::ParticleSystemUpdater;
    updater->addParticleSystem(system.get());
    const osg::ref_ptr<osg::Geode> geode = new osg::Geode;
    geode->addDrawable(system.get());

    const osg::ref_ptr<osg::Group> root = new osg::Group;
    root->addChild(makeFountainEmitter(system.get(), particles, float(gridSideFor(particles) * spacing)));
    root->addChild(makeFountainProgram(system.get()));
    root->addChild(updater);
    root->addChild(geode);
    return root;
}
} // namespace frames
