#include "ParticleScenes.h"
#include "support/TemporaryFolder.h"

#include <osgDB/ReadFile>
#include <osgDB/WriteFile>
#include <osgParticle/AccelOperator>
#include <osgParticle/AngularAccelOperator>
#include <osgParticle/AngularDampingOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/BoxPlacer>
#include <osgParticle/CompositePlacer>
#include <osgParticle/ConnectedParticleSystem>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ExplosionOperator>
#include <osgParticle/FluidFrictionOperator>
#include <osgParticle/ForceOperator>
#include <osgParticle/MultiSegmentPlacer>
#include <osgParticle/OrbitOperator>
#include <osgParticle/PrecipitationEffect>
#include <osgParticle/SectorPlacer>
#include <osgParticle/SegmentPlacer>
#include <osgParticle/SinkOperator>
#include <osgParticle/SmokeTrailEffect>

namespace particle_test
{
namespace
{
template<class Part, class Edit> Part* made(Edit edit)
{
    auto* part = new Part;
    edit(*part);
    return part;
}

Placer* everyPlacer()
{
    auto* all = new CompositePlacer;
    all->addPlacer(made<PointPlacer>([](auto& p) { p.setCenter(1, 2, 3); }));
    all->addPlacer(made<BoxPlacer>([](auto& p) { p.setZRange(0, 0.25f); }));
    all->addPlacer(made<SectorPlacer>([](auto& p) { p.setPhiRange(1, 3); }));
    all->addPlacer(made<SegmentPlacer>([](auto& p) { p.setVertexA(0, 1, 0); }));
    all->addPlacer(made<MultiSegmentPlacer>([](auto& p) {
        for (const float y : {0, 1, 2}) p.addVertex(1, y, 0);
    }));
    return all;
}

ModularProgram* everyOperator()
{
    auto* all = new ModularProgram;
    all->addOperator(made<AccelOperator>([](auto& o) { o.setToGravity(); }));
    all->addOperator(made<AngularAccelOperator>([](auto& o) { o.setAngularAcceleration({1, 2, 3}); }));
    all->addOperator(made<AngularDampingOperator>([](auto& o) { o.setDamping(0.5f); }));
    all->addOperator(made<DampingOperator>([](auto& o) {
        o.setDamping(0);
        o.setCutoff(1, 50);
    }));
    all->addOperator(made<ForceOperator>([](auto& o) {
        o.setForce({9, 0, 0});
        o.setEnabled(false);
    }));
    all->addOperator(made<FluidFrictionOperator>([](auto& o) {
        o.setFluidToWater();
        o.setOverrideRadius(0.1f);
    }));
    all->addOperator(made<OrbitOperator>([](auto& o) {
        o.setCenter({1, 0, 0});
        o.setMaxRadius(2);
    }));
    all->addOperator(made<ExplosionOperator>([](auto& o) { o.setSigma(2); }));
    all->addOperator(made<BounceOperator>([](auto& o) {
        o.setResilience(0.5f);
        o.addTriangleDomain({-5, -5, -1}, {9, 0, -1}, {0, 9, -1});
    }));
    all->addOperator(made<SinkOperator>([](auto& o) {
        o.setSinkStrategy(o.SINK_OUTSIDE);
        o.addSphereDomain({}, 5);
    }));
    return all;
}

Rig everyPart()
{
    Rig rig;
    rig.system->setDefaultAttributes();
    rig.system->setLevelOfDetail(2);
    rig.system->setSortMode(ParticleSystem::SORT_BACK_TO_FRONT);
    rig.system->getDefaultParticleTemplate().setTextureTileRange(3, 2, 1, 4);
    ModularEmitter& first = *rig.attach(new ModularEmitter);
    first.setPlacer(everyPlacer());
    first.setCounter(made<ConstantRateCounter>([](auto& c) { c.setNumberOfParticlesPerSecondToCreate(50); }));
    first.setShooter(made<RadialShooter>([](auto& s) { s.setInitialSpeedRange(1, 3); }));
    ModularEmitter& second = *rig.attach(new ModularEmitter);
    second.setParticleTemplate(steadyParticle({1, 0, 0, 1}, 2));
    second.setCounter(made<RandomRateCounter>([](auto& c) { c.setRateRange(5, 9); }));
    second.setNumParticlesToCreateMovementCompensationRatio(2);
    second.setStartTime(0.3);
    rig.attach(everyOperator());
    rig.attach(new FluidProgram)->setWind({0, 1, 0});
    return rig;
}

/// What can be seen of the particles after two seconds.
std::string outcomeOf(osg::Group& root)
{
    srand(3);
    Clock clock;
    for (int i = 0; i < 20; ++i) clock.tick(root, 0.1);
    const auto& system =
        dynamic_cast<ParticleSystem&>(*dynamic_cast<ParticleSystemUpdater&>(*root.getChild(1)).getParticleSystem(0));
    std::ostringstream text;
    text << system.getLevelOfDetail() << ' ' << system.getStateSet()->getBinName();
    for (int i = 0; i < system.numParticles(); ++i)
    {
        const Particle& p = *system.getParticle(i);
        text << '\n'
             << p.getPosition() << p.getAngle() << p.getCurrentColor() << p.getCurrentSize() << p.getSTexCoord();
    }
    return text.str();
}

class ParticleFiles : public testing::TestWithParam<const char*>
{
protected:
    template<class Kind> ref_ptr<Kind> roundTrip(const Kind& node)
    {
        const std::string path = folder.file(std::string("particles.") + GetParam());
        EXPECT_TRUE(osgDB::writeNodeFile(node, path));
        const ref_ptr<osg::Node> read = osgDB::readRefNodeFile(path);
        return dynamic_cast<Kind*>(read.get());
    }

    test::TemporaryFolder folder;
    test::CapturedMessages messages{osg::WARN};
};
INSTANTIATE_TEST_SUITE_P(In, ParticleFiles, testing::Values("osgt", "osgb", "osgx", "osg"),
                         [](const auto& test) { return test.param; });

TEST_P(ParticleFiles, EveryPartBehavesTheSameAfterTwoTrips)
{
    const Rig rig = everyPart();
    const auto once = roundTrip(*rig.root);
    ASSERT_TRUE(once);
    const auto twice = roundTrip(*once);
    ASSERT_TRUE(twice);
    const std::string expected = outcomeOf(*rig.root);
    EXPECT_GT(std::ranges::count(expected, '\n'), 40);
    EXPECT_EQ(outcomeOf(*twice), expected);
    EXPECT_EQ(messages.text(), "");
}

TEST_P(ParticleFiles, AnEffectComesBackWithOneSetOfParts)
{
    const ref_ptr<SmokeTrailEffect> trail = new SmokeTrailEffect({1, 2, 3}, 2, 3);
    trail->setTextureFileName("");
    trail->setParticleDuration(7);
    for (const bool local : {true, false})
    {
        trail->setUseLocalParticleSystem(local);
        const auto copy = roundTrip(*trail);
        ASSERT_TRUE(copy);
        EXPECT_EQ(copy->getNumChildren(), trail->getNumChildren());
        EXPECT_EQ(copy->getChild(0), copy->getEmitter());
        EXPECT_EQ(copy->getPosition(), Vec3(1, 2, 3));
        ASSERT_TRUE(dynamic_cast<ConnectedParticleSystem*>(copy->getParticleSystem()));
        EXPECT_TRUE(copy->getParticleSystem()->getStateSet());
        copy->setScale(4);
        const Particle& model = copy->getEmitter()->getParticleSystem()->getDefaultParticleTemplate();
        EXPECT_EQ(model.getRadius(), 2);
        EXPECT_EQ(model.getLifeTime(), 7);
    }
}

TEST_P(ParticleFiles, SnowSurvives)
{
    const ref_ptr<PrecipitationEffect> snow = new PrecipitationEffect;
    snow->snow(0.25f);
    snow->setPosition({1, 2, 3});
    const auto copy = roundTrip(*snow);
    ASSERT_TRUE(copy);
    EXPECT_EQ(copy->getParticleSpeed(), -0.8125f);
    EXPECT_EQ(copy->getCellSize(), Vec3(10, 10, 5));
    EXPECT_EQ(copy->getPosition(), Vec3(1, 2, 3));
    EXPECT_EQ(copy->getFog()->getDensity(), 0.0025f);
}

TEST(ParticleFileFaults, AnUnknownDomainIsNamed)
{
    const test::TemporaryFolder folder;
    ASSERT_TRUE(osgDB::writeNodeFile(*everyPart().root, folder.file("good.osgt")));
    std::string text = folder.read("good.osgt");
    text.replace(text.find("SPHERE"), 6, "TORUS");
    const test::CapturedMessages messages;
    EXPECT_FALSE(osgDB::readRefNodeFile(folder.write("bad.osgt", text)));
    EXPECT_TRUE(messages.contains("\"TORUS\" is not a shape"));
}
} // namespace
} // namespace particle_test
