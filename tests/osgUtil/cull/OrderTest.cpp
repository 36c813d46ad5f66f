#include "osgUtil/cull/CullFixture.h"
#include "support/CapturedMessages.h"

#include <osg/StateSetSwitchNode>

#include <future>

namespace order_test
{

using Order = test::CullFixture;

template<class Node>
Node* inBin(Node* node, int number, const std::string& name = "RenderBin",
            osg::StateSet::RenderBinMode mode = osg::StateSet::USE_RENDERBIN_DETAILS)
{
    node->getOrCreateStateSet()->setRenderBinDetails(number, name, mode);
    return node;
}

TEST_F(Order, GroupsByStateInOrderOfFirstAppearance)
{
    osg::StateSet* first = add("a")->getOrCreateStateSet();
    add("b")->getOrCreateStateSet();
    add("c")->setStateSet(first);
    EXPECT_EQ(cull(), "acb");
    root->getChild(0)->setNodeMask(0);
    EXPECT_EQ(cull(), "bc");
}

TEST_F(Order, BinNumbersAreLocalUnlessNestingIsOff)
{
    inBin(add("d"), 2);
    osg::Geode* nested = inBin(add("c", {0, 0, -10}, 1, inBin(addNode<osg::Group>(), 1)), 100);
    inBin(add("0"), 0);
    add("b");
    inBin(add("a"), -1);
    EXPECT_EQ(cull(), "ab0cd");
    nested->getStateSet()->setNestRenderBins(false);
    EXPECT_EQ(cull(), "ab0dc");
}

TEST_F(Order, OverriddenBinDetailsCountOnlyIfProtected)
{
    auto* group = inBin(addNode<osg::Group>(), 1, "RenderBin", osg::StateSet::OVERRIDE_RENDERBIN_DETAILS);
    inBin(add("c", {0, 0, -10}, 1, group), 5, "RenderBin", osg::StateSet::PROTECTED_RENDERBIN_DETAILS);
    inBin(add("a", {0, 0, -10}, 1, group), 9);
    inBin(add("b", {0, 0, -10}, 1, group), -9);
    inBin(add("d"), 2);
    EXPECT_EQ(cull(), "abcd");
}

TEST_F(Order, ABinSortsAsItsNameSaysInEachFrame)
{
    add("m", {0, 0, -10});
    add("f", {0, 0, -15})->getOrCreateStateSet();
    add("n", {0, 0, -5});
    for (const auto& [name, order] : {std::pair("DepthSortedBin", "fmn"),
                                      {"SORT_FRONT_TO_BACK", "nmf"},
                                      {"TraversalOrderBin", "mfn"},
                                      {"RenderBin", "mnf"}})
    {
        inBin(root.get(), 1, name);
        EXPECT_EQ(cull(), order);
        EXPECT_EQ(cull(), order);
    }
}

TEST_F(Order, AnUnknownBinNameIsReportedOnce)
{
    const test::CapturedMessages messages;
    inBin(add("a"), 1, "NoSuchBin");
    EXPECT_EQ(cull() + cull(), "aa");
    EXPECT_EQ(messages.count("NoSuchBin"), 1);
}

TEST_F(Order, CamerasMakeStagesByNumberAndInheritWhatTheyDidNotSet)
{
    const auto addCamera = [&](const char* name, osg::Camera::RenderOrder order, int number) {
        auto* camera = addNode<osg::Camera>();
        camera->setRenderOrder(order, number);
        add(name, {0, 0, -10}, 1, camera);
        return camera;
    };
    addCamera("b", osg::Camera::PRE_RENDER, 1)->setClearColor({1, 0, 0, 1});
    root->addChild(addCamera("c", osg::Camera::PRE_RENDER, 1));
    addCamera("a", osg::Camera::PRE_RENDER, -1);
    addCamera("n", osg::Camera::NESTED_RENDER, 0);
    addCamera("p", osg::Camera::POST_RENDER, 0);

    for (int frame = 0; frame < 2; ++frame)
    {
        EXPECT_EQ(cull(), "n");
        std::string before;
        for (const auto& [number, inner] : stage().getPreRenderList())
        {
            before += namesIn(*inner);
            EXPECT_EQ(inner->getClearColor(), namesIn(*inner) == "b" ? osg::Vec4(1, 0, 0, 1) : view->getClearColor());
        }
        EXPECT_EQ(before, "abc");
        ASSERT_EQ(stage().getPostRenderList().size(), 1u);
        EXPECT_EQ(namesIn(*stage().getPostRenderList().front().second), "p");
    }
}

TEST_F(Order, ASwitchNodeFollowsTheMaskUnlessTheCameraHasASlot)
{
    auto* node = addNode<osg::StateSetSwitchNode>(4u);
    add("a", {0, 0, -10}, 1, node);
    const osg::StateSet *own = node->getOrCreateStateSet(), *one = node->getOrCreateSlotStateSet(1),
                        *two = node->getOrCreateSlotStateSet(2);
    const auto chosenWith = [&](unsigned int mask) {
        view->setCullMask(mask);
        cull();
        return leavesIn(stage()).at(0)->_parent->getStateSet();
    };
    EXPECT_EQ(chosenWith(0xF1), one);
    EXPECT_EQ(chosenWith(0xF3), own);
    osg::StateSetSwitchNode::setCameraSlot(*view->getCamera(), 2);
    EXPECT_EQ(chosenWith(0xF1), two);
}

TEST_F(Order, CamerasOnSeveralThreadsUseDifferentSlotsOfOneNode)
{
    auto* node = addNode<osg::StateSetSwitchNode>(4u);
    add("a", {0, 0, -10}, 1, node);
    for (unsigned slot = 0; slot < 4; ++slot) node->getOrCreateSlotStateSet(slot);
    root->getBound();

    const auto framesInSlot = [&](osgUtil::SceneView* own, unsigned slot) {
        int right = 0;
        for (int frame = 0; frame < 200; ++frame)
        {
            own->cull();
            const auto leaves = leavesIn(*own->getRenderStage());
            right += leaves.size() == 1 && leaves[0]->_parent->getStateSet() == node->getSlotStateSet(slot);
        }
        return right;
    };
    std::array<osg::ref_ptr<osgUtil::SceneView>, 4> views;
    for (unsigned slot = 0; slot < 4; ++slot)
    {
        views[slot] = new osgUtil::SceneView;
        views[slot]->setDefaults();
        views[slot]->setViewport(0, 0, 100, 100);
        views[slot]->setProjectionMatrixAsPerspective(90, 1, 1, 1000);
        views[slot]->setSceneData(root.get());
        osg::StateSetSwitchNode::setCameraSlot(*views[slot]->getCamera(), int(slot));
    }
    std::array<std::future<int>, 4> results;
    for (unsigned slot = 0; slot < 4; ++slot)
        results[slot] = std::async(std::launch::async, framesInSlot, views[slot].get(), slot);
    for (std::future<int>& result : results) EXPECT_EQ(result.get(), 200);
}

} // namespace order_test
