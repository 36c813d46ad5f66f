#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

#include <osg/FrameStamp>
#include <osg/Group>
#include <osgDB/FileNameUtils>
#include <osgDB/FileUtils>
#include <osgDB/PluginQuery>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

namespace registry_test
{

namespace fs = std::filesystem;
using namespace osgDB;

/// A file that holds a node's name. The name "bad" fails, and "self" reads the file again.
struct NameFormat : ReaderWriter
{
    NameFormat() { supportsExtension("name", "A node's name"); }

    ReadResult readNode(const std::string& fileName, const Options* options) const override
    {
        if (!acceptsExtension(getFileExtension(fileName))) return ReadResult::FILE_NOT_HANDLED;
        std::string name;
        if (!(std::ifstream(findDataFile(fileName, options)) >> name)) return ReadResult::FILE_NOT_FOUND;
        if (name == "bad") return fileName + ": the name is bad";
        if (name == "self") return Registry::instance()->readNode(fileName, options);
        auto* node = new osg::Node;
        node->setName(name);
        return node;
    }

    WriteResult writeNode(const osg::Node& node, const std::string& fileName, const Options*) const override
    {
        if (!acceptsExtension(getFileExtension(fileName))) return WriteResult::FILE_NOT_HANDLED;
        if (!(std::ofstream(fileName) << node.getName())) return WriteResult::ERROR_IN_WRITING_FILE;
        std::ofstream(getNameLessExtension(fileName) + ".side") << "side";
        if (node.getName() == "bad") return std::string("the name is bad");
        return WriteResult::FILE_SAVED;
    }
};

struct RegistryTest : testing::Test
{
    bool write(const char* name, const std::string& path) const
    {
        const osg::ref_ptr<osg::Node> node = new osg::Node;
        node->setName(name);
        return writeNodeFile(*node, path);
    }

    void expectReadFailure(const std::string& path, const std::string& cause)
    {
        messages.clear();
        EXPECT_FALSE(readRefNodeFile(path));
        EXPECT_EQ(messages.text(), "Cannot read \"" + path + "\": " + cause + "\n");
    }

    RegisterReaderWriterProxy<NameFormat> format;
    test::TemporaryFolder folder;
    test::CapturedMessages messages;
};

TEST_F(RegistryTest, EachBadFileGivesOneMessageWithItsCause)
{
    expectReadFailure(folder.file("absent.name"), "file not found");
    expectReadFailure(folder.file("absent.unheard"), "file not found");
    expectReadFailure(folder.write("a.unheard", "x"), "there is no plugin for .unheard files");
    expectReadFailure(folder.write("plain", "x"), "the name has no extension to tell its format");
    expectReadFailure(folder.write("a.NAME", "bad"), "the name is bad");
    expectReadFailure(folder.write("b.name", "self"), "the file refers to itself");
    expectReadFailure(folder.path(), "it is a folder");
}

TEST_F(RegistryTest, AWriteDeliversItsSideFilesAndLeavesNothingElse)
{
    ASSERT_TRUE(write("cow", folder.file("a.name")));
    EXPECT_EQ(readRefNodeFile(folder.file("a.name"))->getName(), "cow");
    EXPECT_EQ(getSortedDirectoryContents(folder.path()), (DirectoryContents{".", "..", "a.name", "a.side"}));
    EXPECT_TRUE(messages.empty());
}

TEST_F(RegistryTest, AFailedWriteKeepsTheOldFile)
{
    EXPECT_FALSE(write("bad", folder.write("a.name", "old")));
    EXPECT_EQ(folder.read("a.name"), "old");
    EXPECT_EQ(getDirectoryContents(folder.path()).size(), 3u);
    EXPECT_EQ(messages.text(), "Cannot write \"" + folder.file("a.name") + "\": the name is bad\n");

    EXPECT_FALSE(write("cow", folder.file("absent/a.name")));
    EXPECT_TRUE(messages.contains("there is no folder"));
}

TEST_F(RegistryTest, AWriteKeepsLinksAndPermissions)
{
    const std::string real = folder.write("real.name", "old");
    const fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(real, ownerOnly);
    fs::create_symlink(real, folder.file("link.name"));
    ASSERT_TRUE(write("new", folder.file("link.name")));
    EXPECT_EQ(folder.read("real.name"), "new");
    EXPECT_EQ(fs::status(real).permissions(), ownerOnly);
}

TEST_F(RegistryTest, CachedNodesAreSharedUntilTheyExpire)
{
    const std::string path = folder.write("a.name", "cow");
    const osg::ref_ptr<Options> caching = new Options;
    caching->setObjectCacheHint(Options::CACHE_NODES);
    const osg::ref_ptr<osg::Node> first = readRefNodeFile(path, caching.get());
    EXPECT_EQ(readRefNodeFile(path, caching.get()), first);
    EXPECT_NE(readRefNodeFile(path), first);

    const osg::ref_ptr<osg::FrameStamp> later = new osg::FrameStamp;
    later->setReferenceTime(11);
    Registry::instance()->removeExpiredObjectsInCache(*later);
    EXPECT_NE(readRefNodeFile(path, caching.get()), first);
    Registry::instance()->clearObjectCache();
}

TEST_F(RegistryTest, AReadCallbackCanRedirect)
{
    struct AddExtension : ReadFileCallback
    {
        ReaderWriter::ReadResult readNode(const std::string& name, const Options* options) override
        {
            return ReadFileCallback::readNode(name + ".name", options);
        }
    };
    folder.write("a.name", "cow");
    const osg::ref_ptr<Options> options = new Options;
    options->setReadFileCallback(new AddExtension);
    options->setDatabasePath(folder.path());
    const osg::ref_ptr<osg::Node> node = readRefNodeFile("a", options.get());
    EXPECT_TRUE(node && node->getName() == "cow");
}

TEST_F(RegistryTest, SeveralFilesComeUnderOneGroup)
{
    std::vector<std::string> names{folder.write("a.name", "a"), folder.file("absent.name"),
                                   folder.write("b.name", "b")};
    EXPECT_EQ(readRefNodeFiles(names)->asGroup()->getNumChildren(), 2u);
    EXPECT_EQ(messages.size(), 1u);
}

TEST_F(RegistryTest, APluginWithoutTheMarkerIsPassedOver)
{
    const std::string name = Registry::instance()->createLibraryNameForExtension("OSGT");
    const std::string ours = findLibraryFile(name);
    ASSERT_FALSE(ours.empty());

    const std::string foreign = folder.write(name, "needs libosg.so.161");
    getLibraryFilePathList().push_front(folder.path());
    EXPECT_EQ(findLibraryFile(name), ours);
    EXPECT_EQ(std::ranges::count(listAllAvailablePlugins(), foreign), 0);
    getLibraryFilePathList().pop_front();

    ReaderWriterInfoList formats;
    ASSERT_TRUE(queryPlugin(name, formats));
    EXPECT_TRUE(std::ranges::any_of(formats, [](const auto& format) { return format->extensions.contains("osgt"); }));
}

TEST_F(RegistryTest, TheFileCacheKeepsCopiesInsideItsFolder)
{
    const osg::ref_ptr<FileCache> cache = new FileCache(folder.path());
    const osg::ref_ptr<osg::Node> node = new osg::Node;
    node->setName("tile");
    EXPECT_TRUE(cache->writeNode(*node, "http://example.invalid/a/b.name", nullptr).success());
    EXPECT_EQ(folder.read("example.invalid/a/b.name"), "tile");
    EXPECT_TRUE(cache->readNode("http://example.invalid/a/b.name", nullptr).validNode());
    EXPECT_EQ(cache->createCacheFileName("http://example.invalid/../../b.name"), "");
}

TEST(Options, WordsBecomePluginStringData)
{
    const osg::ref_ptr<Options> options = new Options("Ascii\tCompressor=zlib");
    EXPECT_EQ(options->getPluginStringData("Ascii"), "true");
    EXPECT_EQ(options->getPluginStringData("Compressor"), "zlib");
}

} // namespace registry_test
