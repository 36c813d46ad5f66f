#include "support/Near.h"

#include <random>

namespace matrix_test
{
using namespace osg;

struct RandomMatrices
{
    std::mt19937 engine{7};

    double number() { return std::uniform_real_distribution(-3.0, 3.0)(engine); }
    Vec3d vector() { return {number(), number(), number()}; }
    Quat turn() { return {number(), vector()}; }
    Matrixd affine()
    {
        return Matrixd(turn()) * Matrixd::scale(vector()) * Matrixd(turn()) * Matrixd::translate(vector());
    }
};

Matrixd recomposed(const Matrixd& matrix)
{
    Vec3d translation, scale;
    Quat rotation, orientation;
    matrix.decompose(translation, rotation, scale, orientation);
    EXPECT_NEAR(rotation.length(), 1, 1e-9);
    return Matrixd(orientation.inverse()) * Matrixd::scale(scale) * Matrixd(orientation) * Matrixd(rotation) *
           Matrixd::translate(translation);
}

TEST(Matrix, AppliesTheLeftFactorFirst)
{
    EXPECT_CLOSE(Vec3d(1, 0, 0) * (Matrixd::rotate(PI_2, Z_AXIS) * Matrixd::translate(5, 0, 0)), Vec3d(5, 1, 0));
    EXPECT_CLOSE(Vec3f(1, 0, 0) * (Matrixf::translate(5, 0, 0) * Matrixf::rotate(PI_2f, Z_AXIS)), Vec3d(0, 6, 0));
}

TEST(Matrix, CanBeItsOwnOperand)
{
    const Matrixd original = RandomMatrices().affine();
    Matrixd matrix = original;
    matrix.mult(matrix, matrix);
    EXPECT_CLOSE(matrix, original * original);
    matrix.transpose(matrix);
    EXPECT_EQ(matrix(0, 3), (original * original)(3, 0));
}

TEST(Matrix, ShortcutsEqualFullProducts)
{
    RandomMatrices random;
    const Matrixd start = random.affine() * Matrixd::perspective(50, 1.5, 1, 9);
    const Vec3d move = random.vector(), size = random.vector();
    const Quat turn = random.turn();

    Matrixd matrix = start;
    matrix.preMultTranslate(move);
    matrix.preMultScale(size);
    matrix.preMultRotate(turn);
    matrix.postMultRotate(turn);
    matrix.postMultScale(size);
    matrix.postMultTranslate(move);
    const Matrixd whole = Matrixd(turn) * Matrixd::scale(size) * Matrixd::translate(move);
    EXPECT_CLOSE(matrix, whole * start * whole);
}

TEST(Matrix, InvertsAffineAndProjectiveMatrices)
{
    RandomMatrices random;
    for (int i = 0; i < 50; ++i)
    {
        const Matrixd affine = random.affine(), projective = affine * Matrixd::frustum(-1, 2, -1, 1, 1, 50);
        EXPECT_CLOSE(affine * Matrixd::inverse(affine), Matrixd(), 1e-8);
        EXPECT_CLOSE(projective * Matrixd::inverse(projective), Matrixd(), 1e-8);
    }
}

TEST(Matrix, UnprojectsToTheMillimetreOnAPlanet)
{
    const Vec3d eye(4e6, 3e6, 3.9e6), seen = eye + Vec3d(10, 20, 5);
    const Matrixd toClip = Matrixd::lookAt(eye, seen, Vec3d(0, 0, 1)) * Matrixd::perspective(40, 1, 1, 1e5);
    EXPECT_CLOSE(seen * toClip * Matrixd::inverse(toClip), seen, 1e-3);
}

TEST(Matrix, RefusesToInvertASingularMatrix)
{
    Matrixd result = Matrixd::translate(1, 2, 3);
    EXPECT_FALSE(result.invert(Matrixd::scale(1, 0, 1)));
    EXPECT_FALSE(result.invert(Matrixd::scale(1, 0, 1) * Matrixd::perspective(40, 1, 1, 9)));
    EXPECT_EQ(result, Matrixd::translate(1, 2, 3));
}

TEST(Matrix, GivesBackItsRotation)
{
    RandomMatrices random;
    for (int i = 0; i < 50; ++i)
    {
        const Matrixd rotation(random.turn());
        EXPECT_CLOSE(Matrixd(rotation.getRotate()), rotation);
    }
}

TEST(Matrix, DecomposesIntoFactorsThatMultiplyBack)
{
    RandomMatrices random;
    for (int i = 0; i < 50; ++i)
    {
        const Matrixd matrix = random.affine();
        EXPECT_CLOSE(recomposed(matrix), matrix);
    }
    for (const Vec3d& flattening : {Vec3d(1, 0, 2), Vec3d(0, 0, 2), Vec3d(0, 0, 0)})
    {
        const Matrixd matrix = Matrixd(random.turn()) * Matrixd::scale(flattening) * Matrixd(random.turn());
        EXPECT_CLOSE(recomposed(matrix), matrix);
    }
}

TEST(Matrix, DecomposesWithEachScaleOnItsOwnAxis)
{
    Vec3d translation, scale;
    Quat rotation, orientation;
    (Matrixd::scale(3, 1, 2) * Matrixd::rotate(2.5, Vec3d(1, 2, 3)))
        .decompose(translation, rotation, scale, orientation);
    EXPECT_CLOSE(scale, Vec3d(3, 1, 2));
    EXPECT_TRUE(orientation.zeroRotation());

    Matrixd::scale(-1, 2, 3).decompose(translation, rotation, scale, orientation);
    EXPECT_CLOSE(scale, Vec3d(-1, -2, -3));
}

TEST(Matrix, ProjectsItsVolumeToTheUnitCubeAndReadsItBack)
{
    const Matrixd frustum = Matrixd::frustum(1, 2, 3, 5, 2, 8), ortho = Matrixd::ortho(1, 2, 3, 5, 2, 8);
    EXPECT_CLOSE(Vec3d(1, 3, -2) * frustum, Vec3d(-1, -1, -1));
    EXPECT_CLOSE(Vec3d(8, 20, -8) * frustum, Vec3d(1, 1, 1));
    EXPECT_CLOSE(Vec3d(2, 3, -8) * ortho, Vec3d(1, -1, 1));

    Vec3d low, high;
    EXPECT_FALSE(frustum.getOrtho(low[0], high[0], low[1], high[1], low[2], high[2]));
    EXPECT_FALSE(ortho.getFrustum(low[0], high[0], low[1], high[1], low[2], high[2]));
    ASSERT_TRUE(frustum.getFrustum(low[0], high[0], low[1], high[1], low[2], high[2]));
    EXPECT_CLOSE(low, Vec3d(1, 3, 2));
    EXPECT_CLOSE(high, Vec3d(2, 5, 8));
    ASSERT_TRUE(ortho.getOrtho(high[0], low[0], high[1], low[1], high[2], low[2]));
    EXPECT_CLOSE(high, Vec3d(1, 3, 2));
    EXPECT_CLOSE(low, Vec3d(2, 5, 8));
}

TEST(Matrix, ReadsBackAPerspectiveWithNoFarPlane)
{
    Vec3d values;
    double zFar = 0;
    ASSERT_TRUE(Matrixd::perspective(50, 1.5, 2, INFINITY).getPerspective(values[0], values[1], values[2], zFar));
    EXPECT_CLOSE(values, Vec3d(50, 1.5, 2));
    EXPECT_GT(zFar, DBL_MAX);
}

TEST(Matrix, ReadsBackItsLookAt)
{
    Vec3d eye, center, up;
    Matrixd::lookAt(Vec3d(1, 2, 3), Vec3d(1, 9, 3), Vec3d(0, 1, 4)).getLookAt(eye, center, up, 2);
    EXPECT_CLOSE(eye, Vec3d(1, 2, 3));
    EXPECT_CLOSE(center, Vec3d(1, 4, 3));
    EXPECT_CLOSE(up, Vec3d(0, 0, 1));
}

TEST(Quat, TurnsOneDirectionOntoAnother)
{
    RandomMatrices random;
    for (int i = 0; i < 60; ++i)
    {
        Vec3d from = random.vector(), to = i % 3 == 0 ? random.vector() : i % 3 == 1 ? -from : from;
        Quat turn;
        turn.makeRotate(from, to);
        from.normalize();
        to.normalize();
        EXPECT_CLOSE(turn * from, to, 1e-9);
    }
}

TEST(Quat, InterpolatesEvenlyAlongTheShorterArc)
{
    Quat turn;
    turn.slerp(0.25, Quat(), -Quat(2.0, Z_AXIS));
    double angle = 0;
    Vec3d axis;
    turn.getRotate(angle, axis);
    EXPECT_CLOSE(axis * angle, Vec3d(0, 0, 0.5));
}

} // namespace matrix_test
