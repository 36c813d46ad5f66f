#include "support/Quad.h"

#include <osg/MatrixTransform>
#include <osg/StateSetSwitchNode>
#include <osg/Stencil>
#include <osgUtil/DisplayRequirementsVisitor>
#include <osgUtil/PrintVisitor>
#include <osgUtil/Statistics>
#include <osgUtil/TransformCallback>
#include <osgUtil/UpdateVisitor>

#include <gtest/gtest.h>

#include <sstream>

namespace visitors_test
{

osg::ref_ptr<osg::Group> makeQuadUsedTwice()
{
    osg::ref_ptr<osg::Group> group = new osg::Group;
    group->addChild(test::makeQuad().get());
    group->addChild(group->getChild(0));
    return group;
}

TEST(UpdateVisitor, RunsTheCallbacksOfEverySlotAndEntersSwitchedOffChildren)
{
    struct Counter : osg::StateSet::Callback
    {
        void operator()(osg::StateSet*, osg::NodeVisitor*) override { ++calls; }
        int calls = 0;
    };
    const osg::ref_ptr<Counter> counter = new Counter;
    auto* node = new osg::StateSetSwitchNode(2);
    node->getOrCreateStateSet()->setUpdateCallback(counter);
    node->getOrCreateSlotStateSet(1)->setUpdateCallback(counter);
    const osg::ref_ptr<osg::Switch> root = new osg::Switch;
    root->addChild(node, false);

    osgUtil::UpdateVisitor visitor;
    root->accept(visitor);
    EXPECT_EQ(counter->calls, 2);
}

TEST(TransformCallback, TurnsAboutThePivotOnceInEachFrame)
{
    const osg::ref_ptr<osg::MatrixTransform> transform = new osg::MatrixTransform;
    transform->setUpdateCallback(new osgUtil::TransformCallback({1, 0, 0}, osg::Z_AXIS, osg::PI_2));
    auto* stamp = new osg::FrameStamp;
    osgUtil::UpdateVisitor visitor;
    visitor.setFrameStamp(stamp);
    for (const unsigned int frame : {0, 1, 1, 2})
    {
        stamp->setSimulationTime(frame);
        visitor.setTraversalNumber(frame);
        transform->accept(visitor);
    }
    EXPECT_NEAR((transform->getMatrix().getTrans() - osg::Vec3d(2, 0, 0)).length(), 0, 1e-5);
}

TEST(StatsVisitor, CountsObjectsAndTheirInstances)
{
    osgUtil::StatsVisitor visitor;
    makeQuadUsedTwice()->accept(visitor);
    EXPECT_EQ(visitor._drawableSet.size(), 1u);
    EXPECT_EQ(visitor._numInstancedDrawable, 2u);
    unsigned int triangles = 0;
    for (const auto& [mode, count] : visitor._instancedStats.getPrimitiveCountMap()) triangles += count;
    EXPECT_EQ(triangles, 4u);
}

TEST(PrintVisitor, IndentsByDepth)
{
    std::ostringstream text;
    osgUtil::PrintVisitor visitor(text);
    makeQuadUsedTwice()->accept(visitor);
    EXPECT_EQ(text.str(), "osg::Group\n  osg::Geometry\n  osg::Geometry\n");
}

TEST(DisplayRequirementsVisitor, AsksForAStencilBuffer)
{
    const osg::ref_ptr<osg::Group> scene = makeQuadUsedTwice();
    scene->getChild(0)->getOrCreateStateSet()->setAttributeAndModes(new osg::Stencil);
    osgUtil::DisplayRequirementsVisitor visitor;
    scene->accept(visitor);
    EXPECT_EQ(visitor.getDisplaySettings()->getMinimumNumStencilBits(), 1u);
    EXPECT_EQ(visitor.getDisplaySettings()->getMinimumNumAlphaBits(), 0u);
}

} // namespace visitors_test
