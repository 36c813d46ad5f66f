#include "ParticleScenes.h"

#include <osgParticle/AccelOperator>
#include <osgParticle/AngularAccelOperator>
#include <osgParticle/AngularDampingOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/DampingOperator>
#include <osgParticle/ExplosionOperator>
#include <osgParticle/FluidFrictionOperator>
#include <osgParticle/FluidProgram>
#include <osgParticle/ForceOperator>
#include <osgParticle/OrbitOperator>
#include <osgParticle/SinkOperator>

namespace particle_test
{
namespace
{
/// A particle after a quarter of a second under the operators, whose program is under the matrix.
Particle after(std::initializer_list<ref_ptr<Operator>> steps, const Vec3& position, const Vec3& velocity,
               const osg::Matrix& matrix = {})
{
    Rig rig;
    rig.mount->setMatrix(matrix);
    ModularProgram& program = *rig.attach(new ModularProgram);
    for (const ref_ptr<Operator>& step : steps) program.addOperator(step.get());
    rig.add(steadyParticle({}, 1, position)).setVelocity(velocity);
    rig.run(2);
    return rig[0];
}

TEST(ParticleOperators, AccelerateInTheProgramsFrame)
{
    const ref_ptr<AccelOperator> pull = new AccelOperator;
    pull->setAcceleration({4, 0, 0});
    const ref_ptr<ForceOperator> push = new ForceOperator;
    push->setForce({0, 0, 2});
    const osg::Matrix turned = osg::Matrix::rotate(osg::PI_2, osg::Z_AXIS) * osg::Matrix::translate(1, 1, 1);
    EXPECT_CLOSE(after({pull, push}, {}, {}, turned).getVelocity(), Vec3(0, 1, 5));
    push->setEnabled(false);
    EXPECT_CLOSE(after({pull, push}, {}, {}).getVelocity(), Vec3(1, 0, 0));
}

TEST(ParticleOperators, DampBetweenTheirCutoffs)
{
    const ref_ptr<DampingOperator> damping = new DampingOperator;
    damping->setDamping(0, 0.5f, 1);
    damping->setCutoff(1, 1000);
    EXPECT_CLOSE(after({damping}, {}, {8, 8, 8}).getVelocity(), Vec3(6, 7, 8));
    EXPECT_CLOSE(after({damping}, {}, {40, 0, 0}).getVelocity(), Vec3(40, 0, 0));

    const ref_ptr<AngularAccelOperator> spin = new AngularAccelOperator;
    spin->setAngularAcceleration({0, 0, 16});
    EXPECT_CLOSE(after({spin, new AngularDampingOperator}, {}, {}).getAngle(), Vec3(0, 0, 0.75f));
}

TEST(ParticleOperators, DragFollowsItsLawAndNeverReverses)
{
    const ref_ptr<FluidFrictionOperator> drag = new FluidFrictionOperator;
    drag->setWind({1, 0, 0});
    const double force = 6 * osg::PI * 1.8e-5 * 0.2 * 2 + 0.2 * osg::PI * 1.2929 * 0.2 * 0.2 * 2 * 2;
    EXPECT_CLOSE(after({drag}, {}, {3, 0, 0}).getVelocity(), Vec3(3 - force / 0.1 / 4, 0, 0));
    EXPECT_CLOSE(after({drag}, {}, {100, 0, 0}).getVelocity(), Vec3(1, 0, 0));

    Rig rig;
    rig.attach(new FluidProgram)->setWind({1, 0, 0});
    rig.add(steadyParticle());
    rig.run(2, 0.1);
    EXPECT_CLOSE(rig[0].getVelocity(), Vec3(0.1021f, 0, -0.556f), 1e-3);
}

TEST(ParticleOperators, CentralForcesLeaveTheCentreAlone)
{
    const ref_ptr<Operator> orbit = new OrbitOperator, blast = new ExplosionOperator;
    EXPECT_CLOSE(after({orbit}, {2, 0, 0}, {}).getVelocity(), Vec3(-0.25 / 4.001, 0, 0));
    EXPECT_CLOSE(after({blast}, {1, 0, 0}, {}).getVelocity(), Vec3(0.25 / 1.001 / std::sqrt(2 * osg::PI), 0, 0));
    EXPECT_CLOSE(after({orbit, blast}, {}, {}).getVelocity(), Vec3());
}

TEST(ParticleOperators, AnApplicationsKeepTheirTurnAmongTheLibrarys)
{
    struct Doubler : AccelOperator
    {
        void operate(Particle* particle, double) override { particle->addVelocity(particle->getVelocity()); }
    };
    const ref_ptr<AccelOperator> pull = new AccelOperator;
    pull->setAcceleration({4, 0, 0});
    Rig rig;
    ModularProgram& program = *rig.attach(new ModularProgram);
    for (Operator* step : std::initializer_list<Operator*>{pull, pull, new Doubler, pull}) program.addOperator(step);
    for (int i = 0; i < 100; ++i) rig.add(steadyParticle());
    rig.run(2);
    for (int i = 0; i < 100; ++i) ASSERT_EQ(rig[i].getVelocity(), Vec3(5, 0, 0));
}

ref_ptr<BounceOperator> halfElastic()
{
    ref_ptr<BounceOperator> bounce = new BounceOperator;
    bounce->setFriction(0.25f);
    bounce->setResilience(0.5f);
    return bounce;
}

TEST(ParticleDomains, FlatOnesBounceWithinTheirOutlineWhereverTheyArePlaced)
{
    const ref_ptr<BounceOperator> shapes[] = {halfElastic(), halfElastic(), halfElastic(), halfElastic()};
    shapes[0]->addPlaneDomain(osg::Plane(0, 0, 2, 0));
    shapes[1]->addTriangleDomain({-1, -1, 0}, {3, -1, 0}, {-1, 3, 0});
    shapes[2]->addRectangleDomain({-1, -1, 0}, {2, 0, 0}, {1, 2, 0});
    shapes[3]->addDiskDomain({}, osg::Z_AXIS, 1, 0.25f);
    for (const osg::Matrix& m : {osg::Matrix(), osg::Matrix::rotate(1, 1, 2, 3) * osg::Matrix::translate(1, 2, 3)})
        for (const ref_ptr<BounceOperator>& shape : shapes)
        {
            const auto turned = [&](const Vec3& v) { return osg::Matrix::transform3x3(v, m); };
            const auto velocityFrom = [&](const Vec3& p) {
                return after({shape}, p * m, turned({4, 0, -8}), m).getVelocity();
            };
            EXPECT_CLOSE(velocityFrom({0, 0, 1}), turned({3, 0, 4}), 1e-4);
            EXPECT_CLOSE(velocityFrom({0, 0, 3}), turned({4, 0, -8}), 1e-4);
            EXPECT_CLOSE(velocityFrom({2, 0, 1}), turned(shape == shapes[0] ? Vec3(3, 0, 4) : Vec3(4, 0, -8)), 1e-4);
        }
    EXPECT_EQ(shapes[1]->getDomain(0).v1, Vec3(-1, -1, 0));
}

TEST(ParticleDomains, ASphereBouncesFromBothSidesAndABoxIsReportedOnce)
{
    const test::CapturedMessages messages;
    const ref_ptr<BounceOperator> ball = halfElastic();
    ball->addSphereDomain({5, 0, 0}, 1);
    ball->addBoxDomain({}, {1, 1, 1});
    EXPECT_CLOSE(after({ball}, {5, 0, 1.5f}, {0, 0, -4}).getVelocity(), Vec3(0, 0, 2));
    EXPECT_CLOSE(after({ball}, {5, 0, 0.5f}, {0, 0, 4}).getVelocity(), Vec3(0, 0, -2));
    EXPECT_EQ(messages.count("Box"), 1);
}

TEST(ParticleDomains, SinksKillInsideOrOutside)
{
    const auto check = [](const Vec3& inside, const Vec3& outside, auto addDomain) {
        const ref_ptr<SinkOperator> sink = new SinkOperator;
        addDomain(*sink);
        EXPECT_FALSE(after({sink}, inside, outside).isAlive());
        EXPECT_TRUE(after({sink}, outside, inside).isAlive());
        sink->setSinkStrategy(SinkOperator::SINK_OUTSIDE);
        sink->setSinkTarget(SinkOperator::SINK_VELOCITY);
        EXPECT_FALSE(after({sink}, inside, outside, osg::Matrix::translate(9, 0, 0)).isAlive());
        EXPECT_TRUE(after({sink}, outside, inside, osg::Matrix::translate(9, 0, 0)).isAlive());
    };
    const Vec3 x = osg::X_AXIS, y = osg::Y_AXIS, z = osg::Z_AXIS, below(0.25f, 0.25f, -0.5f);
    check(x, y, [&](SinkOperator& sink) { sink.addPointDomain(x); });
    check(x / 2, x * 2, [&](SinkOperator& sink) { sink.addLineSegmentDomain({}, x); });
    check(below, below + z, [&](SinkOperator& sink) { sink.addTriangleDomain({}, x, y); });
    check(below, below + x, [&](SinkOperator& sink) { sink.addRectangleDomain({}, x, y); });
    check(below, below + z, [&](SinkOperator& sink) { sink.addDiskDomain({}, z, 1); });
    check(z, -z, [&](SinkOperator& sink) { sink.addPlaneDomain(osg::Plane(z, 0)); });
    check(x, -x, [&](SinkOperator& sink) { sink.addSphereDomain(x, 1); });
    check(x / 2, x * 2, [&](SinkOperator& sink) { sink.addBoxDomain({}, {1, 1, 1}); });
}
} // namespace
} // namespace particle_test
