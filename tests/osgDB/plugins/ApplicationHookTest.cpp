// The overrides and registrations of an application are really called.

#include "support/TemporaryFolder.h"

#include <gtest/gtest.h>
#include <osg/ProxyNode>
#include <osgDB/Archive>
#include <osgDB/ImageProcessor>
#include <osgDB/ReadFile>
#include <osgDB/WriteFile>

namespace applicationHookTest
{
osg::Node* nodeNamed(const std::string& name)
{
    auto* node = new osg::Group;
    node->setName(name);
    return node;
}

/// Has every member, each a node that is named after it.
struct EndlessArchive : osgDB::Archive
{
    void close() override {}
    std::string getArchiveFileName() const override { return "endless"; }
    std::string getMasterFileName() const override { return "master"; }
    bool fileExists(const std::string&) const override { return true; }
    osgDB::FileType getFileType(const std::string&) const override { return osgDB::REGULAR_FILE; }
    bool getFileNames(FileNameList&) const override { return false; }

#define MEMBER_ACCESS(Kind)                                                                                            \
    ReadResult read##Kind(const std::string& name, const Options*) const override                                      \
    {                                                                                                                  \
        return nodeNamed(#Kind " " + name);                                                                            \
    }                                                                                                                  \
    WriteResult write##Kind(const osg::Kind&, const std::string&, const Options*) const override { return {}; }
    MEMBER_ACCESS(Object)
    MEMBER_ACCESS(Node)
    MEMBER_ACCESS(Image)
    MEMBER_ACCESS(HeightField)
    MEMBER_ACCESS(Shader)
#undef MEMBER_ACCESS
};

struct OwnOptions : osgDB::Options
{
    OwnOptions() = default;
    OwnOptions(const OwnOptions& other, const osg::CopyOp& copyop) : Options(other, copyop), word(other.word) {}
    META_Object(test, OwnOptions)

    std::string word;
};

/// Needs no file. The node has the word of the options as its name.
struct OwnFormat : osgDB::ReaderWriter
{
    OwnFormat() { supportsExtension("own", "Made up"); }

    ReadResult readNode(const std::string& name, const Options* options) const override
    {
        return name.ends_with(".own") ? make(options) : ReadResult::FILE_NOT_HANDLED;
    }

    ReadResult readNode(std::istream&, const Options* options) const override { return make(options); }

    WriteResult writeNode(const osg::Node& node, std::ostream& out, const Options*) const override
    {
        out << node.getName();
        return WriteResult::FILE_SAVED;
    }

    ReadResult openArchive(const std::string& name, ArchiveStatus, unsigned int, const Options*) const override
    {
        return name.ends_with(".endless") ? ReadResult(new EndlessArchive) : ReadResult::FILE_NOT_HANDLED;
    }

    static ReadResult make(const Options* options)
    {
        const auto* own = dynamic_cast<const OwnOptions*>(options);
        return nodeNamed(own ? own->word : "plain");
    }
};
REGISTER_OSGPLUGIN(own, OwnFormat)

struct BackwardsCompressor : osgDB::BaseCompressor
{
    bool compress(std::ostream& packed, const std::string& body) override
    {
        return bool(packed << std::string(body.rbegin(), body.rend()));
    }

    bool decompress(std::istream& packed, std::string& body) override
    {
        body.assign(std::istreambuf_iterator<char>(packed), {});
        std::ranges::reverse(body);
        return true;
    }
};
REGISTER_COMPRESSOR("backwards", BackwardsCompressor)

struct ApplicationHooks : testing::Test
{
    ApplicationHooks() { options->word = "mine"; }
    ~ApplicationHooks() override { osgDB::Registry::instance()->clearArchiveCache(); }

    /// A file whose one child is read from another.
    std::string writeProxy(const std::string& name, const std::string& child) const
    {
        const osg::ref_ptr<osg::ProxyNode> proxy = new osg::ProxyNode;
        proxy->setFileName(0, child);
        EXPECT_TRUE(osgDB::writeNodeFile(*proxy, folder.file(name)));
        return folder.file(name);
    }

    std::string firstChildOf(const std::string& path) const
    {
        const auto root = osgDB::readRefNodeFile(path, options);
        return root && root->asGroup()->getNumChildren() > 0 ? root->asGroup()->getChild(0)->getName() : "none";
    }

    test::TemporaryFolder folder;
    osg::ref_ptr<OwnOptions> options = new OwnOptions;
};

TEST_F(ApplicationHooks, AFormatGetsTheApplicationsOptionsThroughEveryOtherFormat)
{
    EXPECT_EQ(osgDB::readRefNodeFile("a.own", options)->getName(), "mine");
    for (const char* name : {"a.osgt", "a.osgb", "a.osg", "a.osgt.gz"})
        EXPECT_EQ(firstChildOf(writeProxy(name, "child.own")), "mine") << name;

    const osg::ref_ptr<osgDB::Archive> archive = osgDB::openArchive(folder.file("a.osga"), osgDB::Archive::CREATE);
    ASSERT_TRUE(archive->writeNode(*osg::ref_ptr(nodeNamed("written")), "m.own").success());
    EXPECT_TRUE(folder.read("a.osga").ends_with("written"));
    EXPECT_EQ(osgDB::readRefNodeFile(folder.file("a.osga/m.own"), options)->getName(), "mine");
}

TEST_F(ApplicationHooks, AnArchiveServesThePathsThroughIt)
{
    osgDB::Registry::instance()->addArchiveExtension("endless");
    EXPECT_EQ(osgDB::readRefNodeFile("a.endless/b/c")->getName(), "Node b/c");
    EXPECT_EQ(osgDB::readRefObjectFile("a.endless/d")->getName(), "Object d");
}

TEST_F(ApplicationHooks, AReadCallbackSeesTheFilesThatAFileNames)
{
    struct Callback : osgDB::ReadFileCallback
    {
        osgDB::ReaderWriter::ReadResult readNode(const std::string& name, const osgDB::Options* given) override
        {
            return name.ends_with("missing.ive") ? nodeNamed("supplied") : ReadFileCallback::readNode(name, given);
        }
    };
    options->setReadFileCallback(new Callback);
    for (const char* name : {"a.osgt", "a.osg", "a.ive"})
        EXPECT_EQ(firstChildOf(writeProxy(name, "missing.ive")), "supplied") << name;
}

TEST_F(ApplicationHooks, ACompressorPacksTheBodyOfABinaryFile)
{
    const osg::ref_ptr<osgDB::Options> packing = new osgDB::Options("Compressor=backwards");
    ASSERT_TRUE(osgDB::writeNodeFile(*osg::ref_ptr(nodeNamed("stressed")), folder.file("a.osgb"), packing));
    EXPECT_NE(folder.read("a.osgb").find("desserts"), std::string::npos);
    EXPECT_EQ(osgDB::readRefNodeFile(folder.file("a.osgb"))->getName(), "stressed");
}

TEST_F(ApplicationHooks, TheRegistryHandsOutAnImageProcessorWhileItIsRegistered)
{
    struct Processor : osgDB::ImageProcessor
    {
        void generateMipMap(osg::Image& image, bool, CompressionMethod) override { image.setName("processed"); }
    };
    const osg::ref_ptr<osg::Image> image = new osg::Image;
    {
        const osgDB::RegisterImageProcessorProxy<Processor> registration;
        osgDB::Registry::instance()->getImageProcessor()->generateMipMap(*image, false, Processor::USE_CPU);
    }
    EXPECT_EQ(image->getName(), "processed");
    EXPECT_EQ(osgDB::Registry::instance()->getImageProcessor(), nullptr);
}
} // namespace applicationHookTest
