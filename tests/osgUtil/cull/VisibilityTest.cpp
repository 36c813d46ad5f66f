#include "osgUtil/cull/CullFixture.h"

#include <osg/Billboard>
#include <osg/LOD>
#include <osg/OccluderNode>

#include <random>

namespace visibility_test
{

using Visibility = test::CullFixture;

TEST_F(Visibility, DropsWhatIsBesideOrBehindButNotWhatIsBeyondFar)
{
    add("a");
    add("b", {30, 0, -10});
    add("c", {0, 0, 10});
    add("d", {10.5f, 0, -10});
    add("e", {0, 0, -5000}, 500);
    EXPECT_EQ(cull(), "ade");
}

TEST_F(Visibility, DropsSmallNodesButNeverSmallDrawables)
{
    // A radius r at depth 100 has the size r * sqrt(2 * 4 * 50^2) / 100, which for a square is its side.
    add("a", {0, 0, -100}, 0.95f);
    add("b", {0, 0, -100}, 1.05f)->addChild(add("c", {0, 0, -100}, 0.01f)->getChild(0));
    EXPECT_EQ(cull(), "bc");
}

TEST_F(Visibility, KeepsNodesWithCullingSwitchedOff)
{
    add("a", {30, 0, -10})->getChild(0)->setCullingActive(false);
    add("b", {30, 0, -10});
    EXPECT_EQ(cull(), "a");
}

TEST_F(Visibility, AgreesWithAPolytopeUnderRandomTransforms)
{
    std::mt19937 random(7);
    const auto real = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    view->setSmallFeatureCullingPixelSize(0);
    view->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);

    std::string expected;
    for (int i = 0; i < 300; ++i)
    {
        const osg::Matrix matrix = osg::Matrix::scale(real(0.2, 3), real(0.2, 3), 1) *
                                   osg::Matrix::rotate(real(0, 6), 1, real(-1, 1), 1) *
                                   osg::Matrix::translate(real(-25, 25), real(-25, 25), real(-25, -5));
        const std::string name = std::to_string(i) + ' ';
        add(name, {0, 0, 0}, 1, addNode<osg::MatrixTransform>(matrix));

        osg::Polytope frustum;
        frustum.setToUnitFrustum(false, false);
        frustum.transformProvidingInverse(matrix * osg::Matrix::perspective(90, 1, 1, 1000));
        if (frustum.contains(osg::BoundingBox(-1, -1, 0, 1, 1, 0))) expected += name;
    }
    EXPECT_EQ(cull(), expected);

    // The same through local culling sets, which a callback brings into being.
    for (unsigned int i = 0; i < root->getNumChildren(); ++i)
        onCull(root->getChild(i), [](osgUtil::CullVisitor& visitor) { visitor.getCurrentCullingSet(); });
    EXPECT_EQ(cull(), expected);
}

TEST_F(Visibility, HonoursAPlaneAddedToTheProjectionsFrustum)
{
    add("a", {-3, 0, -10}, 1, addNode<osg::MatrixTransform>());
    add("b", {3, 0, -10}, 1, addNode<osg::MatrixTransform>());
    onCull(root.get(), [](osgUtil::CullVisitor& visitor) {
        visitor.getProjectionCullingStack().back().getFrustum().add(osg::Plane(1, 0, 0, 0));
    });
    EXPECT_EQ(cull(), "b");
}

TEST_F(Visibility, ChoosesDetailByScaledDistance)
{
    auto* lod = addNode<osg::LOD>();
    add("a", {0, 0, -10}, 1, lod);
    add("b", {0, 0, -10}, 1, lod);
    lod->setRange(0, 0, 15);
    lod->setRange(1, 15, 100);
    EXPECT_EQ(cull(), "a");
    view->setLODScale(2);
    EXPECT_EQ(cull(), "b");
}

TEST_F(Visibility, SortsABillboardByItsPosition)
{
    addNode<osg::Billboard>()->addDrawable(test::makeQuad(1, {0, 0, 2}).get(), {1, 0, -10});
    cull();
    ASSERT_EQ(leavesIn(stage()).size(), 1u);
    EXPECT_FLOAT_EQ(leavesIn(stage())[0]->_depth, 10);
}

osg::ConvexPlanarPolygon square(float halfSize)
{
    osg::ConvexPlanarPolygon polygon;
    for (const osg::Vec2 corner : {osg::Vec2(-1, -1), osg::Vec2(1, -1), osg::Vec2(1, 1), osg::Vec2(-1, 1)})
        polygon.add(osg::Vec3(corner * halfSize, -10));
    return polygon;
}

TEST_F(Visibility, AnOccluderHidesAllButItsChildrenAndWhatItsHolesShow)
{
    auto* wall = addNode<osg::OccluderNode>();
    wall->setOccluder(new osg::ConvexPlanarOccluder);
    wall->getOccluder()->setOccluder(square(6));
    auto* inner = new osg::MatrixTransform;
    wall->addChild(inner);
    add("c", {0, 0, -30}, 1, inner);
    add("h", {0, 0, -30});
    add("t", {0, 0, 0}, 1, addNode<osg::MatrixTransform>(osg::Matrix::translate(10, 0, -30)));
    add("f", {0, 0, -5});
    add("s", {18, 0, -30});
    EXPECT_EQ(cull(), "cfs");

    wall->getOccluder()->addHole(square(1));
    EXPECT_EQ(cull(), "chfs");
}

} // namespace visibility_test
