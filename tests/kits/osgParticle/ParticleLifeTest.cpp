// Particles, systems, and the clocks of processors.
#include "ParticleScenes.h"

#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/LinearInterpolator>
#include <osgParticle/Program>

#include <random>

namespace particle_test
{
namespace
{
TEST(ParticleLife, GoesThroughItsRangesAndThenDies)
{
    Particle particle;
    particle.setSizeRange({1, 3});
    particle.setVelocity({2, 0, 0});
    for (const float size : {1.0f, 2.0f, 3.0f})
    {
        ASSERT_TRUE(particle.update(1, false));
        EXPECT_EQ(particle.getCurrentSize(), size);
        EXPECT_EQ(particle.getCurrentAlpha(), (3 - size) / 2);
    }
    EXPECT_EQ(particle.getPosition(), Vec3(6, 0, 0));
    EXPECT_EQ(particle.getPreviousPosition(), Vec3(4, 0, 0));
    EXPECT_FALSE(particle.update(1, false));
    EXPECT_FALSE(particle.isAlive());
}

TEST(ParticleLife, WithNoLifeTimeKeepsOneLookUntilKilled)
{
    Particle particle;
    particle.setLifeTime(0);
    particle.setSizeRange({1, 3});
    particle.update(1, false);
    const float size = particle.getCurrentSize();
    EXPECT_NEAR(size, 2, 1);
    EXPECT_TRUE(particle.update(1e6, false));
    EXPECT_EQ(particle.getCurrentSize(), size);
    particle.kill();
    EXPECT_FALSE(particle.update(1, false));
}

TEST(ParticleLife, CallsAnApplicationsInterpolator)
{
    struct Late : LinearInterpolator
    {
        float interpolate(float t, float from, float to) const override { return t < 0.9f ? from : to; }
    };
    Particle particle;
    particle.setColorRange({{1, 0, 0, 1}, {0, 1, 0, 1}});
    particle.setColorInterpolator(new Late);
    particle.setAlphaInterpolator(nullptr);
    particle.update(1, false);
    particle.update(1, false);
    EXPECT_EQ(particle.getCurrentColor(), Vec4(1, 0, 0, 1));
    EXPECT_EQ(particle.getCurrentAlpha(), 0.5f);
}

TEST(ParticleLife, ShowsTilesInReadingOrderOnAGridThatIsNotSquare)
{
    Particle particle;
    particle.setLifeTime(4);
    particle.setTextureTileRange(4, 2, 2, 5);
    for (const osg::Vec2 corner : {osg::Vec2(0.5f, 0.5f), {0.75f, 0.5f}, {0, 0}, {0.25f, 0}, {0.25f, 0}})
    {
        particle.update(1, false);
        EXPECT_EQ(osg::Vec2(particle.getSTexCoord(), particle.getTTexCoord()), corner);
    }
    for (int columns = 1; columns < 200; ++columns)
    {
        particle.setTextureTile(columns, 1);
        ASSERT_EQ(particle.getTileS(), columns);
    }
}

TEST(ParticleSystems, UseThePlacesOfTheDeadAgainAndBoundTheLiving)
{
    Rig rig;
    EXPECT_EQ(rig.system->getBoundingBox().xMax(), 10);
    rig.add(steadyParticle({}, 1, {50, 0, 0}));
    rig.add(steadyParticle({}, 0.5f, {1, 2, 3}));
    rig.system->destroyParticle(0);
    rig.run(2);
    EXPECT_EQ(rig.system->numDeadParticles(), 1);
    EXPECT_EQ(rig.system->getBoundingBox(), osg::BoundingBox(0.5f, 1.5f, 2.5f, 1.5f, 2.5f, 3.5f));
    EXPECT_EQ(rig.system->createParticle(nullptr), &rig[0]);
    EXPECT_EQ(rig.living(), 2);
}

TEST(ParticleSystems, SortingKeepsTheDeadAndARibbonsOrder)
{
    std::mt19937 dice(1);
    const ref_ptr<ConnectedParticleSystem> ribbon = new ConnectedParticleSystem;
    Rig rig(ribbon.get());
    ribbon->setSortMode(ParticleSystem::SORT_FRONT_TO_BACK);
    rig.run(1);
    for (int born = 0; born < 200; ++born)
    {
        rig.add(steadyParticle({}, 1, Vec3(born, 0, dice() % 50)));
        if (dice() % 3 == 0) ribbon->destroyParticle(int(dice() % ribbon->numParticles()));
        rig.run(1);
        for (int i = 1; i < rig.living(); ++i) ASSERT_LE(rig[i - 1].getPosition().z(), rig[i].getPosition().z());

        int links = 0;
        for (const Particle* link = ribbon->getStartParticle(); link; ++links)
        {
            const Particle* next = link->getNextParticle() < 0 ? nullptr : &rig[link->getNextParticle()];
            ASSERT_TRUE(link->isAlive() && (!next || next->getPosition().x() > link->getPosition().x()));
            link = next;
        }
        ASSERT_EQ(links, rig.living());
    }
}

TEST(ParticleSystems, UpdaterKeepsItsList)
{
    Rig rig;
    const ref_ptr<ParticleSystem> other = new ParticleSystem;
    EXPECT_FALSE(rig.updater->addParticleSystem(nullptr));
    EXPECT_FALSE(rig.updater->removeParticleSystem(other.get()));
    EXPECT_TRUE(rig.updater->replaceParticleSystem(rig.system.get(), other.get()));
    EXPECT_FALSE(rig.updater->containsParticleSystem(rig.system.get()));
    EXPECT_TRUE(rig.updater->removeParticleSystem(0, 5));
    EXPECT_EQ(rig.updater->getNumParticleSystems(), 0u);
}

struct StepLog : Program
{
    void execute(double) override { steps.back() = 'x'; }

    /// A letter for each frame: x if the program ran.
    std::string over(Rig& rig, int frames)
    {
        for (steps.clear(); frames-- > 0; rig.run(1)) steps += '.';
        return steps;
    }

    std::string steps;
};

TEST(ParticleClocks, RunFromTheStartTimeForTheLifeTimeAndReset)
{
    Rig rig;
    StepLog& log = *rig.attach(new StepLog);
    log.setEndless(false);
    log.setStartTime(0.6);
    log.setLifeTime(0.5);
    log.setResetTime(1.6);
    EXPECT_EQ(log.over(rig, 14), "....xx......xx");
}

TEST(ParticleClocks, PauseWhenFrozenOrNotDrawn)
{
    Rig rig;
    StepLog& log = *rig.attach(new StepLog);
    rig.add(steadyParticle());
    rig.system->setFreezeOnCull(true);
    EXPECT_EQ(log.over(rig, 4), ".x..");
    rig.system->setFreezeOnCull(false);
    rig.system->setFrozen(true);
    EXPECT_EQ(log.over(rig, 2), "..");
    EXPECT_EQ(rig[0].getAge(), 0.25);
}

TEST(ParticleClocks, StepOnceAFrameAndNeverBackwards)
{
    Rig rig;
    StepLog& log = *rig.attach(new StepLog);
    rig.add(steadyParticle());
    log.over(rig, 2);
    log.steps = ".";
    rig.clock.cullAgain(*rig.root);
    EXPECT_EQ(log.steps, ".");
    rig.run(1, -5);
    EXPECT_EQ(rig[0].getAge(), 0.25);
}
} // namespace
} // namespace particle_test
