#include "Graphs.h"

#include <osg/ClipNode>
#include <osg/ComputeBoundsVisitor>
#include <osg/Geode>
#include <osg/LightSource>
#include <osg/ObserverNodePath>
#include <osg/OccluderNode>
#include <random>

namespace group_test
{
using namespace osg;
using namespace graphs;

TEST(Group, KeepsParentListsThroughEdits)
{
    const auto group = make<Group>();
    const auto a = make("a"), b = make("b"), c = make("c");
    group->addChild(a);
    group->addChild(a);
    group->insertChild(1, b);
    EXPECT_EQ(ActiveNames().of(*group), "aba");
    EXPECT_EQ(a->getNumParents(), 2u);

    EXPECT_TRUE(group->replaceChild(a, c));
    EXPECT_TRUE(group->removeChildren(1, ~0u));
    EXPECT_EQ(ActiveNames().of(*group), "c");
    EXPECT_EQ(a->getNumParents() + b->getNumParents(), 0u);
    EXPECT_FALSE(group->removeChild(a));
    EXPECT_FALSE(group->addChild(nullptr));
}

TEST(Group, RefusesToBecomeItsOwnAncestor)
{
    const auto top = make<Group>("top"), middle = make<Group>(), other = make<Group>(), bottom = make<Group>();
    other->addChild(middle);
    top->addChild(middle);
    middle->addChild(bottom);

    const test::CapturedMessages messages;
    EXPECT_FALSE(top->addChild(top));
    EXPECT_FALSE(bottom->addChild(top));
    EXPECT_FALSE(middle->setChild(0, top.get()));
    EXPECT_EQ(messages.count("Cannot add osg::Group \"top\""), 3);
    EXPECT_TRUE(top->addChild(other));
}

TEST(Group, CanReplaceAChildByItsOwnChild)
{
    const auto root = make<Group>();
    root->addChild(new Group);
    Group* wrapper = root->getChild(0)->asGroup();
    wrapper->addChild(make("kept"));
    root->setChild(0, wrapper->getChild(0));
    EXPECT_EQ(ActiveNames().of(*root), "kept");
}

TEST(Group, CountsWhatItsChildrenNeedThroughAnyEdits)
{
    std::mt19937 random(3);
    std::vector<ref_ptr<Group>> groups(8);
    for (ref_ptr<Group>& group : groups) group = new Group;
    const ref_ptr<StateSet> shared = new StateSet;

    for (int step = 0; step < 500; ++step)
    {
        const std::size_t index = random() % 7;
        Group& edited = *groups[index];
        const bool on = random() % 3 == 0;
        switch (random() % 6)
        {
        case 0: edited.addChild(groups[index + 1 + random() % (7 - index)]); break;
        case 1: edited.removeChild(random() % 2, 2); break;
        case 2: edited.setUpdateCallback(on ? new NodeCallback : nullptr); break;
        case 3: edited.setStateSet(on ? shared.get() : nullptr); break;
        case 4: shared->setUpdateCallback(on ? new StateSet::Callback : nullptr); break;
        default: edited.setCullingActive(!on);
        }

        for (const ref_ptr<Group>& group : groups)
        {
            unsigned int updated = group->getStateSet() && shared->getUpdateCallback(), unculled = 0;
            for (unsigned int i = 0; i < group->getNumChildren(); ++i)
            {
                const Node& child = *group->getChild(i);
                updated += child.getUpdateCallback() || child.getNumChildrenRequiringUpdateTraversal();
                unculled += !child.getCullingActive() || child.getNumChildrenWithCullingDisabled();
            }
            ASSERT_EQ(group->getNumChildrenRequiringUpdateTraversal(), updated);
            ASSERT_EQ(group->getNumChildrenWithCullingDisabled(), unculled);
        }
    }
}

TEST(Group, KnowsOfOccludersBelowIt)
{
    const auto root = make<Group>(), middle = make<Group>();
    root->addChild(middle);
    middle->addChild(new OccluderNode);
    EXPECT_TRUE(root->containsOccluderNodes());
    middle->removeChild(0u);
    EXPECT_FALSE(root->containsOccluderNodes());
}

TEST(Node, ChainsAndUnlinksCallbacks)
{
    const auto root = make<Group>();
    const auto node = make();
    root->addChild(node);
    const ref_ptr<NodeCallback> first = new NodeCallback, second = new NodeCallback;
    node->addEventCallback(first);
    node->addEventCallback(second);
    node->removeEventCallback(first);
    EXPECT_EQ(node->getEventCallback(), second.get());
    EXPECT_EQ(first->getNestedCallback(), nullptr);
    EXPECT_EQ(root->getNumChildrenRequiringEventTraversal(), 1u);
    node->removeEventCallback(second);
    EXPECT_EQ(root->getNumChildrenRequiringEventTraversal(), 0u);
}

TEST(Node, IsVisitedOnlyThroughItsMask)
{
    const auto node = make("n");
    node->setNodeMask(2);
    ActiveNames visitor;
    visitor.setTraversalMask(1);
    EXPECT_EQ(visitor.of(*node), "");
    visitor.setNodeMaskOverride(1);
    EXPECT_EQ(visitor.of(*node), "n");
}

TEST(Bound, OfAGroupIsCentredOnTheBoxAroundItsChildren)
{
    const auto group = make<Group>();
    EXPECT_FALSE(group->getBound().valid());
    group->addChild(ball({0, 0, 0}, 1));
    group->addChild(ball({10, 0, 0}, 3));
    group->addChild(make());
    EXPECT_CLOSE(group->getBound(), Vec3d(6, 0, 0), 7);
}

TEST(Bound, OfAGeodePassesThroughTheCornersOfItsBox)
{
    const auto geode = make<Geode>();
    geode->addDrawable(block({0, 0, 0}, {1, 1, 1}));
    geode->addDrawable(block({1, 3, 3}, {2, 4, 4}));
    EXPECT_CLOSE(geode->getBound(), Vec3d(1, 2, 2), 3);
    EXPECT_EQ(geode->getBoundingBox(), BoundingBox(0, 0, 0, 2, 4, 4));
}

TEST(Bound, FollowsATransformAndItsReferenceFrame)
{
    const auto root = make<Group>();
    const auto transform = make<MatrixTransform>();
    root->addChild(transform);
    transform->addChild(ball({1, 0, 0}, 1));
    EXPECT_CLOSE(root->getBound(), Vec3d(1, 0, 0), 1);

    transform->setReferenceFrame(Transform::ABSOLUTE_RF);
    transform->setMatrix(Matrix::scale(2, 3, 1) * Matrix::translate(0, 0, 5));
    EXPECT_FALSE(root->getBound().valid());
    transform->setReferenceFrame(Transform::RELATIVE_RF);
    EXPECT_CLOSE(root->getBound(), Vec3d(2, 0, 5), 3);
}

TEST(Bound, CanBeHadAsABoxInWorldCoordinates)
{
    const ref_ptr<MatrixTransform> transform = new MatrixTransform(Matrix::scale(-2, 1, 1));
    transform->addChild(block({1, 1, 1}, {2, 3, 4}));
    ComputeBoundsVisitor visitor;
    transform->accept(visitor);
    EXPECT_EQ(visitor.getBoundingBox(), BoundingBox(-4, 1, 1, -2, 3, 4));
}

TEST(LightSource, EnablesItsLightAndIncludesItInTheBound)
{
    const auto source = make<LightSource>();
    const ref_ptr<Light> light = new Light(2);
    light->setPosition({2, 4, 6, 2});
    source->setLight(light.get());
    EXPECT_EQ(source->getStateSet()->getMode(GL_LIGHT2), StateAttribute::ON);
    EXPECT_CLOSE(source->getBound(), Vec3d(1, 2, 3), 0);
}

TEST(ClipNode, EnablesOnlyThePlanesThatItHas)
{
    const auto clip = make<ClipNode>();
    clip->createClipBox(BoundingBox(1, 2, 3, 4, 5, 6));
    EXPECT_EQ(clip->getClipPlane(1)->getClipPlane(), Vec4d(-1, 0, 0, 4));
    clip->removeClipPlane(1u);
    EXPECT_EQ(clip->getStateSet()->getMode(GL_CLIP_PLANE0), StateAttribute::ON);
    EXPECT_EQ(clip->getStateSet()->getMode(GL_CLIP_PLANE1), StateAttribute::INHERIT);
}

TEST(ObserverNodePath, NoticesThatANodeHasGone)
{
    auto root = make<Group>();
    const auto leaf = make();
    root->addChild(leaf);
    ObserverNodePath observed;
    observed.setNodePathTo(leaf.get());

    NodePath path;
    EXPECT_TRUE(observed.getNodePath(path));
    EXPECT_EQ(path, (NodePath{root.get(), leaf.get()}));
    root = nullptr;
    RefNodePath held;
    EXPECT_FALSE(observed.getRefNodePath(held));
    EXPECT_FALSE(observed.getNodePath(path));
    EXPECT_TRUE(path.empty() && held.empty());
}

} // namespace group_test
