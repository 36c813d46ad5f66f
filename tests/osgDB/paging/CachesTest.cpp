#include "Paging.h"

#include <osg/Material>
#include <osg/Texture2D>
#include <osgDB/FileNameUtils>

namespace paging_test
{
/// No server is involved: the Reader answers for the remote names.
struct PagerFileCache : PagerFixture
{
    struct CountingCache : osgDB::FileCache
    {
        using FileCache::FileCache;
        ReadResult readNode(const std::string& name, const osgDB::Options* given, bool kdTrees) const override
        {
            ++reads;
            return FileCache::readNode(name, given, kdTrees);
        }
        mutable std::atomic<int> reads{0};
    };

    PagerFileCache()
    {
        options->setFileCache(cache.get());
        reader->make = [](const std::string& name, const osgDB::Options* given) {
            if (osgDB::containsServerAddress(name)) return ReadResult(named("fine"));
            return osgDB::Registry::instance()->readNodeImplementation(name, given);
        };
    }

    void loadAnew()
    {
        root = new osg::Group;
        addTile(remote);
        frames(2);
        EXPECT_EQ(eye.seen, Names{"fine"});
    }

    const std::string remote = "http://tiles.invalid/a.osgb";
    ref_ptr<CountingCache> cache = new CountingCache(folder.path());
};

TEST_F(PagerFileCache, ARemoteTileIsFetchedOnceAndThenReadLocally)
{
    loadAnew();
    loadAnew();
    EXPECT_EQ(reader->files, (Names{remote, folder.file("tiles.invalid/a.osgb")}));
    EXPECT_EQ(reader->threads, (Names{"HANDLE_ONLY_HTTP", "HANDLE_NON_HTTP"}));
    EXPECT_EQ(cache->reads, 1);
}

TEST_F(PagerFileCache, ADamagedCopyIsReplaced)
{
    folder.write("tiles.invalid/a.osgb", "rubbish");
    loadAnew();
    loadAnew();
    EXPECT_EQ(std::ranges::count(reader->files, remote), 1);
    EXPECT_EQ(log.text(), "");
}

TEST(FileCacheRevisions, MakeACopyStaleUntilItIsWrittenAgainAlsoInTheNextRun)
{
    const test::TemporaryFolder server, folder;
    server.write("db.osgb.revisions", "\xEF\xBB\xBF"
                                      "db.osgb.1.modified\r\n");
    server.write("db.osgb.1.modified", "tile one.osgb\r\n\r\n");
    struct FlatCache : osgDB::FileCache
    {
        using FileCache::FileCache;
        std::string createCacheFileName(const std::string& name) const override
        {
            return _fileCachePath + '/' + osgDB::getSimpleFileName(name);
        }
    };
    const std::string changed = server.file("tile one.osgb"), same = server.file("other.osgb");
    ref_ptr<osgDB::FileCache> cache = new FlatCache(folder.path());
    for (const std::string& name : {changed, same}) cache->writeNode(*named("old"), name, nullptr);

    EXPECT_FALSE(cache->loadDatabaseRevisionsForFile(server.file("unknown.osgb")));
    ASSERT_TRUE(cache->loadDatabaseRevisionsForFile(server.file("db.osgb")));
    EXPECT_FALSE(cache->existsInCache(changed));
    EXPECT_TRUE(cache->existsInCache(same));
    cache->writeNode(*named("new"), changed, nullptr);
    EXPECT_TRUE(cache->existsInCache(changed));

    cache = new FlatCache(folder.path());
    ASSERT_TRUE(cache->loadDatabaseRevisionsForFile(server.file("db.osgb")));
    EXPECT_TRUE(cache->existsInCache(changed));
}

ref_ptr<osg::Group> texturedWith(const std::string& file, osg::Object::DataVariance variance = osg::Object::STATIC)
{
    const ref_ptr<osg::Image> image = new osg::Image;
    image->allocateImage(1, 1, 1, GL_RGB, GL_UNSIGNED_BYTE);
    image->setFileName(file);
    const ref_ptr<osg::Texture2D> texture = new osg::Texture2D(image.get());
    texture->setDataVariance(variance);
    ref_ptr<osg::Group> node = new osg::Group;
    node->getOrCreateStateSet()->setTextureAttributeAndModes(0, texture.get(), osg::StateAttribute::OVERRIDE);
    return node;
}

const osg::StateSet::RefAttributePair& textureOf(const ref_ptr<osg::Group>& node)
{
    return *node->getStateSet()->getTextureAttributePair(0, osg::StateAttribute::TEXTURE);
}

TEST(SharedStateManager, SharesWhatIsEqualAndCannotChange)
{
    const auto first = texturedWith("a"), same = texturedWith("a"), other = texturedWith("b");
    const auto lit = texturedWith("a"), dynamic = texturedWith("a", osg::Object::DYNAMIC), animated = texturedWith("a");
    lit->getStateSet()->setAttribute(new osg::Material);
    animated->getStateSet()->setUpdateCallback(new osg::StateSet::Callback);
    const ref_ptr<osgDB::SharedStateManager> manager = new osgDB::SharedStateManager;
    for (const auto& node : {first, same, other, lit, dynamic, animated}) manager->share(node.get());

    EXPECT_EQ(same->getStateSet(), first->getStateSet());
    EXPECT_NE(textureOf(other), textureOf(first));
    EXPECT_NE(lit->getStateSet(), first->getStateSet());
    EXPECT_EQ(textureOf(lit), textureOf(first));
    EXPECT_NE(textureOf(dynamic), textureOf(first));
    EXPECT_TRUE(animated->getStateSet()->getUpdateCallback());
    EXPECT_TRUE(manager->isShared(texturedWith("b")->getStateSet()));
    EXPECT_FALSE(manager->isShared(texturedWith("c")->getStateSet()));
}

using PagerSharing = PagerFixture;

TEST_F(PagerSharing, TilesShareStateForAsLongAsOneUsesIt)
{
    osgDB::Registry::instance()->getOrCreateSharedStateManager();
    reader->make = [](const std::string&, const osgDB::Options*) { return ReadResult(texturedWith("a")); };
    const auto one = addTile("one"), two = addTile("two");
    frames(2);
    const osg::observer_ptr<osg::StateSet> shared = one->getChild(1)->getStateSet();
    EXPECT_EQ(two->getChild(1)->getStateSet(), shared.get());

    pager->setTargetMaximumNumberOfPageLOD(0);
    eye.x = 100;
    frames(5);
    EXPECT_FALSE(shared.valid());
    osgDB::Registry::instance()->setSharedStateManager(nullptr);
}
} // namespace paging_test
