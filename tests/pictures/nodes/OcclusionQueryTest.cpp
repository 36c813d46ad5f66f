#include "support/Canvas.h"

#include <osg/MatrixTransform>
#include <osg/OcclusionQueryNode>

namespace occlusion_pictures
{
using namespace osg;

/// A red square of 16 by 16 pixels under a query, and a wall that can be moved in front of it.
class OcclusionQueryTest : public test::CanvasTest
{
protected:
    OcclusionQueryTest()
    {
        query->addChild(test::makeQuad(Vec4(1, 0, 0, 1), 1));
        query->setVisibilityThreshold(10);
        query->setQueryFrameCount(3);
        wall->addChild(test::makeQuad(Vec4(0, 1, 0, 1), 2, Vec3(0, 0, 1)));
        root->addChild(query);
        root->addChild(wall);
        root->getOrCreateStateSet()->setMode(GL_LIGHTING, StateAttribute::OFF);
    }

    void drawFrames(int count)
    {
        for (int i = 0; i < count; ++i) canvas.draw(root.get());
    }

    ref_ptr<Group> root = new Group;
    ref_ptr<OcclusionQueryNode> query = new OcclusionQueryNode;
    ref_ptr<MatrixTransform> wall = new MatrixTransform;
};
TEST_ON_ALL_PROFILES(OcclusionQueryTest);

TEST_P(OcclusionQueryTest, ChildrenAreLeftOutOnlyWhileTheyAreHidden)
{
    drawFrames(1);
    EXPECT_TRUE(query->getPassed());
    drawFrames(2);
    EXPECT_FALSE(query->getPassed());

    wall->setMatrix(Matrix::translate(20, 0, 0));
    drawFrames(1);
    EXPECT_PIXEL(canvas, 32, 32, test::background);
    drawFrames(2);
    EXPECT_PIXEL(canvas, 32, 32, Vec3(1, 0, 0));
    const unsigned expected = GetParam() == test::Profile::Es3 ? INT_MAX : 256;
    EXPECT_EQ(query->getQueryGeometry()->getNumPixels(&canvas.camera()), expected);
}

TEST_P(OcclusionQueryTest, ABoxAroundTheEyeAlwaysPasses)
{
    query->addChild(test::makeQuad(Vec4(1, 0, 0, 1), 1, Vec3(0, 0, 20)));
    drawFrames(4);
    EXPECT_TRUE(query->getPassed());
}

TEST_P(OcclusionQueryTest, AnOldCountIsNotTrusted)
{
    drawFrames(3);
    query->setNodeMask(0);
    drawFrames(3);
    query->setNodeMask(~0u);
    wall->setNodeMask(0);
    for (int frame = 0; frame < 3; ++frame)
    {
        drawFrames(1);
        EXPECT_PIXEL(canvas, 32, 32, Vec3(1, 0, 0));
    }
}
} // namespace occlusion_pictures
