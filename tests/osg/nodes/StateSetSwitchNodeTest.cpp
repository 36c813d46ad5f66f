#include "Graphs.h"

#include <osg/StateSetSwitchNode>

namespace switch_node_test
{
using namespace osg;
using namespace graphs;

TEST(StateSetSwitchNode, ChoosesByShiftedMaskOrByCameraSlot)
{
    const ref_ptr<StateSetSwitchNode> node = new StateSetSwitchNode(3);
    EXPECT_EQ(node->getNumSlots(), 4u);
    const StateSet *own = node->getOrCreateStateSet(), *one = node->getOrCreateSlotStateSet(1),
                   *two = node->getOrCreateSlotStateSet(2);

    EXPECT_EQ(node->selectStateSet(0xF1), one);
    EXPECT_EQ(node->selectStateSet(0xF3), own);
    EXPECT_EQ(node->selectStateSet(0xF1, 2), two);
    node->setMaskShift(4);
    EXPECT_EQ(node->selectStateSet(0x21), two);
}

TEST(StateSetSwitchNode, RefusesWhatIsBeyondItsTable)
{
    const test::CapturedMessages messages;
    const auto node = make<StateSetSwitchNode>("terrain");
    const ref_ptr<StateSet> stateset = new StateSet;
    EXPECT_FALSE(node->setSlotStateSet(1, stateset));
    EXPECT_TRUE(messages.contains("\"terrain\" has no slot 1"));
    EXPECT_FALSE(node->setMaskShift(32));
    EXPECT_FALSE(node->setNumSlots(~0u));
    EXPECT_EQ(messages.size(), 3u);

    node->setSlotStateSet(0, stateset);
    for (int frame = 0; frame < 2; ++frame) EXPECT_EQ(node->selectStateSet(0, 8), nullptr);
    EXPECT_LE(messages.count("no slot 8"), 1);
}

TEST(StateSetSwitchNode, AsksForTraversalsWhileASlotHasCallbacks)
{
    const auto root = make<Group>();
    auto node = make<StateSetSwitchNode>();
    root->addChild(node);
    node->setNumSlots(4);
    const ref_ptr<StateSet> stateset = node->getOrCreateSlotStateSet(3);
    stateset->setEventCallback(new StateSet::Callback);
    EXPECT_EQ(root->getNumChildrenRequiringEventTraversal(), 1u);

    node->setNumSlots(2);
    EXPECT_EQ(root->getNumChildrenRequiringEventTraversal(), 0u);

    node->setSlotStateSet(0, stateset);
    root->removeChild(node);
    node = nullptr;
    EXPECT_EQ(stateset->getNumParents(), 0u);
}

TEST(StateSetSwitchNode, CopiesSlotsAndKeepsThemShared)
{
    const ref_ptr<StateSetSwitchNode> node = new StateSetSwitchNode(4);
    node->setSlotStateSet(2, node->getOrCreateSlotStateSet(1));

    const ref_ptr<StateSetSwitchNode> shallow = clone(node.get()),
                                      deep = clone(node.get(), CopyOp::DEEP_COPY_STATESETS);
    EXPECT_EQ(shallow->getSlotStateSet(1), node->getSlotStateSet(1));
    ASSERT_NE(deep->getSlotStateSet(1), nullptr);
    EXPECT_NE(deep->getSlotStateSet(1), node->getSlotStateSet(1));
    EXPECT_EQ(deep->getSlotStateSet(2), deep->getSlotStateSet(1));
}

TEST(StateSetSwitchNode, IsAnOrdinaryParent)
{
    const auto node = make<StateSetSwitchNode>("switch ");
    const auto child = make("child");
    node->addChild(child);
    EXPECT_EQ(child->getParentalNodePaths(), (NodePathList{{node.get(), child.get()}}));
    EXPECT_EQ(ActiveNames().of(*node), "switch child");
}

} // namespace switch_node_test
