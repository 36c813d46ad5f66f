#include "Graphs.h"

#include <osg/ClusterCullingCallback>
#include <osg/PagedLOD>
#include <osg/ProxyNode>
#include <osg/Switch>

namespace selection_test
{
using namespace osg;
using namespace graphs;

struct RecordingPager : NodeVisitor::DatabaseRequestHandler
{
    void requestNodeFile(const std::string& file, NodePath&, float, const FrameStamp*, ref_ptr<Referenced>&,
                         const Referenced*) override
    {
        files.push_back(file);
    }
    std::vector<std::string> files;
};

TEST(Switch, KeepsValuesWithTheirChildren)
{
    const auto node = make<Switch>();
    node->addChild(make("a").get(), false);
    node->addChild(make("b"));
    node->insertChild(0, make("c").get(), true);
    EXPECT_EQ(ActiveNames().of(*node), "cb");
    node->removeChild(0u);
    EXPECT_EQ(ActiveNames().of(*node), "b");
    node->setSingleChildOn(0);
    EXPECT_EQ(ActiveNames().of(*node), "a");
    node->setValueList({});
    EXPECT_EQ(ActiveNames().of(*node), "");
}

TEST(Switch, BoundsOnlyTheChildrenThatAreOn)
{
    const auto node = make<Switch>();
    node->addChild(ball({0, 0, 0}, 1).get(), true);
    node->addChild(ball({4, 0, 0}, 1).get(), false);
    EXPECT_CLOSE(node->getBound(), Vec3d(0, 0, 0), 1);
    node->setValue(1, true);
    EXPECT_CLOSE(node->getBound(), Vec3d(2, 0, 0), 3);
}

TEST(LOD, DrawsEveryChildWhoseRangeHoldsTheDistance)
{
    const auto lod = make<LOD>();
    lod->addChild(make("a"), 0, 10);
    lod->addChild(make("b"), 5, 20);
    lod->addChild(make("c"));
    EXPECT_EQ(ActiveNames(5).of(*lod), "ab");
    EXPECT_EQ(ActiveNames(10).of(*lod), "b");
    EXPECT_EQ(ActiveNames(20).of(*lod), "");
}

TEST(LOD, TakesItsBoundFromTheUserOrTheUnion)
{
    const auto lod = make<LOD>();
    lod->addChild(ball({4, 0, 0}, 1), 0, 10);
    lod->setCenter({0, 0, 0});
    EXPECT_CLOSE(lod->getBound(), Vec3d(4, 0, 0), 1);
    lod->setRadius(1);
    EXPECT_CLOSE(lod->getBound(), Vec3d(0, 0, 0), 1);
    lod->setCenterMode(LOD::UNION_OF_BOUNDING_SPHERE_AND_USER_DEFINED);
    EXPECT_CLOSE(lod->getBound(), Vec3d(2, 0, 0), 3);
}

TEST(PagedLOD, DrawsItsLastChildWhileAskingForTheNext)
{
    const auto lod = make<PagedLOD>();
    lod->setDatabasePath("tiles");
    lod->addChild(make("far"), 50, 100, "0");
    for (const unsigned int level : {1u, 2u}) lod->setFileName(level, std::to_string(level));
    lod->setRange(1, 10, 50);
    lod->setRange(2, 0, 10);

    const ref_ptr<RecordingPager> pager = new RecordingPager;
    ActiveNames visitor(5);
    visitor.setDatabaseRequestHandler(pager.get());
    EXPECT_EQ(visitor.of(*lod), "far");
    EXPECT_EQ(pager->files, std::vector<std::string>{"tiles/1"});

    NodeList removed;
    EXPECT_FALSE(lod->removeExpiredChildren(0, 0, removed));
    EXPECT_TRUE(lod->removeExpiredChildren(1, 1, removed));
    EXPECT_EQ(removed.size(), 1u);
    EXPECT_EQ(lod->getNumFileNames(), 3u);
}

TEST(ProxyNode, AsksForItsMissingChildren)
{
    const auto proxy = make<ProxyNode>();
    proxy->addChild(make(), "here");
    proxy->setFileName(1, "missing");
    const ref_ptr<RecordingPager> pager = new RecordingPager;
    ActiveNames visitor;
    visitor.setDatabaseRequestHandler(pager.get());
    proxy->accept(visitor);
    proxy->setLoadingExternalReferenceMode(ProxyNode::NO_AUTOMATIC_LOADING);
    proxy->accept(visitor);
    EXPECT_EQ(pager->files, std::vector<std::string>{"missing"});
}

TEST(ClusterCullingCallback, DropsOnlyFromBehindAndAfar)
{
    const ref_ptr<ClusterCullingCallback> cluster = new ClusterCullingCallback(Vec3(), Z_AXIS, -0.5f, 2);
    const auto dropsFrom = [&](float z) {
        ActiveNames visitor(z);
        return cluster->cull(&visitor, nullptr, nullptr);
    };
    EXPECT_FALSE(dropsFrom(5));
    EXPECT_FALSE(dropsFrom(-1));
    EXPECT_TRUE(dropsFrom(-5));
}

} // namespace selection_test
