#include "support/Near.h"

#include <osg/LineSegment>
#include <osg/Polytope>

namespace shapes_test
{
using namespace osg;

Polytope cube()
{
    Polytope polytope;
    polytope.setToBoundingBox(BoundingBox(-1, -1, -1, 1, 1, 1));
    return polytope;
}

TEST(Plane, KeepsTrueDistancesWhenTransformed)
{
    Plane plane(Vec3d(0, 0, 1), Vec3d(1, 0, 1), Vec3d(0, 1, 1));
    plane.transform(Matrix::scale(2, 2, 4) * Matrix::translate(0, 0, 1));
    EXPECT_DOUBLE_EQ(plane.distance(Vec3d(7, 7, 8)), 3);
}

TEST(Polytope, LeavesOnlyTheCuttingPlanesInItsResultMask)
{
    Polytope polytope = cube();
    EXPECT_TRUE(polytope.contains(BoundingSphere(Vec3(1, 0, 0), 0.5f)));
    EXPECT_EQ(polytope.getResultMask(), 2u);

    polytope.pushCurrentMask();
    Polytope moved;
    moved.setAndTransformProvidingInverse(polytope, Matrix::translate(-5, 0, 0));
    ASSERT_EQ(moved.getPlaneList().size(), 1u);
    EXPECT_TRUE(moved.contains(Vec3(5.5f, 9, 9)));
    EXPECT_FALSE(moved.contains(Vec3(6.5f, 0, 0)));
}

TEST(Polytope, ClipsTrianglesExactly)
{
    EXPECT_TRUE(cube().contains(Vec3(-9, -9, 0), Vec3(9, -9, 0), Vec3(0, 9, 0)));
    // No one plane has all three corners outside it.
    EXPECT_FALSE(cube().contains(Vec3(0, 3, 0), Vec3(3, 0, 0), Vec3(3, 3, 0)));
}

TEST(LineSegment, GivesTheRatiosAtWhichItMeetsShapes)
{
    const ref_ptr<LineSegment> segment = new LineSegment(Vec3d(10, 0, 0), Vec3d(0, 0, 0));
    Vec3d ratios;
    ASSERT_TRUE(segment->intersectAndComputeRatios(BoundingBox(-5, -1, -1, 7, 1, 1), ratios[0], ratios[1]));
    ASSERT_TRUE(segment->intersect(Vec3d(2, -1, -1), Vec3d(2, 1, -1), Vec3d(2, 0, 1), ratios[2]));
    EXPECT_CLOSE(ratios, Vec3d(0.3, 1, 0.8));

    ASSERT_TRUE(segment->intersectAndComputeRatios(BoundingSphere(Vec3(2, 3, 0), 5), ratios[0], ratios[1]));
    EXPECT_CLOSE(ratios, Vec3d(0.4, 1.2, 0.8));
}

TEST(LineSegment, MissesWhatIsBesideOrBeyondIt)
{
    const ref_ptr<LineSegment> segment = new LineSegment(Vec3d(0, 0, 0), Vec3d(10, 0, 0));
    double ratio = 0;
    EXPECT_FALSE(segment->intersect(BoundingBox(2, 1, -1, 3, 2, 1)));
    EXPECT_FALSE(segment->intersect(BoundingSphere(Vec3(14, 0, 0), 2)));
    EXPECT_FALSE(segment->intersect(Vec3d(2, 1, -1), Vec3d(2, 3, -1), Vec3d(2, 2, 1), ratio));
    EXPECT_FALSE(segment->intersect(Vec3d(1, -1, 0), Vec3d(3, -1, 0), Vec3d(2, 1, 0), ratio));
}

TEST(NumbersInText, AreReadWithSignsExponentsAndHexadecimal)
{
    EXPECT_EQ(asciiToDouble("-1.5e2 m"), -150);
    EXPECT_EQ(asciiToDouble("+.5"), 0.5);
    EXPECT_EQ(asciiToDouble("0x1F"), 31);
    EXPECT_EQ(asciiToDouble("none"), 0);
    EXPECT_EQ(findAsciiToDouble("OpenGL ES 3.2 Mesa"), 3.2);
}

TEST(NumbersInText, SurviveAStream)
{
    std::stringstream text;
    text << Quat(1, 2, 3, 4) << '\n' << Plane(0, -1, 0, 5) << '\n' << Vec4ub(1, 2, 3, 255);
    Quat quat;
    Plane plane;
    Vec4ub bytes;
    text >> quat >> plane >> bytes;
    EXPECT_EQ(quat, Quat(1, 2, 3, 4));
    EXPECT_EQ(plane, Plane(0, -1, 0, 5));
    EXPECT_EQ(bytes, Vec4ub(1, 2, 3, 255));
}

} // namespace shapes_test
