// Emitters, their parts, and the ready-made effects.
#include "ParticleScenes.h"

#include <osgParticle/BoxPlacer>
#include <osgParticle/CompositePlacer>
#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/ExplosionDebrisEffect>
#include <osgParticle/FireEffect>
#include <osgParticle/MultiSegmentPlacer>
#include <osgParticle/SectorPlacer>
#include <osgParticle/SegmentPlacer>

namespace particle_test
{
namespace
{
/// The share of many placings that pass the test.
template<class Test> double shareOf(const Placer& placer, Test test)
{
    srand(1);
    Particle particle;
    int passed = 0;
    for (int i = 0; i < 2000; ++i)
    {
        placer.place(&particle);
        passed += test(particle.getPosition());
    }
    return passed / 2000.0;
}

TEST(ParticleCounters, CarryFractionsOver)
{
    const ref_ptr<ConstantRateCounter> steady = new ConstantRateCounter;
    steady->setNumberOfParticlesPerSecondToCreate(10);
    const ref_ptr<RandomRateCounter> random = new RandomRateCounter;
    random->setRateRange(10, 30);
    int fromSteady = 0, fromRandom = 0;
    for (int i = 0; i < 640; ++i)
    {
        fromSteady += steady->numParticlesToCreate(1 / 64.0);
        fromRandom += random->numParticlesToCreate(1 / 64.0);
    }
    EXPECT_EQ(fromSteady, 100);
    EXPECT_NEAR(fromRandom, 200, 20);
    EXPECT_EQ(random->numParticlesToCreate(3600), 30);
    steady->setNumberOfParticlesPerSecondToCreate(NAN);
    EXPECT_EQ(steady->numParticlesToCreate(1), 0);
}

TEST(ParticlePlacers, FillTheirRegionsEvenly)
{
    const ref_ptr<BoxPlacer> box = new BoxPlacer;
    box->setCenter(5, 0, 0);
    box->setZRange(0, 3);
    EXPECT_EQ(box->volume(), 12);
    EXPECT_EQ(shareOf(*box, [](const Vec3& p) { return osg::BoundingBox(4, -1, 0, 6, 1, 3).contains(p); }), 1);
    EXPECT_NEAR(shareOf(*box, [](const Vec3& p) { return p.x() > 5 && p.z() < 1; }), 1 / 6.0, 0.03);

    const ref_ptr<SectorPlacer> sector = new SectorPlacer;
    sector->setPhiRange(0, osg::PIf);
    EXPECT_FLOAT_EQ(sector->volume(), osg::PI_2f);
    EXPECT_NEAR(shareOf(*sector, [](const Vec3& p) { return p.y() >= 0 && p.length() < 0.5f; }), 0.25, 0.03);

    const ref_ptr<MultiSegmentPlacer> line = new MultiSegmentPlacer;
    EXPECT_EQ(shareOf(*line, [](const Vec3& p) { return p == Vec3(); }), 1);
    for (const Vec3& vertex : {Vec3(), Vec3(9, 9, 9), Vec3(1, 0, 0), Vec3(1, 3, 0)}) line->addVertex(vertex);
    line->removeVertex(1);
    EXPECT_NEAR(shareOf(*line, [](const Vec3& p) { return p.x() == 1 && p.y() <= 3; }), 0.75, 0.03);
}

TEST(ParticlePlacers, CompositeChoosesByVolume)
{
    const ref_ptr<SegmentPlacer> segment = new SegmentPlacer;
    segment->setSegment({1, 0, 0}, {4, 0, 0});
    const ref_ptr<CompositePlacer> both = new CompositePlacer;
    both->addPlacer(segment.get());
    both->addPlacer(new PointPlacer);
    EXPECT_NEAR(shareOf(*both, [](const Vec3& p) { return p.x() >= 1; }), 0.75, 0.03);
}

/// Gives so many a frame, at rest.
ModularEmitter* stillEmitter(int perFrame)
{
    auto* counter = new ConstantRateCounter;
    counter->setMinimumNumberOfParticlesToCreate(perFrame);
    auto* emitter = new ModularEmitter;
    emitter->setCounter(counter);
    static_cast<RadialShooter*>(emitter->getShooter())->setInitialSpeedRange(0, 0);
    return emitter;
}

TEST(ParticleEmitters, PlaceAndShootInTheirOwnFrameOrTheWorlds)
{
    Rig rig;
    ModularEmitter& emitter = *rig.attach(stillEmitter(1));
    auto& shooter = static_cast<RadialShooter&>(*emitter.getShooter());
    shooter.setThetaRange(0, 0);
    shooter.setInitialSpeedRange(4, 4);
    rig.root->setMatrix(osg::Matrix::translate(0, 1, 0));
    rig.mount->setMatrix(osg::Matrix::rotate(osg::PI_2, osg::Y_AXIS) * osg::Matrix::translate(2, 0, 0));
    rig.run(2);
    EXPECT_CLOSE(rig[0].getPosition(), Vec3(3, 0, 0));
    emitter.setReferenceFrame(Emitter::ABSOLUTE_RF);
    rig.run(1);
    EXPECT_CLOSE(rig[1].getPosition(), Vec3(0, -1, 1));
}

TEST(ParticleEmitters, FillTheWayThatTheyHaveComeInOrderForARibbon)
{
    Rig rig(new ConnectedParticleSystem);
    ModularEmitter& emitter = *rig.attach(stillEmitter(1));
    emitter.setParticleTemplate(steadyParticle({}, 0.5f));
    emitter.setNumParticlesToCreateMovementCompensationRatio(1);
    rig.run(2);
    rig.mount->setMatrix(osg::Matrix::translate(2, 0, 0));
    rig.run(1);
    ASSERT_EQ(rig.living(), 5);
    for (int i = 0; i < 5; ++i)
    {
        EXPECT_CLOSE(rig[i].getPosition(), Vec3(0.5f * i, 0, 0));
        EXPECT_FLOAT_EQ(rig[i].getSTexCoord(), 0.5f * i);
    }
}

TEST(ParticleEffects, FireRisesAndDebrisFallsAndEnds)
{
    const test::CapturedMessages missingTextures;
    const ref_ptr<osg::Group> both = new osg::Group;
    const ref_ptr<ParticleEffect> fire = new FireEffect({1, 0, 0}, 2), debris = new ExplosionDebrisEffect(Vec3());
    both->addChild(fire);
    both->addChild(debris);
    Clock clock;
    for (int i = 0; i < 30; ++i) clock.tick(*both, 0.05);
    const osg::BoundingBox flames = fire->getParticleSystem()->getBoundingBox();
    EXPECT_NEAR(flames.center().x(), 1, 0.6);
    EXPECT_GT(flames.center().z(), 0.5);
    EXPECT_LT(debris->getParticleSystem()->getBoundingBox().center().z(), -3);
    for (int i = 0; i < 10; ++i) clock.tick(*both, 0.05);
    EXPECT_TRUE(debris->areAllParticlesDead());
    EXPECT_FALSE(fire->areAllParticlesDead());
}

TEST(ParticleEffects, PassSettingsOnAndKeepTheirState)
{
    const test::CapturedMessages messages;
    const ref_ptr<FireEffect> fire = new FireEffect;
    fire->setTextureFileName("no-such-flame.png");
    EXPECT_EQ(messages.count("no texture, because \"no-such-flame.png\""), 1);
    const ref_ptr<osg::StateSet> state = fire->getParticleSystem()->getStateSet();
    fire->setScale(4);
    fire->setWind({1, 0, 0});
    EXPECT_EQ(fire->getParticleSystem()->getDefaultParticleTemplate().getSizeRange().maximum, 3);
    EXPECT_EQ(static_cast<FluidProgram*>(fire->getProgram())->getWind(), Vec3(1, 0, 0));
    EXPECT_EQ(fire->getParticleSystem()->getStateSet(), state);

    const ref_ptr<FireEffect> copy = new FireEffect(*fire);
    EXPECT_EQ(copy->getNumChildren(), 4u);
    EXPECT_NE(copy->getParticleSystem(), fire->getParticleSystem());
    fire->setUseLocalParticleSystem(false);
    EXPECT_EQ(fire->getParticleSystem()->getNumParents(), 0u);
    EXPECT_EQ(fire->getEmitter()->getReferenceFrame(), Emitter::RELATIVE_RF);
}
} // namespace
} // namespace particle_test
