#include "osgUtil/cull/CullFixture.h"

#include <osg/Projection>

namespace depth_range_test
{

using DepthRange = test::CullFixture;

void expectPlanes(const osg::Matrix& projection, double nearest, double farthest)
{
    EXPECT_NEAR((osg::Vec3d(0, 0, -nearest) * projection).z(), -1, 1e-5);
    EXPECT_NEAR((osg::Vec3d(0, 0, -farthest) * projection).z(), 1, 1e-5);
}

TEST_F(DepthRange, IsWrittenBackWithAMargin)
{
    add("a", {0, 0, -4});
    add("b", {0, 0, -6});
    cull();
    expectPlanes(view->getProjectionMatrix(), 3.92, 6.12);
    expectPlanes(*leavesIn(stage())[0]->_projection, 3.92, 6.12);
}

TEST_F(DepthRange, IsUnchangedWhenNothingIsSeen)
{
    cull();
    expectPlanes(view->getProjectionMatrix(), 1, 1000);
}

TEST_F(DepthRange, KeepsTheRatioAndWidensAnOrthographicRangeByAUnit)
{
    osg::Matrix projection = osg::Matrix::frustum(-1, 2, -1, 1, 1, 10);
    double nearest = -5, farthest = 100;
    ASSERT_TRUE(osg::clampProjectionMatrix(projection, nearest, farthest, 0.0005));
    expectPlanes(projection, 0.05, 102);

    projection = osg::Matrix::ortho(-1, 1, -1, 1, 1, 10);
    nearest = 4, farthest = 6;
    ASSERT_TRUE(osg::clampProjectionMatrix(projection, nearest, farthest, 0.0005));
    expectPlanes(projection, 3, 7);
}

TEST_F(DepthRange, OfAProjectionNodeIsItsOwn)
{
    add("a", {0, 0, -10});
    add("b", {0, 0, -50}, 5, addNode<osg::Projection>(osg::Matrix::perspective(60, 1, 1, 10)));
    ASSERT_EQ(cull(), "ab");
    expectPlanes(*leavesIn(stage())[0]->_projection, 9.8, 10.2);
    expectPlanes(*leavesIn(stage())[1]->_projection, 49, 51);
}

TEST_F(DepthRange, OfPrimitivesEndsWhereTheyLeaveTheView)
{
    // A floor 2 below the eye, from 10 behind to 10 ahead, enters the view at depth 2.
    add("a", {0, 0, 0}, 10,
        addNode<osg::MatrixTransform>(osg::Matrix::rotate(osg::PI_2, osg::X_AXIS) * osg::Matrix::translate(0, -2, 0)));
    view->setComputeNearFarMode(osg::CullSettings::COMPUTE_NEAR_FAR_USING_PRIMITIVES);
    cull();
    expectPlanes(view->getProjectionMatrix(), 1.96, 10.2);
}

TEST_F(DepthRange, OfPrimitivesReachesBehindAnOrthographicEye)
{
    // A ramp along x, from 3 behind the eye to 3 ahead, of which the view shows two thirds.
    add("a", {0, 0, 0}, 3 * std::sqrt(2.0f),
        addNode<osg::MatrixTransform>(osg::Matrix::rotate(osg::PI_4, osg::Y_AXIS)));
    view->setComputeNearFarMode(osg::CullSettings::COMPUTE_NEAR_FAR_USING_PRIMITIVES);
    view->setProjectionMatrixAsOrtho(-2, 2, -2, 2, 1, 100);
    view->cull();
    expectPlanes(view->getProjectionMatrix(), -3, 3);
}

TEST_F(DepthRange, OfABentQuadIsThatOfItsTriangles)
{
    // Only the first triangle, which is flat, is in view.
    const osg::Vec3 corners[] = {{-30, 60, -10}, {-30, -30, -10}, {60, -30, -10}, {60, 60, -20}};
    osg::Geometry& quad = *add("a")->getChild(0)->asGeometry();
    quad.setVertexArray(new osg::Vec3Array(4, corners));
    quad.setPrimitiveSet(0, new osg::DrawArrays(GL_QUADS, 0, 4));
    view->setComputeNearFarMode(osg::CullSettings::COMPUTE_NEAR_FAR_USING_PRIMITIVES);
    cull();
    expectPlanes(view->getProjectionMatrix(), 9.8, 10.2);
}
} // namespace depth_range_test
