#include "CullFixture.h"

#include <osg/LOD>
#include <osg/PositionAttitudeTransform>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>

#include <random>

namespace flatGroupTests
{
/// A random scene of every kind of node that can be flattened and some that cannot, about half of it in view.
class FlatGroups : public test::CullFixture, public testing::WithParamInterface<unsigned>
{
protected:
    /// A leaf's drawable, path of StateSets and bin, and its matrix and depth.
    using Leaf = std::tuple<const void*, std::vector<const void*>, unsigned, osg::Matrix, float>;

    FlatGroups()
    {
        view->setDisplaySettings(settings.get());
        for (int i = 0; i < 6; ++i) statesets.emplace_back(new osg::StateSet);
        statesets[0]->setRenderingHint(osg::StateSet::TRANSPARENT_BIN);
        for (int i = 0; i < 12; ++i) root->addChild(grow(4).get());
    }

    unsigned below(std::size_t limit) { return dice() % limit; }
    float between(float low, float high) { return low + (high - low) * float(below(1000)) / 1000; }
    osg::Vec3 offset() { return {between(-12, 12), between(-12, 12), between(-12, 6)}; }
    osg::Matrix placement()
    {
        return osg::Matrix::scale(between(0.3f, 1.5f), 1, 1) * osg::Matrix::rotate(between(0, 6), osg::Z_AXIS) *
               osg::Matrix::translate(offset());
    }

    osg::ref_ptr<osg::Group> makeGroup()
    {
        switch (below(8))
        {
        case 0: return new osg::Group;
        case 1: return new osg::Geode;
        case 2: return new osg::Switch;
        case 3: return new osg::LOD;
        case 4: return new osg::PositionAttitudeTransform;
        case 5: return new osg::StateSetSwitchNode(2);
        default: return new osg::MatrixTransform(placement());
        }
    }

    osg::ref_ptr<osg::Node> grow(unsigned depth)
    {
        // Only finished subgraphs are in the list, so sharing one makes no cycle.
        if (!nodes.empty() && below(12) == 0) return nodes[below(nodes.size())];
        osg::ref_ptr<osg::Node> node = test::makeQuad(between(0.05f, 2), offset());
        if (depth > 0 && below(5) > 0)
        {
            const osg::ref_ptr<osg::Group> group = makeGroup();
            for (unsigned count = 1 + below(3); count > 0; --count) group->addChild(grow(depth - 1).get());
            if (auto* lod = dynamic_cast<osg::LOD*>(group.get()))
                for (unsigned i = 0; i < lod->getNumChildren(); ++i) lod->setRange(i, 10.0f * i, 10.0f * i + 25);
            node = group;
        }
        if (below(4) == 0) node->setStateSet(statesets[below(statesets.size())]);
        return nodes.emplace_back(node);
    }

    void editByKind(osg::Node& node)
    {
        if (auto* transform = dynamic_cast<osg::MatrixTransform*>(&node)) transform->setMatrix(placement());
        if (auto* place = dynamic_cast<osg::PositionAttitudeTransform*>(&node)) place->setPosition(offset());
        if (auto* lod = dynamic_cast<osg::LOD*>(&node)) lod->setRange(0, 0, between(0, 40));
        if (auto* slots = dynamic_cast<osg::StateSetSwitchNode*>(&node))
            slots->setSlotStateSet(1, statesets[below(statesets.size())].get());
        if (osg::Switch* selector = node.asSwitch()) selector->setValue(0, !selector->getValue(0));
        if (osg::Geometry* geometry = node.asGeometry())
            geometry->setVertexArray(test::makeQuad(1, offset())->getVertexArray());
    }

    void editSomething()
    {
        const osg::ref_ptr<osg::Node> node = nodes[below(nodes.size())];
        osg::Group* group = node->asGroup();
        switch (below(16))
        {
        case 0: return node->setNodeMask(node->getNodeMask() ? 0 : ~0u);
        case 1: return node->setStateSet(statesets[below(statesets.size())]);
        case 2: return node->setCullingActive(!node->getCullingActive());
        case 3: return node->setCullCallback(node->getCullCallback() ? nullptr : new Stopper);
        case 4: return static_cast<void>(group && group->addChild(test::makeQuad(1, offset()).get()));
        case 5: return static_cast<void>(group && group->removeChildren(0, 1));
        case 6: return view->setViewMatrix(osg::Matrix::translate(offset() / 2));
        default: return editByKind(*node);
        }
    }

    std::pair<std::vector<Leaf>, osg::Matrix> resultWith(bool flatGroups)
    {
        settings->setBatching(flatGroups);
        cull();
        std::vector<Leaf> leaves;
        for (const osgUtil::RenderLeaf* leaf : leavesIn(stage()))
        {
            std::vector<const void*> path;
            for (const osgUtil::StateGraph* graph = leaf->_parent; graph; graph = graph->_parent)
                path.push_back(graph->getStateSet());
            leaves.emplace_back(leaf->getDrawable(), path, leaf->_traversalOrderNumber, *leaf->_modelview,
                                leaf->_depth);
        }
        return {leaves, view->getProjectionMatrix()};
    }

    struct Stopper : osg::NodeCallback
    {
        void operator()(osg::Node*, osg::NodeVisitor*) override {}
    };

    std::mt19937 dice{GetParam()};
    std::vector<osg::ref_ptr<osg::Node>> nodes;
    std::vector<osg::ref_ptr<osg::StateSet>> statesets;
    osg::ref_ptr<osg::DisplaySettings> settings = new osg::DisplaySettings;
};
INSTANTIATE_TEST_SUITE_P(Seed, FlatGroups, testing::Range(1u, 7u));

TEST_P(FlatGroups, CullEditedScenesExactlyAsATraversalDoes)
{
    for (int frame = 0; frame < 300; ++frame)
    {
        const auto flat = resultWith(true), walked = resultWith(false);
        ASSERT_FALSE(walked.first.empty());
        ASSERT_TRUE(flat == walked) << "in frame " << frame;
        if (below(3) == 0) editSomething();
    }
}

TEST_P(FlatGroups, LeaveEveryBoundAsAFreshCopyWouldHaveIt)
{
    for (int frame = 0; frame < 60; ++frame)
    {
        resultWith(true);
        editSomething();
        const osg::ref_ptr<osg::Node> copy = osg::clone(root.get(), osg::CopyOp::DEEP_COPY_NODES);
        ASSERT_TRUE(root->getBound() == copy->getBound()) << "in frame " << frame;
    }
}

class FlatRow : public test::CullFixture
{
protected:
    FlatRow()
    {
        view->setSceneData(scene.get());
        scene->addChild(root.get());
        for (const char* name : {"a", "b", "c", "d", "e", "f", "g", "h"}) add(name);
    }

    void settle()
    {
        for (int frame = 0; frame < 5; ++frame) cull();
    }

    osg::ref_ptr<osg::Group> scene = new osg::Group;
};

TEST_F(FlatRow, IsCulledWithoutReadingItsNodes)
{
    struct Access : osg::Node
    {
        using Node::_nodeMask;
    };
    settle();
    root->getChild(1)->*& Access::_nodeMask = 0;
    EXPECT_EQ(cull(), "abcdefgh");
    root->getChild(2)->setNodeMask(0);
    EXPECT_EQ(cull(), "adefgh");
}

TEST_F(FlatRow, ACallbackMayEditItsLaterSiblingsInTheSameFrame)
{
    bool edits = false;
    onCull(root->getChild(2), [&](osgUtil::CullVisitor&) {
        if (!edits) return;
        root->getChild(4)->setNodeMask(0);
        root->removeChildren(6, 1);
    });
    settle();
    edits = true;
    EXPECT_EQ(cull(), "abcdfh");
}
} // namespace flatGroupTests
