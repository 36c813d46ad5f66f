#include "Yard.h"

#include "support/CapturedMessages.h"

#include <random>

namespace shadowtest
{
namespace
{
bool holds(const ConvexPolyhedron& solid, const osg::Vec3d& point)
{
    osg::Polytope planes;
    solid.getPolytope(planes);
    return !solid._faces.empty() && planes.contains(point);
}

ConvexPolyhedron unitCube() { return {osg::Matrix(), osg::Matrix()}; }

TEST(ShadowPolyhedronTest, RandomCutsAndSweepsKeepItClosedAndHoldTheRightPoints)
{
    std::mt19937 random(7);
    std::uniform_real_distribution<double> number(-1, 1);
    const auto point = [&] { return osg::Vec3d{number(random), number(random), number(random)}; };
    for (int round = 0; round < 50; ++round)
    {
        ConvexPolyhedron solid = unitCube();
        osg::Polytope cuts;
        for (int i = 0; i < 4; ++i)
        {
            osg::Vec3d normal = point();
            normal.normalize();
            cuts.add(osg::Plane(normal, 0.5 + 0.4 * number(random)));
        }
        solid.cut(cuts);
        ASSERT_TRUE(solid.checkCoherency(true));
        ConvexPolyhedron swept = solid;
        const osg::Vec3d offset = point() * 3;
        swept.extrude(offset);
        ASSERT_TRUE(swept.checkCoherency(true));
        for (ConvexPolyhedron::Face& face : swept._faces) EXPECT_EQ(ConvexPolyhedron::isFacePolygonConvex(face), 1);
        for (int i = 0; i < 20; ++i)
        {
            const osg::Vec3d probe = point();
            ASSERT_EQ(holds(solid, probe), cuts.contains(probe));
            EXPECT_TRUE(!holds(solid, probe) || holds(swept, probe + offset * (i / 19.0)));
        }
    }
}

TEST(ShadowPolyhedronTest, ACutThroughCornersOrAlongAFaceLeavesNoSlivers)
{
    ConvexPolyhedron solid = unitCube();
    solid.cut(osg::Plane(1, 0, 0, 1));
    EXPECT_EQ(solid._faces.size(), 6u);
    solid.cut(osg::Plane(1, 1, 0, 0), "diagonal");
    EXPECT_EQ(solid._faces.size(), 5u);
    EXPECT_TRUE(solid.checkCoherency(true));
    solid.cut(osg::Plane(1, 0, 0, -1));
    EXPECT_TRUE(solid._faces.empty());
}

TEST(ShadowPolyhedronTest, ASweepAlongAnAxisMergesBackToSixFaces)
{
    ConvexPolyhedron solid = unitCube();
    solid.extrude({0, 0, 2});
    solid.mergeCoplanarFaces();
    solid.translate({1, 0, 0});
    EXPECT_EQ(solid._faces.size(), 6u);
    EXPECT_TRUE(solid.checkCoherency(true));
    EXPECT_EQ(solid.computeBoundingBox(), osg::BoundingBox(0, -1, -1, 2, 1, 3));
}

TEST(ShadowPolyhedronTest, AProjectionDropsWhatIsBehindTheEye)
{
    const osg::BoundingBox seen = unitCube().computeBoundingBox(osg::Matrix::frustum(-1, 1, -1, 1, 0.5, 1));
    EXPECT_NEAR(seen.zMin(), -1, 1e-6);
    EXPECT_NEAR(seen.xMax(), 1, 1e-6);
}

TEST(ShadowPolyhedronTest, AnOpenSolidIsReported)
{
    const test::CapturedMessages messages;
    ConvexPolyhedron solid;
    solid.setToUnitFrustum(true, false);
    EXPECT_FALSE(solid.checkCoherency(false, "frustum"));
    EXPECT_TRUE(messages.contains("frustum: an edge"));
}

TEST(ShadowPolyhedronTest, TheWarpGivesNearGroundMoreTexelsAndLosesNoCaster)
{
    const osg::ref_ptr<osg::Camera> eye = new osg::Camera, light = new osg::Camera;
    eye->setViewMatrixAsLookAt({0, 0, 2}, {0, 20, 0}, {0, 0, 1});
    eye->setProjectionMatrixAsPerspective(40, 1, 1, 200);
    light->setViewMatrixAsLookAt({30, 100, 100}, {0, 100, 0}, {1, 0, 0});
    light->setProjectionMatrixAsOrtho(-200, 200, -200, 200, 1, 300);
    const osg::Matrix toClip = eye->getViewMatrix() * eye->getProjectionMatrix();
    ConvexPolyhedron ground;
    ground.setToBoundingBox({-100, -100, -1, 100, 200, 1});
    ground.cut(ConvexPolyhedron(osg::Matrix::inverse(toClip), toClip));

    LightSpacePerspectiveShadowMapAlgorithm()(&ground, eye.get(), light.get());
    const osg::Matrix toMap = light->getViewMatrix() * light->getProjectionMatrix();
    const auto stepAt = [&](double y) { return (osg::Vec3d(1, y, 0) * toMap - osg::Vec3d(0, y, 0) * toMap).length(); };
    EXPECT_GT(stepAt(10), 4 * stepAt(190));
    ConvexPolyhedron::Vertices corners;
    ground.getPoints(corners);
    for (const osg::Vec3d& corner : corners)
        for (const double height : {0.0, 0.7})
            EXPECT_TRUE(holds(unitCube(), (corner + osg::Vec3d(30, 0, 100) * height) * toMap));
}
} // namespace
} // namespace shadowtest
