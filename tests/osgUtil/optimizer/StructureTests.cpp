// The passes that remove, join, copy or split nodes.
#include "Scenes.h"

#include <osg/Camera>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osg/StateSetSwitchNode>
#include <osg/Switch>

#include <gtest/gtest.h>

namespace optimizerTest
{
namespace
{

osg::NodeList childrenOf(const ref_ptr<osg::Group>& group)
{
    osg::NodeList children;
    for (unsigned i = 0; i < group->getNumChildren(); ++i) children.emplace_back(group->getChild(i));
    return children;
}

unsigned widestGroupIn(const ref_ptr<osg::Node>& scene)
{
    unsigned widest = 0;
    for (const osg::Group* group : allOf<osg::Group>(scene)) widest = std::max(widest, group->getNumChildren());
    return widest;
}

TEST(RemoveRedundantNodes, RemovesWhatIsEmptyOrOnlyPassesOn)
{
    const auto a = geodeOf({triangleAt()}), b = geodeOf({triangleAt()});
    const auto root = over({over({over({}), geodeOf({new osg::Geometry})}), over({staticOver({}, {over({a})})}),
                            staticOver({}, {a, b}), staticOver(Matrix::scale(2, 2, 2), {})});
    optimize(root, Optimizer::REMOVE_REDUNDANT_NODES);
    ASSERT_EQ(root->getNumChildren(), 2u);
    EXPECT_EQ(root->getChild(0), a.get());
    EXPECT_STREQ(root->getChild(1)->className(), "Group");
    EXPECT_EQ(childrenOf(root->getChild(1)->asGroup()), (osg::NodeList{a, b}));
}

TEST(RemoveRedundantNodes, KeepsWhatMeansSomething)
{
    const auto named = over({triangleAt()}), masked = over({triangleAt()}), watched = over({});
    named->setName("hinge");
    masked->setNodeMask(0);
    watched->setUpdateCallback(new osg::NodeCallback);
    const auto absolute = staticOver({}, {triangleAt()});
    absolute->setReferenceFrame(osg::Transform::ABSOLUTE_RF);
    const auto paged = over<osg::PagedLOD>({over({})});
    paged->setFileName(1, "detail.osgb");
    const osg::NodeList children{
        named, masked, watched, absolute, paged, new osg::Camera, over<osg::StateSetSwitchNode>({triangleAt()})};
    const auto root = over(children);
    optimize(root, Optimizer::REMOVE_REDUNDANT_NODES);
    EXPECT_EQ(childrenOf(root), children);
    EXPECT_EQ(paged->getNumChildren(), 1u);
}

TEST(RemoveRedundantNodes, KeepsThePlacesInASwitch)
{
    const auto empty = over({});
    const auto open = geodeOf({triangleAt()}), shut = geodeOf({triangleAt()});
    const auto choice = over<osg::Switch>({empty, over({open}), shut});
    choice->setSingleChildOn(1);
    optimize(over({choice, empty}));
    EXPECT_EQ(childrenOf(choice), (osg::NodeList{empty, open, shut}));
    EXPECT_EQ(choice->getValueList(), (osg::Switch::ValueList{false, true, false}));
}

TEST(RemoveLoadedProxyNodes, TurnsOnlyLoadedProxiesIntoGroups)
{
    const ref_ptr<osg::ProxyNode> loaded = new osg::ProxyNode, waiting = new osg::ProxyNode;
    loaded->addChild(triangleAt(), "a.osgb");
    loaded->setNodeMask(0);
    waiting->setFileName(0, "b.osgb");
    const auto root = over({loaded, waiting});
    optimize(root, Optimizer::REMOVE_LOADED_PROXY_NODES);
    EXPECT_STREQ(root->getChild(0)->className(), "Group");
    EXPECT_EQ(root->getChild(0)->getNodeMask(), 0u);
    EXPECT_EQ(worldCorners(root->getChild(0)).size(), 3u);
    EXPECT_EQ(root->getChild(1), waiting.get());
}

TEST(CombineLODs, JoinsTwoAdjacentRanges)
{
    const auto detailed = geodeOf({triangleAt()}), coarse = geodeOf({triangleAt()});
    const auto root = over({lodOf(coarse, 1000, 2000), lodOf(detailed, 0, 1000)});
    optimize(root, Optimizer::COMBINE_ADJACENT_LODS);

    ASSERT_EQ(root->getNumChildren(), 1u);
    auto& lod = dynamic_cast<osg::LOD&>(*root->getChild(0));
    EXPECT_EQ(lod.getName(), "newLOD");
    EXPECT_EQ(childrenOf(&lod), (osg::NodeList{detailed, coarse}));
    EXPECT_EQ(lod.getRangeList(), (osg::LOD::RangeList{{0, 1000}, {1000, 2000}}));
    EXPECT_EQ(lod.getCenter(), detailed->getBound().center());
}

TEST(CombineLODs, JoinsEachClusterAndLeavesTheUnlikeOut)
{
    const auto masked = lodOf(triangleAt(), 0, 1), bySize = lodOf(triangleAt(), 0, 1);
    masked->setNodeMask(1);
    bySize->setRangeMode(osg::LOD::PIXEL_SIZE_ON_SCREEN);
    const auto root = over({masked, bySize, over<osg::PagedLOD>({triangleAt()})});
    const osg::NodeList unlike = childrenOf(root);
    for (const float jitter : {-0.01f, 0.01f})
        for (const float x : {0, 50, 100})
            for (const float y : {0, 50, 100}) root->addChild(lodOf(triangleAt({x + jitter, y, 0}), 0, 1));
    optimize(root, Optimizer::COMBINE_ADJACENT_LODS);

    osg::NodeList children = childrenOf(root);
    EXPECT_EQ(children.size(), 3u + 9u);
    children.resize(3);
    EXPECT_EQ(children, unlike);
}

TEST(MergeGeodes, PoursAlikeGeodesIntoTheFirst)
{
    const auto one = [] { return geodeOf({triangleAt()}); };
    const auto first = one(), shared = one(), watched = one(), masked = one();
    watched->setCullCallback(new osg::NodeCallback);
    masked->setNodeMask(1);
    const auto root = over({shared, shared, first, watched, one(), masked, one()});
    optimize(root, Optimizer::MERGE_GEODES);
    EXPECT_EQ(childrenOf(root), (osg::NodeList{shared, shared, first, watched, masked}));
    EXPECT_EQ(first->getNumDrawables(), 3u);
    EXPECT_EQ(shared->getNumDrawables(), 1u);
}

TEST(CopySharedNodes, CopiesNodesAndDrawablesButNotTheirParts)
{
    const auto triangle = triangleAt();
    const auto table = over<osg::StateSetSwitchNode>({triangle});
    table->setNumSlots(4);
    table->setSlotStateSet(3, shinyState(1));
    const auto root = over({over({table}), table});
    optimize(root, Optimizer::COPY_SHARED_NODES);

    for (const osg::Node* node : allOf<osg::Node>(root)) EXPECT_LE(node->getNumParents(), 1u);
    EXPECT_EQ(allOf<osg::Geometry>(root).at(0), triangle.get());
    EXPECT_EQ(allOf<osg::Geometry>(root).at(1)->getVertexArray(), triangle->getVertexArray());
    EXPECT_EQ(allOf<osg::StateSetSwitchNode>(root).at(1)->getSlotStateSet(3), table->getSlotStateSet(3));
}

TEST(CopySharedNodes, KeepsSharedWhatACopyWouldNotStandFor)
{
    struct Uncloneable : osg::Group
    {};
    const auto moving = withVariance(osg::Object::DYNAMIC, over<osg::MatrixTransform>({}));
    const ref_ptr<osg::Node> custom = new Uncloneable;
    const osg::NodeList children{moving, moving, custom, custom};
    const auto root = over(children);
    optimize(root, Optimizer::COPY_SHARED_NODES);
    EXPECT_EQ(childrenOf(root), children);
}

TEST(SpatializeGroups, MakesAQuadtreeOfAFlatScene)
{
    const auto root = over({});
    for (int y = 0; y < 8; ++y)
        for (int x = 0; x < 8; ++x) root->addChild(triangleAt(Vec3(x, y, 0) * 3));
    optimize(root, Optimizer::SPATIALIZE_GROUPS);
    EXPECT_EQ(widestGroupIn(root), 4u);
    EXPECT_EQ(allOf<osg::Group>(root).size(), 1u + 4u + 16u);
    EXPECT_EQ(allOf<osg::Geometry>(root).size(), 64u);
}

TEST(SpatializeGroups, SplitsAGeodeAndKeepsItsMaskAndCallback)
{
    const auto geode = geodeOf({});
    for (int x = 0; x < 20; ++x) geode->addChild(triangleAt(Vec3(x, 0, 0)));
    geode->setNodeMask(4);
    geode->setCullCallback(new osg::NodeCallback);
    const auto root = over({geode});
    optimize(root, Optimizer::SPATIALIZE_GROUPS);
    EXPECT_LE(widestGroupIn(root), 8u);
    EXPECT_EQ(allOf<osg::Geode>(root).size(), 20u);
    EXPECT_EQ(root->getChild(0)->getNodeMask(), 4u);
    EXPECT_EQ(root->getChild(0)->getCullCallback(), geode->getCullCallback());
}

TEST(SpatializeGroups, StopsAtCoincidingCentresAndWhereOrderCounts)
{
    const auto heap = over({}), ordered = over({});
    ordered->getOrCreateStateSet()->setRenderBinDetails(0, "TraversalOrderBin");
    for (int x = 0; x < 20; ++x)
    {
        heap->addChild(triangleAt());
        ordered->addChild(triangleAt(Vec3(x, 0, 0)));
    }
    optimize(over({heap, ordered}), Optimizer::SPATIALIZE_GROUPS);
    EXPECT_EQ(heap->getNumChildren(), 20u);
    EXPECT_EQ(ordered->getNumChildren(), 20u);
}

} // namespace
} // namespace optimizerTest
