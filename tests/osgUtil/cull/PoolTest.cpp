#include "osgUtil/cull/CullFixture.h"

namespace pool_test
{

using Pools = test::CullFixture;

TEST_F(Pools, ASteadyFrameUsesTheSameLeavesAndMatrices)
{
    for (int x = -20; x <= 20; ++x)
        add("a", {0, 0, 0}, 1, addNode<osg::MatrixTransform>(osg::Matrix::translate(x, 0, -10)));
    const auto objects = [&] {
        cull();
        std::vector<const void*> found;
        for (const osgUtil::RenderLeaf* leaf : leavesIn(stage()))
            found.insert(found.end(), {leaf, leaf->_modelview.get(), leaf->_projection.get()});
        return found;
    };
    const std::vector<const void*> first = objects();
    EXPECT_GT(first.size(), 60u);
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(objects(), first);
}

TEST_F(Pools, WhatAnApplicationHoldsIsNotOverwritten)
{
    auto* transform = addNode<osg::MatrixTransform>(osg::Matrix::translate(1, 0, 0));
    add("a", {0, 0, -10}, 1, transform);
    cull();
    const osg::ref_ptr<osg::RefMatrix> held = leavesIn(stage())[0]->_modelview;
    for (int x = 2; x < 6; ++x)
    {
        transform->setMatrix(osg::Matrix::translate(x, 0, 0));
        cull();
        EXPECT_EQ(leavesIn(stage())[0]->_modelview->getTrans().x(), x);
        EXPECT_EQ(held->getTrans().x(), 1);
    }

    const osg::ref_ptr<osgUtil::RenderLeaf> leaf = leavesIn(stage())[0];
    view = nullptr;
    EXPECT_EQ(leaf->referenceCount(), 1);
    EXPECT_EQ(leaf->_modelview->getTrans().x(), 5);
}

TEST_F(Pools, LeavesOfPoolsOfSeveralMegabytesAreDistinctAndOutliveTheView)
{
    constexpr int count = 30000;
    const osg::ref_ptr<osg::Node> square = test::makeQuad(1, {0, 0, -10});
    const auto placeOf = [](int i) { return osg::Vec3d(i / double(count), 0, 0); };
    for (int i = 0; i < count; ++i) addNode<osg::MatrixTransform>(osg::Matrix::translate(placeOf(i)))->addChild(square);
    cull();
    const std::vector<osgUtil::RenderLeaf*> leaves = leavesIn(stage());
    const std::vector<osg::ref_ptr<osgUtil::RenderLeaf>> held(leaves.begin(), leaves.end());
    view = nullptr;
    ASSERT_EQ(held.size(), std::size_t(count));
    for (int i = 0; i < count; ++i) ASSERT_EQ(held[i]->_modelview->getTrans(), placeOf(i));
}

TEST_F(Pools, RemovedObjectsAreFreedByTheNextCull)
{
    add("a");
    osg::Geode* geode = add("b");
    const osg::observer_ptr<osg::StateSet> stateset = geode->getOrCreateStateSet();
    const osg::observer_ptr<osg::Node> drawable = geode->getChild(0);
    cull();
    root->removeChild(geode);
    EXPECT_EQ(cull(), "a");
    EXPECT_FALSE(stateset.valid());
    EXPECT_FALSE(drawable.valid());
}

TEST_F(Pools, DynamicLeavesAreCountedAsVarianceChanges)
{
    add("a")->getChild(0)->setDataVariance(osg::Object::DYNAMIC);
    osg::StateSet* stateset = add("b")->getOrCreateStateSet();
    cull();
    EXPECT_EQ(view->getDynamicObjectCount(), 1u);
    stateset->setDataVariance(osg::Object::DYNAMIC);
    cull();
    EXPECT_EQ(view->getDynamicObjectCount(), 2u);
}

TEST_F(Pools, AStateGraphFindsItsChildrenThroughPruningAndDirectEdits)
{
    const osg::ref_ptr<osgUtil::StateGraph> graph = new osgUtil::StateGraph;
    std::vector<osg::ref_ptr<osg::StateSet>> statesets(100);
    for (auto& stateset : statesets) stateset = new osg::StateSet;
    for (const std::size_t step : {1, 2, 7, 3, 1, 50})
    {
        graph->clean();
        for (std::size_t i = 0; i < statesets.size(); i += step)
        {
            const osgUtil::StateGraph* child = graph->find_or_insert(statesets[i].get());
            EXPECT_EQ(child, graph->_children.at(statesets[i].get()).get());
        }
        graph->prune();
        EXPECT_EQ(graph->_children.size(), (statesets.size() + step - 1) / step);
    }
    graph->_children.clear();
    graph->find_or_insert(statesets[0].get());
    EXPECT_EQ(graph->_children.size(), 1u);
}

TEST_F(Pools, ASubclassSeesEveryNode)
{
    struct Counter : osgUtil::CullVisitor
    {
        using CullVisitor::apply;
        void apply(osg::Geometry& geometry) override
        {
            pathLength = getNodePath().size();
            CullVisitor::apply(static_cast<osg::Drawable&>(geometry));
        }
        std::size_t pathLength = 0;
    };
    auto* counter = new Counter;
    view->setCullVisitor(counter);
    add("a", {0, 0, -10}, 1, addNode<osg::MatrixTransform>());
    EXPECT_EQ(cull(), "a");
    EXPECT_EQ(counter->pathLength, 4u);
}

} // namespace pool_test
