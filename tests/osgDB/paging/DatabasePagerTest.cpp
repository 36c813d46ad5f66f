#include "Paging.h"

#include <osg/ProxyNode>
#include <osg/Texture2D>
#include <osgDB/WriteFile>

#include <future>

namespace paging_test
{
using PagerLoading = PagerFixture;

TEST_F(PagerLoading, ReadsOnItsOwnThreadWhichStartsAtTheFirstRequest)
{
    addTile("fine", 100);
    frames(2);
    EXPECT_FALSE(pager->isRunning());

    eye.x = 100;
    frames(1);
    EXPECT_TRUE(pager->isRunning());
    EXPECT_EQ(eye.seen, Names{"coarse"});
    EXPECT_TRUE(pager->requiresUpdateSceneGraph());
    frames(3);
    EXPECT_EQ(eye.seen, Names{"fine"});
    EXPECT_EQ(reader->threads, Names{"HANDLE_NON_HTTP"});
    EXPECT_FALSE(pager->getRequestsInProgress());
    EXPECT_EQ(pager->getAverageTimeToMergeTiles(), 0.25);
}

TEST_F(PagerLoading, ReadsTheNearestFirstAndDropsWhatIsNoLongerWanted)
{
    addTile("far", 8);
    addTile("left behind", -9);
    addTile("near", 4);
    addTile("urgent", 9)->setPriorityOffset(1, 5);
    pager->setDatabasePagerThreadPause(true);
    frames(1);
    EXPECT_EQ(pager->getFileRequestListSize(), 4u);
    eye.x = 3;
    frames(2);
    EXPECT_EQ(pager->getFileRequestListSize(), 3u);

    pager->setDatabasePagerThreadPause(false);
    pager->waitForThreads();
    EXPECT_EQ(reader->files, (Names{"urgent", "near", "far"}));
}

TEST_F(PagerLoading, GoesOnAfterCancelClearAndAChangeOfPager)
{
    addTile("fine");
    pager->setDatabasePagerThreadPause(true);
    frames(1);
    pager = new OpenPager;
    frames(1);
    pager->clear();
    pager->cancel();
    EXPECT_FALSE(pager->isRunning());
    frames(2);
    EXPECT_EQ(eye.seen, Names{"fine"});
}

TEST_F(PagerLoading, DiscardsATileWhoseParentWentWhileItWasRead)
{
    std::promise<void> reading, gone;
    osg::observer_ptr<osg::Node> loaded;
    reader->make = [&](const std::string& name, const osgDB::Options*) {
        reading.set_value();
        gone.get_future().wait();
        const auto node = named(name);
        loaded = node.get();
        return ReadResult(node);
    };
    addTile("fine");
    beginFrame();
    reading.get_future().wait();
    root->removeChildren(0, 1);
    gone.set_value();
    pager->waitForThreads();
    frames(1);
    EXPECT_FALSE(loaded.valid());
}

TEST_F(PagerLoading, NeverPutsAChildInAnotherChildsPlace)
{
    const auto lod = addTile("middle");
    lod->setRange(1, 5, 10);
    lod->setRange(2, 0, 5);
    lod->setFileName(2, "fine");
    frames(2);
    lod->Group::removeChildren(1, 1);
    frames(4);
    ASSERT_EQ(lod->getNumChildren(), 3u);
    EXPECT_EQ(lod->getChild(1)->getName(), "middle");
    EXPECT_EQ(eye.seen, Names{"fine"});
}

TEST_F(PagerLoading, AProxyNodesFilesKeepTheirPlacesWhateverTheOrderOfArrival)
{
    std::promise<void> go;
    reader->make = [&](const std::string& name, const osgDB::Options*) {
        if (name == "slow") go.get_future().wait();
        return name == "missing" ? ReadResult(ReadResult::FILE_NOT_FOUND) : ReadResult(named(name));
    };
    const ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
    proxy->setDatabaseOptions(options.get());
    for (const char* name : {"slow", "missing", "quick"}) proxy->setFileName(proxy->getNumFileNames(), name);
    root->addChild(proxy.get());
    pager->setUpThreads(2, 0);

    beginFrame();
    waitUntil([&] { return pager->requiresUpdateSceneGraph(); });
    beginFrame();
    EXPECT_EQ(proxy->getNumChildren(), 0u);
    go.set_value();
    pager->waitForThreads();
    frames(2);
    EXPECT_EQ(eye.seen, (Names{"slow", "quick"}));
    EXPECT_EQ(proxy->getChild(2)->getName(), "quick");
}

TEST_F(PagerLoading, AppliesThePoliciesAndBuildsKdTrees)
{
    const ref_ptr<osg::Geometry> quad = osg::createTexturedQuadGeometry({}, osg::X_AXIS, osg::Y_AXIS);
    const ref_ptr<osg::Texture2D> texture = new osg::Texture2D;
    texture->setUnRefImageDataAfterApply(true);
    quad->getOrCreateStateSet()->setTextureAttribute(0, texture.get());
    static_cast<osg::Vec3Array*>(quad->getVertexArray())->resize(30);
    reader->make = [&](const std::string&, const osgDB::Options*) { return ReadResult(quad); };
    options->setBuildKdTreesHint(osgDB::Options::BUILD_KDTREES);
    pager->setDrawablePolicy(osgDB::DatabasePager::USE_VERTEX_BUFFER_OBJECTS);
    pager->setMaxAnisotropyPolicy(true, 8);
    addTile("fine");
    frames(2);
    EXPECT_TRUE(quad->getUseVertexBufferObjects());
    EXPECT_FALSE(quad->getUseDisplayList());
    EXPECT_FALSE(texture->getUnRefImageDataAfterApply());
    EXPECT_EQ(texture->getMaxAnisotropy(), 8);
    EXPECT_TRUE(dynamic_cast<osg::KdTree*>(quad->getShape()));
}

TEST_F(PagerLoading, ManyThreadsReadFilesWhileTilesExpire)
{
    for (int i = 0; i < 60; ++i)
    {
        const std::string name = "tile" + std::to_string(i);
        const std::string file = folder.file(name + (i % 3 == 0 ? ".osgb" : i % 3 == 1 ? ".osgt" : ".ive"));
        ASSERT_TRUE(osgDB::writeNodeFile(*named(name), file));
        addTile(file, float(i));
    }
    reader->useFiles();
    options->setObjectCacheHint(osgDB::Options::CACHE_ALL);
    pager->setUpThreads(4, 0);
    pager->setTargetMaximumNumberOfPageLOD(0);
    for (int i = 0; i < 300; ++i)
    {
        eye.x = float(i * 7 / 5 % 60);
        beginFrame();
        std::this_thread::yield();
    }
    eye.x = 0;
    frames(3);
    EXPECT_EQ(std::ranges::count(eye.seen, "coarse"), 50);
    EXPECT_EQ(eye.seen[9], "tile9");
    EXPECT_TRUE(osgDB::Registry::instance()->getFromObjectCache(folder.file("tile0.osgb")));
    EXPECT_EQ(log.text(), "");
    osgDB::Registry::instance()->clearObjectCache();
}

TEST(PagerSettings, ComeFromTheEnvironment)
{
    const test::CapturedMessages log;
    const std::pair<const char*, const char*> variables[] = {{"OSG_MAX_PAGEDLOD", " 42\r"},
                                                             {"OSG_DO_PRE_COMPILE", "off"},
                                                             {"OSG_DATABASE_PAGER_DRAWABLE", "vbo"},
                                                             {"OSG_DELETE_IN_DATABASE_THREAD", "perhaps"}};
    for (const auto& [name, value] : variables) setenv(name, value, 1);
    const ref_ptr<osgDB::DatabasePager> original = new osgDB::DatabasePager;
    for (const auto& [name, value] : variables) unsetenv(name);

    const ref_ptr<osgDB::DatabasePager> pager = original->clone();
    EXPECT_EQ(pager->getTargetMaximumNumberOfPageLOD(), 42u);
    EXPECT_FALSE(pager->getDoPreCompile());
    EXPECT_EQ(pager->getDrawablePolicy(), osgDB::DatabasePager::USE_VERTEX_BUFFER_OBJECTS);
    EXPECT_TRUE(pager->getDeleteRemovedSubgraphsInDatabaseThread());
    EXPECT_EQ(log.count("OSG_DELETE_IN_DATABASE_THREAD=perhaps"), 1);
}

// Failures

using PagerFailures = PagerFixture;

TEST_F(PagerFailures, AMissingTileWarnsOnceIsSeldomRetriedAndLoadsWhenItAppears)
{
    reader->useFiles();
    addTile(folder.file("late.osgb"));
    frames(60);
    EXPECT_EQ(eye.seen, Names{"coarse"});
    EXPECT_EQ(reader->files.size(), 4u) << "after 0, 1, 3 and 7 seconds";
    ASSERT_EQ(log.size(), 1u);
    EXPECT_TRUE(log.contains(folder.file("late.osgb")) && log.contains("not found")) << log.text();
    EXPECT_FALSE(pager->getRequestsInProgress());

    osgDB::writeNodeFile(*named("fine"), folder.file("late.osgb"));
    frames(3);
    EXPECT_EQ(eye.seen, Names{"fine"});
}

TEST_F(PagerFailures, ADamagedTileOfAnyFormatWarnsOnce)
{
    reader->useFiles();
    const auto tile = named("fine");
    tile->addChild(osg::createTexturedQuadGeometry({}, osg::X_AXIS, osg::Y_AXIS));
    const Names files{"cut.osgb", "cut.osgt", "cut.osgx", "cut.osg", "cut.ive"};
    for (const std::string& name : files)
    {
        ASSERT_TRUE(osgDB::writeNodeFile(*tile, folder.file(name)));
        addTile(folder.write(name, folder.read(name).substr(0, folder.read(name).size() / 2)));
    }
    log.clear();
    frames(20);
    EXPECT_EQ(eye.seen, Names(files.size(), "coarse"));
    EXPECT_EQ(log.size(), files.size()) << log.text();
    for (const std::string& name : files) EXPECT_EQ(log.count(name + '"'), 1) << log.text();
}

TEST_F(PagerFailures, AnExceptionInAReaderIsAFailure)
{
    reader->make = [](const std::string&, const osgDB::Options*) -> ReadResult { throw std::runtime_error("no luck"); };
    addTile("fine");
    frames(10);
    EXPECT_EQ(log.text(), "Cannot read \"fine\": no luck\n");
}

TEST_F(PagerFailures, ATileCannotBecomeItsOwnChild)
{
    const auto lod = addTile("itself");
    lod->getBound();
    reader->make = [&](const std::string&, const osgDB::Options*) {
        return ReadResult(lod.get(), ReadResult::FILE_LOADED_FROM_CACHE);
    };
    frames(20);
    EXPECT_EQ(lod->getNumChildren(), 1u);
    EXPECT_EQ(log.count("refers to itself"), 1);
    lod->setDatabaseOptions(nullptr);
}

// Expiry

/// Three tiles, each of which holds one more PagedLOD, are visited in turn.
struct PagerExpiry : PagerFixture
{
    struct Tile : osg::PagedLOD
    {
        ~Tile() override { *deleter = OpenThreads::Thread::CurrentThread(); }
        OpenThreads::Thread** deleter = nullptr;
    };

    void visitAll()
    {
        for (const float x : {100, 200, 300})
        {
            eye.x = x;
            frames(4);
        }
    }

    PagerExpiry()
    {
        reader->make = [this](const std::string&, const osgDB::Options*) {
            const auto tile = makeTile<Tile>("too far", -1000);
            tile->deleter = &deleter;
            return ReadResult(tile);
        };
        for (const float x : {100, 200, 300}) tiles.push_back(addTile("tile", x));
        pager->registerPagedLODs(root.get());
    }

    void TearDown() override
    {
        pager->cancel();
        root = nullptr;
        tiles.clear();
    }

    std::string loaded() const
    {
        std::string marks;
        for (const auto& tile : tiles) marks += tile->getNumChildren() > 1 ? '#' : '.';
        return marks;
    }

    OpenThreads::Thread* deleter = nullptr;
    std::vector<ref_ptr<osg::PagedLOD>> tiles;
};

TEST_F(PagerExpiry, TheLongestUnseenGoesFirstAndWhatIsSeenStays)
{
    visitAll();
    EXPECT_EQ(loaded(), "###");
    pager->setTargetMaximumNumberOfPageLOD(5);
    frames(1);
    EXPECT_EQ(loaded(), ".##");
    EXPECT_EQ(deleter, pager->getDatabaseThread(0));
    pager->setTargetMaximumNumberOfPageLOD(0);
    pager->setDeleteRemovedSubgraphsInDatabaseThread(false);
    frames(5);
    EXPECT_EQ(loaded(), "..#");
    EXPECT_EQ(deleter, nullptr);
    EXPECT_EQ(pager->_activePagedLODList->size(), 4u);

    eye.x = 100;
    frames(4);
    EXPECT_EQ(loaded(), "#..");
}

TEST_F(PagerExpiry, KeepsToEachChildsMinimumTimeAndFrames)
{
    tiles[0]->setMinimumExpiryTime(1, 10);
    tiles[1]->setMinimumExpiryFrames(1, 20);
    tiles[2]->setNumChildrenThatCannotBeExpired(2);
    pager->setTargetMaximumNumberOfPageLOD(0);
    visitAll();
    eye.x = 0;
    frames(10);
    EXPECT_EQ(loaded(), "###");
    frames(10);
    EXPECT_EQ(loaded(), "#.#");
    frames(20);
    EXPECT_EQ(loaded(), "..#");
}

// Subclasses

using PagerSubclasses = PagerFixture;

TEST_F(PagerSubclasses, APagedLODDecidesWhatItTakesAndGivesUp)
{
    struct Stubborn : osg::PagedLOD
    {
        using PagedLOD::addChild;
        bool addChild(Node* child) override
        {
            child->setName("adopted");
            return PagedLOD::addChild(child);
        }
        bool removeExpiredChildren(double, unsigned int, osg::NodeList&) override { return ++timesAsked < 0; }
        int timesAsked = 0;
    };
    const auto lod = makeTile<Stubborn>("fine");
    root->addChild(lod.get());
    pager->setTargetMaximumNumberOfPageLOD(0);
    frames(2);
    EXPECT_EQ(eye.seen, Names{"adopted"});
    eye.x = 100;
    frames(5);
    EXPECT_GT(lod->timesAsked, 0);
    EXPECT_EQ(lod->getNumChildren(), 2u);
}

TEST_F(PagerSubclasses, ARequestTakenFromTheQueueIsMadeAgain)
{
    addTile("fine");
    pager->setDatabasePagerThreadPause(true);
    frames(1);
    OpenPager::RequestQueue::RequestList taken;
    pager->_fileRequestQueue->swap(taken);
    EXPECT_EQ(taken.front()->_fileName, "fine");
    taken.clear();
    pager->setDatabasePagerThreadPause(false);
    frames(2);
    EXPECT_EQ(eye.seen, Names{"fine"});
}

TEST_F(PagerSubclasses, AnApplicationMayAskForAChildOfAnyGroup)
{
    const auto holder = named("holder");
    osg::NodePath path{holder.get()};
    ref_ptr<osg::Referenced> request;
    pager->requestNodeFile("fine", path, 0, stamp.get(), request, options.get());
    pager->waitForThreads();
    frames(1);
    EXPECT_EQ(holder->getNumChildren(), 1u);
}
} // namespace paging_test
